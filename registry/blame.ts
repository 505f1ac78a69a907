import { realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { tryGit } from '../core/git/git.js';
import { SECOND } from '../core/time/duration.js';

/** When each line of a file was last written, by line number. Uncommitted lines and files outside git have no entry. */
export async function blame(path: string): Promise<Map<number, number>> {
  const file = realpathSync(path);
  const output = await tryGit(dirname(file), [
    'blame',
    '--porcelain',
    '--no-textconv',
    '-w',
    '-M',
    '--',
    basename(file),
  ]);
  const commitOfLine = new Map<number, string>();
  const timeOfCommit = new Map<string, number>();
  let commit = '';
  for (const line of output?.split('\n') ?? []) {
    const header = /^([0-9a-f]{40,64}) \d+ (\d+)/.exec(line);
    if (header) {
      commit = header[1] ?? '';
      commitOfLine.set(Number(header[2]), commit);
    } else if (line.startsWith('author-time ') && !/^0+$/.test(commit)) {
      timeOfCommit.set(commit, Number(line.slice('author-time '.length)) * SECOND);
    }
  }
  const times = new Map<number, number>();
  for (const [line, hash] of commitOfLine) {
    const at = timeOfCommit.get(hash);
    if (at !== undefined) times.set(line, at);
  }
  return times;
}
