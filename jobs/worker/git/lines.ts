import type { PrivateRepository } from '../private-repository.js';

/** The added lines of each file. A file that .gitattributes marks as binary is included too. */
export async function addedLines(
  repository: PrivateRepository,
  from: string,
  to: string,
): Promise<Map<string, string>> {
  const flags = ['-r', '-M', '--text', '--unified=0', '--no-prefix', '--diff-filter=d'];
  const patch = await repository.run(['diff-tree', ...flags, from, to]);
  return new Map(
    patch.split(/(?:^|\n)diff --git /).flatMap((section): [string, string][] => {
      const [header, ...added] = section.split('\n').filter((line) => line.startsWith('+'));
      return header ? [[header.slice('+++ '.length).trim(), added.map((line) => line.slice(1)).join('\n')]] : [];
    }),
  );
}

/** Counts as the list of a change's files does: a renamed or copied file has only the lines that differ from its source. */
export async function sizeOfChange(
  repository: PrivateRepository,
  from: string,
  to: string,
): Promise<{ insertions: number; deletions: number; renamedFrom: string[] }> {
  const counts = { insertions: 0, deletions: 0 };
  const stat = await repository.run(['diff-tree', '-r', '-C', '--numstat', from, to]);
  for (const [, added, removed] of stat.matchAll(/^(\d+|-)\t(\d+|-)\t/gm)) {
    counts.insertions += Number(added) || 0;
    counts.deletions += Number(removed) || 0;
  }
  const renames = stat.includes(' => ')
    ? await repository.run(['diff-tree', '-r', '-z', '-C', '--diff-filter=R', '--name-status', from, to])
    : '';
  return { ...counts, renamedFrom: [...renames.matchAll(/R\d+\0([^\0]+)\0[^\0]+/g)].map(([, path = '']) => path) };
}
