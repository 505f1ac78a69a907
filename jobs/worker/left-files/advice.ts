/** Works out the settings that would keep or ignore a job's left files, on this run and on later ones. */

import { dirname, extname } from 'node:path';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import type { LeftFile } from './find.js';
import { SHARED_HOME_FOLDERS } from './tool-files.js';

/** A date, a counter or a process id, which will differ on the next run. The digits of `bz2` and `s3` are neither. */
const CHANGING_PART = /(?<![a-z\d])\d+(?![a-z\d])|\d{4}/i;
const MAX_ENTRIES = 10;

type Advice = Pick<ReceiptOf<'left'>, 'writes' | 'discards' | 'toCreate'>;

/** `isWritable` tells whether the job may already write the real path of a name in a file's folder. */
export function adviceFor(files: readonly LeftFile[], isWritable: (file: LeftFile, path: string) => boolean): Advice {
  const advice: Advice = { writes: [], discards: [], toCreate: [] };
  for (const { file, parts } of commonPaths(files)) {
    const root = file.folder.name === '$TMPDIR' ? '/tmp' : file.folder.name;
    const nameOf = (length: number): string => [root, ...parts.slice(0, length)].join('/');
    const changing = parts.findIndex((part) => CHANGING_PART.test(part));
    const stablePrefix = parts[changing]?.split(CHANGING_PART)[0];
    advice.discards.push(changing < 0 ? nameOf(parts.length) : `${nameOf(changing)}/${stablePrefix}*`);

    // A job that removes a folder and makes it again needs the folder above.
    const replaced = parts.findIndex((_, index) => isWritable(file, parts.slice(0, index + 1).join('/')));
    const length = Math.min(parts.length, ...[changing, replaced].filter((index) => index >= 0));
    const path = nameOf(length);
    const isFile = parts.slice(0, length).join('/') === file.path;
    const hasExtension = extname(path) !== '';
    advice.writes.push(!isFile && hasExtension ? `${path}/` : path);
    if (isFile && !hasExtension) advice.toCreate.push(path);
  }
  const writes = outermost(advice.writes);
  return {
    writes,
    discards: outermost(advice.discards),
    toCreate: advice.toCreate.filter((path) => writes.includes(path)),
  };
}

/**
 * For each entry of a scratch folder, the deepest folder that holds all its files. For a file directly in the scratch
 * folder, or in a folder that all programs share, that is the file itself.
 */
function commonPaths(files: readonly LeftFile[]): { file: LeftFile; parts: string[] }[] {
  const groups = new Map<string, { file: LeftFile; parts: string[] }>();
  for (const file of files) {
    const shared = SHARED_HOME_FOLDERS.find((folder) => file.path.startsWith(`${folder}/`));
    const depth = (shared?.split('/').length ?? 0) + 1;
    const entry = file.path.split('/').slice(0, depth).join('/');
    const parts = (entry === file.path ? entry : dirname(file.path)).split('/');
    const key = `${file.folder.name}/${entry}`;
    const earlier = groups.get(key)?.parts ?? parts;
    const differing = earlier.findIndex((part, index) => part !== parts[index]);
    groups.set(key, { file, parts: differing < 0 ? earlier : earlier.slice(0, differing) });
  }
  return [...groups.values()];
}

function outermost(paths: readonly string[]): string[] {
  const chosen: string[] = [];
  for (const path of [...new Set(paths)].sort((a, b) => a.length - b.length)) {
    if (chosen.length < MAX_ENTRIES && !chosen.some((outer) => path.startsWith(`${outer}/`))) chosen.push(path);
  }
  return chosen;
}
