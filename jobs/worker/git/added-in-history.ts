import type { FilteredFiles } from './filtered-files.js';

/**
 * What each commit after `base` says and adds, by place. These commits are merged as they are, so a secret that a later
 * one removes would still land.
 */
export async function addedInHistory(files: FilteredFiles, base: string, tip: string): Promise<Map<string, string>> {
  const { repository } = files;
  const texts = new Map<string, string>();
  for (const line of (await repository.run(['rev-list', '--parents', tip, `^${base}`])).split('\n').filter(Boolean)) {
    const [commit = '', ...parents] = line.split(' ');
    const name = commit.slice(0, 7);
    texts.set(`the message of ${name}`, await repository.run(['log', '-1', '--format=%B', commit]));
    const sides = parents.length > 0 ? parents : [await repository.run(['mktree'])];
    const added: Map<string, string>[] = [];
    for (const side of sides) added.push(await files.addedLines(side, commit));
    const [first = new Map<string, string>(), ...others] = added;
    for (const [path, lines] of first) {
      // A merge adds only the lines that none of its parents has.
      const newToOthers = others.map((other) => new Set(other.get(path)?.split('\n')));
      const own = lines.split('\n').filter((text) => newToOthers.every((other) => other.has(text)));
      texts.set(`${name}:${path}`, own.join('\n'));
    }
  }
  return texts;
}
