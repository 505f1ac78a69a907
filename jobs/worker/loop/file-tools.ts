import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { glob } from 'tinyglobby';
import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { headAndTailOf } from '../../../core/process/capture.js';
import { runProcess } from '../../../core/process/run.js';
import { sayEnding } from '../../../core/records/receipt.js';
import { globMatcher } from '../../../core/text/globs.js';
import { clip, readText } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { SECOND } from '../../../core/time/duration.js';
import { untrusted } from '../../../models/prompt.js';
import type { Checkout } from '../checkout-factory.js';
import { receiptPathOf, resolveInCheckout } from './paths.js';
import { linesThatFit, Refused, type Tool, tool } from './tool.js';

const path = z.string().describe('Relative to the workspace');
const MAX_LINE_LENGTH = 2000;

export function listTool(checkout: Checkout, linkedPaths: readonly string[]): Tool {
  return tool(
    'list',
    'List the files and folders under a path, leaving out .git and the inside of node_modules.',
    { path: path.default('.'), depth: z.int().min(1).max(10).default(2) },
    async ({ path: inputPath, depth }, { formatUntrusted }) => {
      const cwd = resolveInCheckout(checkout, inputPath, linkedPaths);
      if (!statSync(cwd).isDirectory()) throw new Error(`${inputPath} is not a folder`);
      const ignore = ['**/.git', '**/node_modules/*'];
      const entries = await glob('**', {
        cwd,
        deep: depth,
        ignore,
        dot: true,
        onlyFiles: false,
        followSymbolicLinks: false,
      });
      if (entries.length === 0) return { text: 'No files.' };
      const listing = headAndTailOf(entries.sort().join('\n'), 2 * LIMITS.capturedBytes);
      return { text: await formatUntrusted(inputPath, listing) };
    },
  );
}

export function readTool(checkout: Checkout, linkedPaths: readonly string[]): Tool {
  return tool(
    'read',
    'Read a text file, with line numbers, which are not part of it. A long file comes in parts. Read a file before you edit or cite it.',
    { path, line: z.int().min(1).max(1e9).default(1).describe('The first line to show') },
    ({ path: inputPath, line }, { maxBytes }) => {
      const file = resolveInCheckout(checkout, inputPath, linkedPaths);
      const lines = readText(file, inputPath, LIMITS.editedBytes, 'bad-file').replace(/\n$/, '').split('\n');
      if (line > lines.length) throw new Error(`${inputPath} has only ${count(lines.length, 'line')}`);
      const numbered = lines
        .slice(line - 1, line + 2000)
        .map((text, n) => `${line + n}\t${clip(text.replace(/\r$/, ''), MAX_LINE_LENGTH)}`);
      const shown = linesThatFit(numbered, maxBytes);
      const last = line + shown.length - 1;
      const more = last < lines.length ? `\nIt has ${lines.length} lines. Read on from line ${last + 1}.` : '';
      return {
        text: untrusted(inputPath, shown.join('\n')) + more,
        target: receiptPathOf(checkout, file),
        note: `lines ${line} to ${last}`,
      };
    },
  );
}

export function searchTool(checkout: Checkout, linkedPaths: readonly string[]): Tool {
  return tool(
    'search',
    'Find the lines that match an extended regular expression (as grep -E), as path:line:text. Much cheaper than reading files to find something.',
    { pattern: z.string().min(1), path: path.default('.'), ignoreCase: z.boolean().default(false) },
    async ({ pattern, path: inputPath, ignoreCase }, { signal, formatUntrusted }) => {
      const searchPath = receiptPathOf(checkout, resolveInCheckout(checkout, inputPath, linkedPaths));
      // grep runs as a process, so that a very slow pattern can be stopped. With -r, grep does not follow symlinks.
      const flags = [
        '-rnHIE',
        '-D',
        'skip',
        '--exclude-dir=.git',
        ...(searchPath.includes('node_modules') ? [] : ['--exclude-dir=node_modules']),
        ...(ignoreCase ? ['-i'] : []),
      ];
      const { ending, stdout, stderr } = await runProcess({
        argv: ['grep', ...flags, '-e', pattern, '--', `./${searchPath}`],
        cwd: checkout.cwd,
        env: { PATH: process.env.PATH },
        timeoutMs: 30 * SECOND,
        signal,
      });
      if (ending.kind !== 'exited' || ending.code > 1)
        throw new Error(clip(stderr, 300) || `the search ${sayEnding(ending)}`);
      const hits = stdout.split('\n').flatMap((hit) => (hit ? clip(hit.replace(/^(\.\/)+/, ''), 300) : []));
      return { text: hits.length > 0 ? await formatUntrusted('search', hits.join('\n')) : 'No line matches.' };
    },
  );
}

export function editTool(checkout: Checkout, protect: readonly string[]): Tool {
  const isProtected = globMatcher([...protect, '**/.git']);
  return tool(
    'edit',
    'Change a file. With "old", replaces that text, which must be in the file exactly once: copy it with its indentation, and add a neighbouring line if it is not unique. Without "old", writes "new" as the whole file, and makes any missing folders.',
    { path, old: z.string().optional(), new: z.string() },
    ({ path: inputPath, old, new: replacement }, { requireEffect }) => {
      const file = resolveInCheckout(checkout, inputPath);
      requireEffect('workspace.write');
      const names = [relative(checkout.cwd, file), ...(existsSync(file) ? [receiptPathOf(checkout, file)] : [])];
      if (names.some(isProtected)) throw new Refused(`${inputPath} is protected, and changing it would fail the work`);
      if (existsSync(file) && !statSync(file).isFile()) throw new Error(`${inputPath} is not a regular file`);
      const content = old ? replaceOnce(file, inputPath, old, replacement) : replacement;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return { text: `${old ? 'Edited' : 'Wrote'} ${inputPath}.`, target: receiptPathOf(checkout, file) };
    },
  );
}

/** Keeps the file's byte-order mark and Windows line endings, although the model sees neither. */
function replaceOnce(file: string, name: string, old: string, replacement: string): string {
  readText(file, name, LIMITS.editedBytes, 'bad-file');
  const content = readFileSync(file, 'utf8');
  const isWindows = content.includes('\r\n') && !/(?<!\r)\n/.test(content);
  const withFileLineEndings = (text: string): string => (isWindows ? text.replace(/\r?\n/g, '\r\n') : text);
  const pieces = content.split(withFileLineEndings(old));
  if (pieces.length === 2) return pieces.join(withFileLineEndings(replacement));
  throw new Error(
    pieces.length === 1
      ? `that text is not in ${name}. Read the file again, and copy it exactly`
      : `that text is in ${name} ${pieces.length - 1} times. Include more of what is around it`,
  );
}
