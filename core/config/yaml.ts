import { type Document, isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import type { ErrorCode } from '../errors.js';
import { messageOf, StewardError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { explain } from './explain.js';

interface Fault {
  offset: number;
  message: string;
}

const FAULTS_SHOWN = 10;

/** Reads a file of settings by its schema. Every fault is given with its line. */
export function parseYaml<Value>(text: string, name: string, schema: z.ZodType<Value>, code: ErrorCode): Value {
  const lineCounter = new LineCounter();
  const refuse = (faults: Fault[]): StewardError => {
    const lines = faults
      .toSorted((a, b) => a.offset - b.offset)
      .slice(0, FAULTS_SHOWN)
      .map(({ offset, message }) => `${name}:${lineCounter.linePos(offset).line}: ${message}`);
    if (faults.length > FAULTS_SHOWN) lines.push(`…and ${faults.length - FAULTS_SHOWN} more.`);
    return new StewardError(code, lines.join('\n'));
  };

  const document = parseDocument(withPlainSpacing(text), { lineCounter, prettyErrors: false, logLevel: 'error' });
  const [syntax] = document.errors;
  if (syntax?.code === 'RESOURCE_EXHAUSTION') throw refuse([tooDeep(syntax.pos[0])]);
  // A schedule without its quotes is a syntax error too, and this says more about it.
  const shape = tidy(document);
  if (shape) throw refuse([shape]);
  if (syntax) throw refuse([{ offset: syntax.pos[0], message: `${syntax.message}.` }]);

  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw refuse([{ offset: 0, message: `${messageOf(error)}.` }]);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw refuse(
    result.error.issues
      .flatMap((issue) => explain(issue, schema))
      .map(({ path, message }) => ({ offset: offsetOf(document, path), message })),
  );
}

/** Text pasted from a web page has no-break spaces where YAML needs ordinary ones. */
function withPlainSpacing(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/^[ \u00a0-]+|:\u00a0+/gm, (gap) => gap.replaceAll('\u00a0', ' '));
}

function tooDeep(offset: number): Fault {
  return { offset, message: `nested more than the limit of ${LIMITS.nesting} deep.` };
}

/** Drops keys that have no value, so that they take their defaults, and finds what no schema should be given. */
function tidy(document: Document): Fault | null {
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

/** Where the key at `path` is written, or the nearest thing above it that is. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const above = path.slice(0, -1);
  const parent = document.getIn(above, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, above);
}
