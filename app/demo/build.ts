import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { git } from '../../core/git/git.js';
import type { Progress } from '../../core/progress.js';
import { BY_COMMAND } from '../../core/records/commission.js';
import { DAY, MINUTE, SECOND } from '../../core/time/duration.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { addCommission, resolveChecks } from '../../orchestrator/dispatch/add-commission.js';
import { currentBase } from '../../orchestrator/dispatch/base.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { listItems } from '../../store/items.js';
import { COMMISSIONS, HISTORY } from './project.js';
import { addModelCommissions } from './seats.js';

/**
 * Marks a folder as a demo. It is inside `.git`, so that a clone or a copy of the files is not mistaken for the demo.
 */
const DEMO_MARKER = join('.git', 'steward-demo');

/** Returns an empty folder for the demo. An earlier demo is deleted. A folder with any other content is refused. */
export function prepareDemoFolder(folder: string | undefined): string {
  if (folder === undefined) return mkdtempSync(join(tmpdir(), 'steward-demo-'));
  const stats = statSync(folder, { throwIfNoEntry: false });
  const hasOtherFiles = (): boolean => readdirSync(folder).length > 0 && !existsSync(join(folder, DEMO_MARKER));
  if (stats && (!stats.isDirectory() || hasOtherFiles())) {
    throw new StewardError('usage', `${folder} is not empty, and is not an earlier demo. Name a new folder, or none.`);
  }
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
  return folder;
}

/** Writes the sample project, one dated commit at a time. */
export async function buildProject(root: string, now: number, seats: string): Promise<void> {
  const env: NodeJS.ProcessEnv = {
    HOME: root,
    XDG_CONFIG_HOME: undefined,
    GIT_CONFIG_GLOBAL: undefined,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  await git(root, ['init', '--quiet', '--initial-branch=main'], { env });
  writeFileSync(join(root, DEMO_MARKER), '');
  for (const { daysAgo, message, files = {}, todo = [] } of HISTORY) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), path === CONFIG_FILE ? text + seats : text);
    }
    appendFileSync(join(root, 'TODO.md'), todo.map((line) => `${line}\n`).join(''));
    for (const role of ['AUTHOR', 'COMMITTER']) {
      env[`GIT_${role}_NAME`] = 'Steward demo';
      env[`GIT_${role}_EMAIL`] = 'demo@localhost';
      env[`GIT_${role}_DATE`] = `@${Math.floor((now - daysAgo * DAY) / SECOND)} +0000`;
    }
    await git(root, ['add', '--all'], { env });
    await git(root, ['commit', '--quiet', '--message', message], { env });
  }
}

/** Adds the commissions that the sample project's author would have added in the evening. */
export async function addSampleCommissions(
  { store, workspace, config }: OpenWorkspace,
  progress: Progress,
): Promise<void> {
  await refreshRegistry(store, workspace.root, config, progress);
  const items = listItems(store, 'open');
  for (const { title, kind, run, checks = [], evidence = [], requires = [] } of COMMISSIONS) {
    const item = items.find((open) => open.title === title)?.id;
    const terms = {
      ...BY_COMMAND,
      kind,
      run,
      checks: resolveChecks(checks, config.checks),
      evidence,
      requires,
      effects: [],
      timeoutMs: MINUTE,
    };
    addCommission(store, { title, item }, terms);
  }
  addModelCommissions(store, await currentBase(workspace.root, config.base), resolveChecks(['test'], config.checks));
}
