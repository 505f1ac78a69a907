/** What a changed file is, in words. */

import { html } from 'hono/html';
import { type FileVersion, MODES } from '../../../core/diff/changed-file.js';
import { count, formatNumber, listOf } from '../../../core/text/words.js';
import type { FileRole } from '../../../jobs/worker/checks/file-roles.js';
import type { ReviewedFile } from '../../usecases/review-change.js';
import type { Markup } from './layout.js';
import { visibleName } from './visible-text.js';

export const ROLE_LABELS: Record<FileRole, string> = {
  test: 'test',
  'runner-settings': 'runner settings',
  dependencies: 'dependencies',
  ci: 'CI',
};

const MODE_NAMES: Record<string, string> = {
  [MODES.file]: 'a plain file',
  [MODES.executable]: 'executable',
  [MODES.link]: 'a symbolic link',
  [MODES.submodule]: 'a submodule',
};

/** A file's name and size, and under them all else that is worth knowing before it is opened. */
export function fileSummary(file: ReviewedFile): Markup {
  const role = file.role && html`<span class="badge wary">${ROLE_LABELS[file.role]}</span> `;
  const facts = factsOf(file).map((fact, index) => html`${index > 0 && ' · '}${fact}`);
  const details = (role || facts.length > 0) && html`<small>${role}${facts}</small>`;
  return html`<span class="path">${visibleName(file.path)}</span> <span class="size">${sizeOf(file)}</span> ${details}`;
}

export function lineCounts({ added, removed }: { added: number; removed: number }): Markup {
  return html`<ins>+${formatNumber(added)}</ins> <del>−${formatNumber(removed)}</del>`;
}

function sizeOf({ lines, before, after }: ReviewedFile): Markup | string {
  const versions = [before, after].filter((version) => version !== null);
  if (versions.every(({ mode }) => mode === MODES.submodule)) return '';
  if (lines && !versions.some(({ lfs }) => lfs)) return lineCounts(lines);
  const sizes = versions.map(({ lfs, bytes }) => lfs?.size ?? bytes);
  return [...sizes.slice(0, -1).map(formatNumber), count(sizes.at(-1) ?? 0, 'byte')].join(' → ');
}

function factsOf({ how, before, after, lines, broughtBy }: ReviewedFile): (Markup | string)[] {
  const version = after ?? before;
  const facts = [
    how === 'added' && 'new',
    how === 'deleted' && 'deleted',
    (how === 'renamed' || how === 'copied') &&
      html`${how} from <span class="path">${visibleName(before?.path ?? '')}</span>`,
    sayMode(before, after),
    version?.mode === MODES.submodule && `at ${submoduleCommits(before, after)}`,
    version?.mode !== MODES.submodule && version?.bytes === 0 && 'empty',
    !lines && 'binary',
    version?.lfs && 'stored in Git LFS',
    before?.lfs && after && !after.lfs && 'no longer in Git LFS',
    broughtBy.length > 0 && `with the work of ${listOf(broughtBy)}`,
  ];
  return facts.flatMap((fact) => fact || []);
}

function sayMode(before: FileVersion | null, after: FileVersion | null): string | null {
  const nameOf = (mode: string): string => MODE_NAMES[mode] ?? `of mode ${mode}`;
  if (before && after && before.mode !== after.mode) return `was ${nameOf(before.mode)}, now ${nameOf(after.mode)}`;
  const mode = (after ?? before)?.mode ?? MODES.file;
  const isUsual = mode === MODES.file || (mode === MODES.executable && before !== null);
  return isUsual ? null : nameOf(mode);
}

function submoduleCommits(...versions: (FileVersion | null)[]): string {
  return versions.flatMap((each) => (each?.mode === MODES.submodule ? each.object.slice(0, 10) : [])).join(' → ');
}
