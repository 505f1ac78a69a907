import { describe, expect, test } from 'vitest';
import { show } from '../../app/cli/commands/commission.js';
import { getStatus } from '../../app/usecases/status.js';
import { openCards } from '../../store/cards.js';
import { github } from '../support/github.js';
import { publish, withRemote } from '../support/publishing.js';
import { openWithSeats } from '../support/seats.js';
import { commission, runNight, runTick } from '../support/session.js';

/** Returns the id of the second of two commissions, which depends on the first. */
async function behindPublishedWork(session) {
  const first = commission(session, 'echo 2 > a', { urgent: true });
  const second = commission(session, 'echo 3 > b', { after: [first] });
  await runTick(session);
  expect((await publish(session, { id: first }, { force: true })).exit).toBe(0);
  return second;
}

describe('work that depends on an unverified change that is published', () => {
  github.setUp();

  test('is said to wait on its pull request, by status, the report and commission show', async () => {
    const session = openWithSeats({});
    session.config.forge = (await github.host(session.root)).settings;
    const id = await behindPublishedWork(session);
    const { report } = await runNight(session);
    const held = `${id} cannot start until it is merged`;
    expect(getStatus(session).pullRequests[0].text).toContain(held);
    expect(report.markdown).toContain(held);
    expect(report.markdown).not.toContain('must wait for the next night');
    expect(show({ session }, id).text).toMatch(/waits for pull request \d+ to be merged, because commission-1 is/);
  });

  test('is on a card if there is no pull request', async () => {
    const session = withRemote();
    const id = await behindPublishedWork(session);
    await runNight(session);
    expect(openCards(session.store).flatMap(({ blocks }) => blocks)).toContain(id);
  });
});
