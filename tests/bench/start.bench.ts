import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { addItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { lastEventId } from '../../store/events.js';
import { cli } from '../support/cli.js';
import { medians, quantile, timeOf } from '../support/measure.js';
import { loopbackProvider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, manualClock, runNight } from '../support/session.js';

async function measure(label, { root }) {
  const { start, run } = cli(root);
  const [node, status] = await medians(
    21,
    () => once(spawn(process.execPath, ['-e', '0']), 'close'),
    async () => expect((await run('status')).exit).toBe(0),
  );
  const ready = [];
  for (let n = 0; n < 5; n += 1) {
    const up = start('up', '--json', '--port', '0');
    ready.push(await timeOf(() => once(up.child.stdout, 'data')));
    up.child.kill();
    await up.ended;
  }
  const times = (ms) => `${Math.round(ms)} ms, ${(ms / node).toFixed(1)} times node -e 0`;
  console.log(`${label}: status takes ${times(status)}; up is ready in ${times(quantile(ready, 0.5))}`);
  expect.soft(status / node).toBeLessThanOrEqual(10);
  expect.soft(quantile(ready, 1)).toBeLessThanOrEqual(2000);
}

test('status and up, when new and after a year of nights', { timeout: 1_800_000 }, async () => {
  const clock = manualClock(new Date(Date.now() - 365 * DAY).toISOString());
  const jobs = { hourly: { schedule: '0 * * * *', run: 'true', catchUp: 'all' } };
  const keys = { redis: 'auto', sandbox: 'off', jobs };
  await measure('New', openWithSeats({ seat: (await loopbackProvider()).seat() }, keys));

  const session = openWithSeats({ seat: (await loopbackProvider()).seat() }, keys, {}, clock);
  const { store } = session;
  for (let night = 0; night < 365; night += 1) {
    clock.advance(DAY);
    for (let n = 0; n < 3; n += 1) addItem(store, `Task ${n} of day ${night}`);
    brief(session, `Write note ${night}`);
    commission(session, 'echo 42 > answer', { checks: ['test'] });
    await runNight(session);
    for (const { id, options } of openCards(store).filter(({ payload }) => payload.kind !== 'merge' && night % 2))
      recordAnswer(store, id, { choice: options.at(-1).name, note: null, except: [], channel: 'cli' });
  }
  await measure(`With ${lastEventId(store)} events`, session);
  expect(lastEventId(store)).toBeGreaterThan(40_000);
});
