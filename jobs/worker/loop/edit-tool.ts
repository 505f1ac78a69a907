import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { REDACTED, type Redactor } from '../../../core/secrets/redactor.js';
import { globMatcher } from '../../../core/text/globs.js';
import { readBytes, splitLines } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import type { Checkout } from '../checkout-factory.js';
import { findPassage } from './find-passage.js';
import { receiptPathOf, resolveInCheckout } from './paths.js';
import { passageBehind, restoreSecrets } from './restore-secrets.js';
import { textFileAt } from './text-file.js';
import { Refused, type Tool, tool } from './tool.js';

const BYTE_ORDER_MARK = '\ufeff';
/** Writing over a file takes "overwrite" if it would lose most of its lines, and more than this many. */
const MAX_LINES_LOST = 10;

export function editTool(checkout: Checkout, protect: readonly string[]): Tool {
  const isProtected = globMatcher([...protect, '**/.git']);
  return tool(
    'edit',
    `Change a file. With "old", replaces that text, which must be in the file exactly once: copy it with its indentation, and add a neighbouring line if it is not unique. Without "old", writes "new" as the whole file, and makes any missing folders. ${REDACTED} hides a value from you: copy the mark, and this tool keeps the value.`,
    {
      path: z.string().describe('Relative to the workspace'),
      old: z.string().optional(),
      new: z.string(),
      all: z.boolean().default(false).describe('Replace "old" wherever it is'),
      overwrite: z.boolean().default(false).describe('Without "old": you mean to discard what the file holds'),
    },
    ({ path: inputPath, old, new: replacement, all, overwrite }, { requireEffect, redactor }) => {
      const file = resolveInCheckout(checkout, inputPath);
      requireEffect('workspace.write');
      const names = [relative(checkout.cwd, file), ...(existsSync(file) ? [receiptPathOf(checkout, file)] : [])];
      if (names.some(isProtected)) throw new Refused(`${inputPath} is protected, and changing it would fail the work`);
      if (existsSync(file) && !statSync(file).isFile()) throw new Error(`${inputPath} is not a regular file`);
      const size = existsSync(file) ? statSync(file).size : null;
      if (old === '' && size)
        throw new Error(`"old" is empty. Give the text to replace, or leave "old" out to replace all of ${inputPath}`);
      if (old && size === null) throw new Error(`there is no ${inputPath}. To make it, leave "old" out`);
      if (old === replacement && old) throw new Error('"old" and "new" are the same, so nothing would change');
      if (all && !old) throw new Error('"all" needs "old", the text to replace. Nothing was done');
      let edited: Edited = { content: replacement, text: `Wrote ${inputPath}.` };
      if (old) edited = replacePassage(textFileAt(file, inputPath), inputPath, old, replacement, all, redactor);
      else if (size) edited = replaceWhole(file, inputPath, replacement, overwrite, redactor);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, edited.content);
      return { text: edited.text, target: receiptPathOf(checkout, file) };
    },
  );
}

/** A file's new content, and what the model is told. */
interface Edited {
  content: string;
  text: string;
}

// Both of these keep the file's byte-order mark, Windows line endings and secrets, although the model sees none of them.

function replaceWhole(file: string, name: string, replacement: string, overwrite: boolean, redactor: Redactor): Edited {
  const content = readBytes(file, name, LIMITS.editedBytes, 'bad-file').toString();
  const kept = new Set(linesIn(replacement));
  const lines = linesIn(content);
  const lost = lines.filter((line) => !kept.has(line)).length;
  if (!overwrite && lost > Math.max(MAX_LINES_LOST, lines.length / 2))
    throw new Error(
      `${name} exists, and that would discard ${lost} of its lines, so nothing was done. To change a part, give "old". To replace it all, set "overwrite"`,
    );
  const needsMark = content.startsWith(BYTE_ORDER_MARK) && !replacement.startsWith(BYTE_ORDER_MARK);
  const written = (needsMark ? BYTE_ORDER_MARK : '') + withLineEndingsOf(content, replacement);
  const secrets = written.includes(REDACTED) ? redactor.find(content) : [];
  return {
    content: restoreSecrets(written, { text: content, secrets }),
    text: `Replaced all of ${name}, which discarded ${count(lost, 'line')}.`,
  };
}

function replacePassage(
  content: string,
  name: string,
  old: string,
  replacement: string,
  all: boolean,
  redactor: Redactor,
): Edited {
  const secrets = old.includes(REDACTED) ? redactor.find(content) : [];
  const places = findPassage(secrets.length > 0 ? redactor.redact(content) : content, old, name, all);
  const forFile = withLineEndingsOf(content, replacement);
  let edited = '';
  let position = 0;
  for (const place of places) {
    const { start, passage } = passageBehind({ text: content, secrets }, place.start, place.length);
    // In a file with both kinds of line ending, the passage's own decide.
    const written = passage.text.includes('\n') ? withLineEndingsOf(passage.text, replacement) : forFile;
    edited += content.slice(position, start) + restoreSecrets(written, passage);
    position = start + passage.text.length;
  }
  const where = all ? ` in ${count(places.length, 'place')}` : '';
  return { content: edited + content.slice(position), text: `Edited ${name}${where}.` };
}

function linesIn(text: string): string[] {
  return splitLines(text)
    .map((line) => line.trim())
    .filter(Boolean);
}

function withLineEndingsOf(original: string, text: string): string {
  const isWindows = original.split('\r\n').length > original.split(/(?<!\r)\n/).length;
  return isWindows ? text.replace(/\r?\n/g, '\r\n') : text;
}
