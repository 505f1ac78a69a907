import { stringify } from 'yaml';
import { systemClock } from '../../core/time/clock.js';
import { workspaceAt } from '../../core/workspace.js';
import { openStore } from '../../store/open.js';
import { seededRandom } from '../simulation/random.mjs';
import { folder, git, repository, write } from '../support/files.js';
import { github } from '../support/github.js';
import { WEB } from '../support/github-mock.js';
import { listener, redisServer } from '../support/servers.js';
import { settings } from '../support/unattended.js';
import { listWorkspaces } from '../support/workspaces.js';
import { ShiftedClock } from './clock.js';
import { Fleet } from './fleet.js';
import { OLD_TESTS, ScriptedModel } from './model.js';
import { Programs } from './programs.js';
import { Tally } from './tally.js';

/** Opens a workspace's store only for as long as `look` takes, so that Steward's processes are alone with it otherwise. */
export function readStore(root, look) {
  return readStoreOf(workspaceAt(root), look);
}

export function readStoreOf(workspace, look) {
  const store = openStore(workspace, systemClock(), 'read');
  try {
    return store.db.transaction(() => look(store))();
  } finally {
    store.close();
  }
}

/**
 * Starts everything: a `project` with a remote on a forge, a folder of `notes`, the seats that they share, and the
 * processes that serve them. The seat `small` is spent about halfway through the run.
 */
export async function startRig(seed, kills) {
  const random = seededRandom(seed);
  const tally = new Tally();
  const clock = new ShiftedClock();
  const model = new ScriptedModel(random);
  const redis = await redisServer();
  const budgets = { small: Math.max(kills, 60) * 20_000, large: 1_000_000_000 };

  const project = repository({
    '.gitignore': 'built\nsteward.yaml\n',
    ...Object.fromEntries(OLD_TESTS.map((name) => [`src/${name}`, 'right\n'])),
    ...Object.fromEntries(OLD_TESTS.map((name) => [`tests/${name}`, `${name} right\n`])),
  });
  const hosted = await github.host(project);
  const remote = git(project, 'remote', 'get-url', 'origin');
  git(remote, 'config', 'core.logAllRefUpdates', 'true');
  const programs = new Programs();

  // With no sandbox, the programs can write down what they did in a file that Steward does not control.
  const common = { sandbox: 'off', concurrency: 1, orchestrator: { assist: ['review'] } };
  const projectHook = await listener();
  const notesHook = await listener();
  const job = { schedule: '*/10 * * * * *', run: programs.path('command'), gates: [programs.path('gate')] };
  write(
    project,
    settings({
      ...common,
      redis: redis.url,
      forge: { type: 'github', url: WEB },
      checkout: { setup: programs.path('setup') },
      checks: { check: programs.path('check') },
      jobs: { often: job },
      notify: [{ type: 'webhook', url: projectHook.url }],
    }),
  );
  const notes = folder(settings({ ...common, redis: 'off', notify: [{ type: 'webhook', url: notesHook.url }] }));
  const notices = { [project]: projectHook.requests, [notes]: notesHook.requests };
  const seats = {};
  for (const [name, tokens] of Object.entries(budgets)) seats[name] = await model.seat(name, tokens);
  listWorkspaces({ project, notes }, { seats, concurrency: 3 });
  const clone = folder();
  git(clone, 'clone', '--no-local', project, '.');
  write(clone, { 'steward.yaml': stringify({ sandbox: 'off' }) });

  const fleet = new Fleet({ env: { ...clock.env, ...programs.env }, random, tally });
  await fleet.addRedis(redis);
  fleet.addService('up', project, 'up', '--port', '0');
  fleet.addService('up in notes', notes, 'up', '--port', '0');
  fleet.addService('up --all-workspaces', project, 'up', '--all-workspaces', '--port', '0');
  fleet.addService('worker', clone, 'worker', '--redis', redis.url, '--concurrency', '1');
  return { random, tally, clock, model, redis, notices, budgets, project, notes, hosted, remote, programs, fleet };
}
