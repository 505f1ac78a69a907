import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { REDACTED, type Redactor } from '../../../core/secrets/redactor.js';
import { globMatcher } from '../../../core/text/globs.js';
import { readBytes, readText } from '../../../core/text/text.js';
import type { Checkout } from '../checkout-factory.js';
import { receiptPathOf, resolveInCheckout } from './paths.js';
import { passageBehind, restoreSecrets } from './restore-secrets.js';
import { Refused, type Tool, tool } from './tool.js';

export function editTool(checkout: Checkout, protect: readonly string[]): Tool {
  const isProtected = globMatcher([...protect, '**/.git']);
  return tool(
    'edit',
    `Change a file. With "old", replaces that text, which must be in the file exactly once: copy it with its indentation, and add a neighbouring line if it is not unique. Without "old", writes "new" as the whole file, and makes any missing folders. ${REDACTED} hides a value from you: copy the mark, and this tool keeps the value.`,
    { path: z.string().describe('Relative to the workspace'), old: z.string().optional(), new: z.string() },
    ({ path: inputPath, old, new: replacement }, { requireEffect, redactor }) => {
      const file = resolveInCheckout(checkout, inputPath);
      requireEffect('workspace.write');
      const names = [relative(checkout.cwd, file), ...(existsSync(file) ? [receiptPathOf(checkout, file)] : [])];
      if (names.some(isProtected)) throw new Refused(`${inputPath} is protected, and changing it would fail the work`);
      if (existsSync(file) && !statSync(file).isFile()) throw new Error(`${inputPath} is not a regular file`);
      const size = existsSync(file) ? statSync(file).size : null;
      if (old === '' && size)
        throw new Error(`"old" is empty. Give the text to replace, or leave "old" out to replace all of ${inputPath}`);
      if (old && size === null) throw new Error(`there is no ${inputPath}. To make it, leave "old" out`);
      const content = old
        ? replaceOnce(file, inputPath, old, replacement, redactor)
        : replaceWhole(file, inputPath, replacement, redactor);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      const wrote = size ? `Replaced all of ${inputPath}.` : `Wrote ${inputPath}.`;
      return { text: old ? `Edited ${inputPath}.` : wrote, target: receiptPathOf(checkout, file) };
    },
  );
}

function replaceWhole(file: string, name: string, replacement: string, redactor: Redactor): string {
  if (!replacement.includes(REDACTED) || !existsSync(file)) return replacement;
  const content = readBytes(file, name, LIMITS.editedBytes, 'bad-file').toString();
  return restoreSecrets(replacement, { text: content, secrets: redactor.find(content) });
}

/** Keeps the file's byte-order mark, Windows line endings and secrets, although the model sees none of them. */
function replaceOnce(file: string, name: string, old: string, replacement: string, redactor: Redactor): string {
  readText(file, name, LIMITS.editedBytes, 'bad-file');
  const content = readFileSync(file, 'utf8');
  const isWindows = content.includes('\r\n') && !/(?<!\r)\n/.test(content);
  const withFileLineEndings = (text: string): string => (isWindows ? text.replace(/\r?\n/g, '\r\n') : text);
  const sought = withFileLineEndings(old);
  const secrets = sought.includes(REDACTED) ? redactor.find(content) : [];
  const pieces = (secrets.length > 0 ? redactor.redact(content) : content).split(sought);
  if (pieces.length === 1) throw new Error(`that text is not in ${name}. Read the file again, and copy it exactly`);
  if (pieces.length > 2)
    throw new Error(`that text is in ${name} ${pieces.length - 1} times. Include more of what is around it`);

  const { start, passage } = passageBehind({ text: content, secrets }, pieces[0]?.length ?? 0, sought.length);
  const restored = restoreSecrets(withFileLineEndings(replacement), passage);
  return content.slice(0, start) + restored + content.slice(start + passage.text.length);
}
