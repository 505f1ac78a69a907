import { expect, test } from 'vitest';
import { countOpenFindings } from '../../src/store/findings.js';
import { getLease } from '../../src/store/lease.js';
import { cli } from '../support/cli.js';
import { beads, folder } from '../support/files.js';
import { open } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';

const BODY = 'Some words about what is to be done here, and why. '.repeat(4);
const MEASURE = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS / 1024))';

const SOURCES = {
  'beads.jsonl': (n) =>
    beads(
      Array.from({ length: n }, (_, i) => ({ description: BODY, priority: i % 5, updated_at: '2026-02-01T00:00:00Z' })),
    ),
  'TODO.md': (n) => Array.from({ length: n }, (_, i) => `- [ ] Task ${i} of the plan #work ➕ 2026-01-01\n`).join(''),
};

/** Runs a command, and watches the lease meanwhile from this process. */
async function timed({ root, store }, ...args) {
  const env = { NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(MEASURE)}` };
  let leastLeft = Number.POSITIVE_INFINITY;
  const watch = setInterval(() => {
    const expiresAt = getLease(store)?.expiresAt;
    if (expiresAt) leastLeft = Math.min(leastLeft, (expiresAt - Date.now()) / 1000);
  }, 100);
  const began = performance.now();
  const { exit, stderr } = await cli(root, env).run(...args);
  clearInterval(watch);
  return {
    exit,
    stderr,
    leastLeft,
    seconds: (performance.now() - began) / 1000,
    megabytes: Number(/peak (\S+)/.exec(stderr)[1]),
  };
}

test.each(Object.keys(SOURCES))('a first sweep of %s, and a repeat', async (name) => {
  const [small, large] = [10_000, 100_000].map((n) => liveWorkspace({}, { [name]: SOURCES[name](n) }));
  const [few, first, repeat] = [await timed(small, 'sweep'), await timed(large, 'sweep'), await timed(large, 'sweep')];
  console.log(
    `${name}: 10,000 in ${few.seconds.toFixed(1)} s; 100,000 in ${first.seconds.toFixed(1)} s and ${first.megabytes.toFixed(0)} MB, ` +
      `with at least ${first.leastLeft.toFixed(1)} s of the lease left; again in ${repeat.seconds.toFixed(1)} s`,
  );
  expect(countOpenFindings(large.store, 'silence')).toBe(100_000);
  expect.soft(first.seconds).toBeLessThanOrEqual(12 * few.seconds);
  expect.soft(first.megabytes).toBeLessThan(512);
  expect.soft(repeat.seconds).toBeLessThanOrEqual(first.seconds / 5);
  expect.soft(first.leastLeft).toBeGreaterThan(0);
});

const TOO_MANY = 1_000_001;

test.each([
  ['a.md', () => '- [ ] A task\n'.repeat(TOO_MANY)],
  ['todo.txt', () => 'A task\n'.repeat(TOO_MANY)],
  ['a.jsonl', () => '{"id":"a","title":"A task"}\n'.repeat(TOO_MANY)],
  ['a.json', () => `[${Array(TOO_MANY).fill('{"number":1,"title":"A task"}')}]`],
  ['a.csv', () => `Title,Status\n${'"A task",Open\n'.repeat(TOO_MANY)}`],
  ['huge.md', () => Buffer.alloc(257 * 1024 * 1024, 'a')],
])('%s, past a limit, is refused', async (name, content) => {
  const { exit, stderr, seconds } = await timed(open(folder({ [name]: content() })), 'import', name);
  console.log(`${name}: refused in ${seconds.toFixed(1)} s`);
  expect([exit, stderr]).toEqual([2, expect.stringMatching(/limit of (1,000,000 items|256 MB)/)]);
  expect.soft(seconds).toBeLessThanOrEqual(2);
});
