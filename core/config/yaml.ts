import {
  type Document,
  isMap,
  isNode,
  isPair,
  isScalar,
  LineCounter,
  parseAllDocuments,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import type { ErrorCode } from '../errors.js';
import { messageOf, StewardError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { isCodeFence } from '../text/code-fence.js';
import { explainIssue } from './explain.js';

interface Fault {
  offset: number;
  message: string;
}

const MAX_FAULTS_SHOWN = 10;

/** What the latest well-formed texts hold, before any schema. A long-running process reads the same few files again and again. */
const valuesByText = new Map<string, unknown>();
const MOST_TEXTS_KEPT = 32;

/** Parses a YAML settings file and validates it with a schema. Each fault is reported with its line number. */
export function parseYaml<Value>(text: string, name: string, schema: z.ZodType<Value>, code: ErrorCode): Value {
  const known = valuesByText.has(text) ? schema.safeParse(structuredClone(valuesByText.get(text))) : null;
  if (known?.success) return known.data;

  const lineCounter = new LineCounter();
  const errorFor = (faults: Fault[]): StewardError => {
    const lines = faults
      .toSorted((a, b) => a.offset - b.offset)
      .slice(0, MAX_FAULTS_SHOWN)
      .map(({ offset, message }) => `${name}:${lineCounter.linePos(offset).line}: ${message}`);
    if (faults.length > MAX_FAULTS_SHOWN) lines.push(`…and ${faults.length - MAX_FAULTS_SHOWN} more.`);
    return new StewardError(code, lines.join('\n'));
  };

  const fence = codeFenceFault(text, name);
  if (fence) throw new StewardError(code, `${fence}.`);
  const document = parseDocument(withPlainSpacing(text), { lineCounter, prettyErrors: false, logLevel: 'error' });
  const [syntaxError] = document.errors;
  if (syntaxError?.code === 'RESOURCE_EXHAUSTION') throw errorFor([tooDeep(syntaxError.pos[0])]);
  // This check comes first: an unquoted schedule is also a syntax error, but this message explains it better.
  const structureFault = cleanAndCheck(document);
  if (structureFault) throw errorFor([structureFault]);
  if (syntaxError) throw errorFor([{ offset: syntaxError.pos[0], message: `${syntaxError.message}.` }]);

  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw errorFor([{ offset: 0, message: `${messageOf(error)}.` }]);
  }
  if (valuesByText.size >= MOST_TEXTS_KEPT) valuesByText.clear();
  valuesByText.set(text, value);
  const result = schema.safeParse(structuredClone(value));
  if (result.success) return result.data;
  throw errorFor(
    result.error.issues
      .flatMap((issue) => explainIssue(issue, schema))
      .map(({ path, message }) => ({ offset: offsetOf(document, path), message })),
  );
}

/** Names a Markdown code fence that was pasted with the YAML. One within a block of text, such as a brief, is no fault. */
export function codeFenceFault(text: string, name: string): string | null {
  if (!/```|~~~/.test(text)) return null;
  const source = withPlainSpacing(text);
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(source, { lineCounter, prettyErrors: false, logLevel: 'silent' });
  const errorLines = new Set(
    documents.flatMap(({ errors }) => errors.map(({ pos }) => lineCounter.linePos(pos[0]).line)),
  );
  // An indented fence is text, unless the parser stops at it.
  const index = source.split('\n').findIndex((line, at) => isCodeFence(errorLines.has(at + 1) ? line.trim() : line));
  if (index < 0) return null;
  return `${name}:${index + 1}: this line is a Markdown code fence, not YAML. Remove the fences, and any text around them`;
}

/** Text pasted from a web page has no-break spaces where YAML needs ordinary ones. */
export function withPlainSpacing(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/^[ \u00a0-]+|:\u00a0+/gm, (gap) => gap.replaceAll('\u00a0', ' '));
}

function tooDeep(offset: number): Fault {
  return { offset, message: `nested more than the limit of ${LIMITS.nesting} deep.` };
}

/**
 * Removes keys that have no value, so that they take their defaults. Returns a fault if the document is nested too
 * deeply or has an unresolved alias.
 */
function cleanAndCheck(document: Document): Fault | null {
  let fault: Fault | null = null;
  visit(document, {
    Collection(_, node, parents) {
      if (parents.filter(isNode).length >= LIMITS.nesting) fault = tooDeep(node.range?.[0] ?? 0);
      return fault ? visit.BREAK : undefined;
    },
    Alias(_, node, parents) {
      if (node.resolve(document)) return undefined;
      const key = parents.flatMap((parent) => (isPair(parent) ? String(parent.key) : [])).join('.');
      const message = `put quotes around ${key ? `the value of ${key}` : 'this'}: YAML reads a leading * as an alias.`;
      fault = { offset: node.range?.[0] ?? 0, message };
      return visit.BREAK;
    },
    Pair: (_, pair) => (isScalar(pair.value) && pair.value.value === null ? visit.REMOVE : undefined),
  });
  return fault;
}

/** The offset of the key at `path`. If that key is not in the file, the offset of its nearest ancestor that is. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parentPath = path.slice(0, -1);
  const parent = document.getIn(parentPath, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, parentPath);
}
