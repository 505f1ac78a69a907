import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, inject, test } from 'vitest';
import { attemptsOf } from '../../store/attempts.js';
import { commissionsIn } from '../../store/commissions.js';
import { chooseAnswer } from '../simulation/author.mjs';
import { Invariants } from '../simulation/invariants.mjs';
import { seededRandom } from '../simulation/random.mjs';
import { Truth } from '../simulation/truth.mjs';
import { git } from '../support/files.js';
import { commandLines } from '../support/programs.js';
import { listener, redisServer } from '../support/servers.js';
import { events } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';
import { Fleet } from './fleet.js';
import { MODEL, seat, steps } from './outside.js';

const KILLS = inject('kills');
const SEED = inject('seed');
const SETTLES_WITHIN = 5 * 60_000;

/** The author, at the real CLI. Any command may be refused or fail while Steward is being killed. */
function author(live, { random, truth, program, syncTruth, briefs, merges }) {
  const json = async (...args) => {
    const { exit, stdout } = await live.run('--json', ...args);
    return exit === 0 ? JSON.parse(stdout) : null;
  };
  const order = (...terms) => json('commission', 'add', 'Some work', '--urgent', '--check', 'check', ...terms);
  const change = () => order('--run', `${program} command && echo done > "$STEWARD_COMMISSION.txt"`);
  const brief = () => {
    const text = `Write note ${briefs.length}.`;
    briefs.push(text);
    return order('--kind', 'document', '--cap', '30000', '--brief', text);
  };
  const reach = () =>
    order('--kind', 'document', '--effect', 'network', '--run', `${program} command reach && echo Done`);
  const answer = async () => {
    // Check the commands that have already run before this answer can add a grant.
    syncTruth(live.store);
    const given = chooseAnswer(live.store, random, truth);
    if (!given) return;
    if (given.choice === 'merge') merges.add(given.payload.commission);
    if (await json('card', 'answer', given.card, given.choice)) truth.answers.push(given);
  };
  const night = () => void json('night');
  return () =>
    random.chance(0.03) ? night() : random.pick([change, change, brief, reach, ...Array(5).fill(answer)])();
}

describe('real processes', () => {
  test(`break no invariant under ${KILLS} kills`, { timeout: KILLS * 6000 + 2 * SETTLES_WITHIN }, async () => {
    const random = seededRandom(SEED);
    const truth = new Truth({ a: 60_000, b: 5_000_000 });
    const redis = await redisServer();
    const webhook = await listener();
    const { program, syncTruth } = steps(truth);
    const briefs = [];
    const merges = new Set();
    const attemptFor = (text) => {
      const running = commissionsIn(live.store, ['running']).find(({ terms }) => text.includes(terms.brief));
      return running && attemptsOf(live.store, running.id).at(-1).id;
    };
    const live = liveWorkspace({
      // With no sandbox, the commands can log what they did to a file that Steward does not control.
      redis: redis.url,
      sandbox: 'off',
      concurrency: 1,
      orchestrator: { assist: [] },
      seats: { a: await seat('a', truth, random, attemptFor), b: await seat('b', truth, random, attemptFor) },
      health: 'off',
      checks: { check: `${program} check` },
      jobs: { often: { schedule: '*/3 * * * * *', run: `${program} command`, gates: [`${program} gate`] } },
      notify: [{ type: 'webhook', url: webhook.url }],
    });
    const fleet = new Fleet(live, redis, random);
    const act = author(live, { random, truth, program, syncTruth, briefs, merges });
    const invariants = new Invariants(live, truth, MODEL);
    const unsettled = () => {
      for (const { body } of webhook.requests) truth.noticeArrived(body.id);
      return invariants.unsettled();
    };

    await fleet.start();
    const authoring = async () => {
      while (fleet.kills < KILLS) await Promise.all([act(), delay(1200)]);
    };
    const killing = async () => {
      while (fleet.kills < KILLS) await delay(random.between(300, 4000)).then(() => fleet.killOrPauseOne());
    };
    await Promise.all([authoring(), killing()]);
    await fleet.recovered();

    await live.json('job', 'pause', 'often');
    await live.json('night');
    await expect.poll(unsettled, { timeout: SETTLES_WITHIN, interval: 1000 }).toEqual([]);
    await fleet.shutDown();
    syncTruth(live.store);
    invariants.check();
    await invariants.finish();

    const shown = ['lease.taken', 'attempt.judged', 'attempt.lost', 'card.answered', 'report.announced'];
    const merged = commissionsIn(live.store, ['merged']).map(({ id }) => id);
    const counts = {
      ...Object.fromEntries(shown.map((type) => [type, events(live, type).length])),
      merged: merged.length,
    };
    console.table({ seed: SEED, ...fleet.counts, ...counts });
    // A run in which little happened would prove little.
    for (const [what, n] of Object.entries(counts)) expect.soft(n, what).toBeGreaterThanOrEqual(Math.floor(KILLS / 50));
    expect.soft(truth.violations).toEqual([]);
    expect.soft(fleet.crashes).toEqual([]);
    expect.soft(merged.filter((id) => !merges.has(id))).toEqual([]);
    expect
      .soft(git(live.root, 'ls-files', '*.txt').split('\n').filter(Boolean))
      .toEqual(merged.map((id) => `${id}.txt`).sort());
    expect.soft(git(live.root, 'status', '--short')).toBe('');
    expect.soft(commandLines().filter((line) => line.includes(program) || line.includes(redis.url))).toEqual([]);
    expect((await live.run('verify')).exit).toBe(0);
  });
});
