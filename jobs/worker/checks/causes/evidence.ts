import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { splitNul, tryGit } from '../../../../core/git/git.js';
import { LIMITS } from '../../../../core/limits.js';
import { fullPath, liesWithin } from '../../../../core/paths.js';
import { NO_ACCESS } from '../../../../core/records/checkout-access.js';
import type { CommissionOrder } from '../../../../core/records/order.js';
import { SYSTEM_PATHS, toolchainPaths, toolchainVariables } from '../../../../core/sandbox/toolchains.js';
import type { Redactor } from '../../../../core/secrets/redactor.js';
import { STATE_FOLDER } from '../../../../core/workspace.js';
import { redactorForOrder } from '../../redact.js';
import type { CheckSettings } from './cause.js';
import { type FailedRun, linesOf, NOT_FOUND, namesOn } from './output.js';

/** Where a check ran. */
export interface Place {
  order: CommissionOrder;
  /** The author's folder. It is only read. */
  root: string;
  /** Null if the check ran with no sandbox. */
  platform: NodeJS.Platform | null;
}

/** What a check printed, and how the author's folder differs from a checkout. */
export interface Evidence extends Place {
  settings: CheckSettings;
  lines: string[];
  /** The set-up failed, so the lines are its own and the check never ran. */
  isSetupFailure: boolean;
  /** The paths and names on the lines that say that something is missing. */
  missing: string[];
  names(onLines: RegExp): string[];
  /** What git ignores in the author's folder, and what has not been added. A whole folder is one entry. Lent paths are left out. */
  ignored: string[];
  untracked: string[];
  /** The entry of `checkout.link` that holds this absolute path. */
  linkTo(path: string): string | undefined;
  /** Whether the sandbox shows this absolute path. */
  isVisible(path: string): boolean;
  redactor: Redactor;
}

export function settingsOf({ link, setup, access = NO_ACCESS, sandbox }: CommissionOrder, run: string): CheckSettings {
  return { run, sandbox, checkout: { link, setup: setup ?? undefined, ...access } };
}

export async function gatherEvidence(place: Place, settings: CheckSettings, ran: FailedRun): Promise<Evidence> {
  const { order, root } = place;
  const lines = linesOf(ran);
  const names = (onLines: RegExp): string[] =>
    namesOn(lines, onLines, order.base.kind === 'git' ? order.base.prefix : '');
  const linkTo = (path: string): string | undefined =>
    settings.checkout.link.find((link) => liesWithin(fullPath(root, link), path));
  const shown = [...SYSTEM_PATHS, '/proc', '/sys', '/dev', ...toolchainPaths(toolchainVariables())];
  const others = async (...flags: string[]): Promise<string[]> => {
    const listed = await tryGit(root, ['ls-files', '-z', '--others', '--exclude-standard', '--directory', ...flags]);
    const paths = splitNul(listed ?? '').map((path) => path.replace(/\/$/, ''));
    return paths.filter((path) => path !== STATE_FOLDER && path !== '.' && !linkTo(join(root, path)));
  };
  const [ignored, untracked] = await Promise.all([others('--ignored'), others('--no-empty-directory')]);
  return {
    ...place,
    settings,
    lines,
    isSetupFailure: ran.ending.kind === 'not-started' && ran.ending.cause.startsWith('checkout.setup'),
    names,
    missing: names(NOT_FOUND),
    ignored,
    untracked,
    linkTo,
    isVisible: (path) => linkTo(path) !== undefined || shown.some((folder) => liesWithin(folder, path)),
    redactor: redactorForOrder(order, root),
  };
}

/** The text of a small file. Empty for anything else, and for a file that may not be read. */
export function textAt(...parts: string[]): string {
  const path = join(...parts);
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LIMITS.editedBytes ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

export function has(...parts: string[]): boolean {
  return existsSync(join(...parts));
}
