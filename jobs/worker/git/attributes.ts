import { StewardError } from '../../../core/errors.js';
import { git, joinNul } from '../../../core/git/git.js';
import type { PrivateRepository } from '../private-repository.js';
import type { Difference } from './entry.js';
import { ATTRIBUTES_FILE, attributesOutsideTree } from './outline.js';

/** The name of each path's filter. A path that has none is left out. */
export type FilterNames = Map<string, string>;

const CHECK_FILTER = ['check-attr', '-z', '--stdin', 'filter'];

function parseFilters(output: string): FilterNames {
  const found = [...output.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)];
  return new Map(
    found.flatMap(([, path = '', name = '']) => (/^(unspecified|unset|set|)$/.test(name) ? [] : [[path, name]])),
  );
}

/** False if no attribute file that applies to a commit or tree so much as mentions a filter. */
export async function mayUseFilters(repository: PrivateRepository, tree: string): Promise<boolean> {
  const { attributesFiles } = await repository.outline(tree);
  const inTree = await repository.textOf(attributesFiles.map(({ object }) => object));
  return [inTree, ...attributesOutsideTree(repository.source.settings)].some((text) => text.includes('filter'));
}

/** By the attributes in a commit or tree, and the author's own attribute files. */
export async function filtersIn(
  repository: PrivateRepository,
  tree: string,
  paths: readonly string[],
): Promise<FilterNames> {
  if (paths.length === 0 || !(await mayUseFilters(repository, tree))) return new Map();
  await repository.run(['read-tree', tree]);
  return parseFilters(await repository.run([...CHECK_FILTER, '--cached'], undefined, { input: joinNul(paths) }));
}

/** Throws if the author's files, committed or not, now give one of these paths a filter that it was not stored with. */
export async function refuseNewerFilters(top: string, paths: readonly string[], used: FilterNames): Promise<void> {
  if (paths.length === 0) return;
  for (const [path, name] of parseFilters(await git(top, CHECK_FILTER, { input: joinNul(paths) }))) {
    if (used.get(path) !== name)
      throw new StewardError(
        'refused',
        `your .gitattributes gives ${path} the git filter "${name}", and the commit that the work started from does not. Commit that, and retry the work`,
      );
  }
}

/** Throws if a change decides which files go through a filter, or what the author's filters and merge drivers run. */
export async function refuseFilterChanges(
  repository: PrivateRepository,
  base: string,
  tree: string,
  differences: readonly Difference[],
): Promise<void> {
  const paths = differences.map(({ path }) => path);
  const { scripts } = repository.source.settings;
  const script = paths.find((path) => scripts.some((name) => `${path}/`.startsWith(`${name}/`)));
  if (script) throw onlyAuthor(`it changes ${script}, which a filter or merge driver in your git configuration runs`);

  const files = paths.filter((path) => ATTRIBUTES_FILE.test(path));
  if (files.length === 0) return;
  const allPaths = (await repository.entriesOf(tree)).map(({ path }) => path);
  const before = await filtersIn(repository, base, allPaths);
  const after = await filtersIn(repository, tree, allPaths);
  const moved = allPaths.find((path) => before.get(path) !== after.get(path));
  if (moved)
    throw onlyAuthor(
      `it changes whether ${moved} goes through the git filter "${before.get(moved) ?? after.get(moved)}"`,
    );

  // A line that matches no file yet still decides how later files are stored.
  const topFile = (await repository.read(base, '.gitattributes')) ?? '';
  const macros = topFile.match(/(?<=^\[attr\])\S+(?=.*\s[-!]?filter\b)/gm) ?? [];
  const linesAbout = async (commit: string, file: string): Promise<string[]> =>
    linesThatSet(['filter', ...macros], (await repository.read(commit, file)) ?? '');
  for (const file of files) {
    const oldLines = await linesAbout(base, file);
    const newLines = await linesAbout(tree, file);
    const line = [...oldLines, ...newLines].find((text) => oldLines.includes(text) !== newLines.includes(text));
    if (line) throw onlyAuthor(`it changes the filter line "${line}" in ${file}`);
  }
}

function linesThatSet(attributes: readonly string[], text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([pattern]) => !pattern?.startsWith('#'))
    .filter(([, ...settings]) => settings.some((setting) => attributes.includes(setting.replace(/^[-!]|=.*/g, ''))))
    .map((words) => words.join(' '));
}

function onlyAuthor(change: string): StewardError {
  return new StewardError('refused', `${change}. Only you can commit that`);
}
