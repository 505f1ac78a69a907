import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { beads } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { events, runNight } from '../support/session.js';

const CLASSIFIED = callTool('classify', { items: [{ item: 'item-1', class: 'stalled', reason: 'it says so' }] });
const ALL_THINKING = { thinking: 'signed', text: '', stop: 'length' };

async function withAssist(assist, script, keys = {}) {
  const server = await provider(script);
  const files = { 'beads.jsonl': beads([{}]) };
  return { ...openFolderWithSeats({ main: server.seat(keys) }, { orchestrator: { assist } }, files), server };
}

test('Steward’s own call has low effort and room to think, whatever the seat’s effort', async () => {
  const session = await withAssist(['classify'], [CLASSIFIED], { effort: 'max' });
  await runNight(session);
  expect(session.server.requests[0].body).toMatchObject({ output_config: { effort: 'low' }, max_tokens: 8000 });
});

test('it has less room, and is still made, when the budget is short', async () => {
  const session = await withAssist(['classify'], [CLASSIFIED], { tokens: 15_000 });
  await runNight(session);
  expect(session.server.requests).toHaveLength(1);
});

test('a model that refuses effort is asked again without it', async () => {
  const error = { type: 'invalid_request_error', message: 'This model does not support the effort parameter.' };
  const session = await withAssist(['classify'], [{ status: 400, error }, CLASSIFIED]);
  await runNight(session);
  expect(session.server.requests[1].body).not.toHaveProperty('output_config');
  expect(session.seatUsage('main').rest).toBe(null);
});

test('a classification that is cut off is named, and is asked for again the next night', async () => {
  const session = await withAssist(['classify'], [ALL_THINKING, CLASSIFIED]);
  const { report } = await runNight(session);
  expect(report.markdown).toContain('cut off at the output limit');
  session.clock.sleep(DAY);
  await runNight(session);
  expect(session.server.requests).toHaveLength(2);
});

test('a plan that is cut off is named, and its items are not taken as planned', async () => {
  const session = await withAssist(['plan'], [ALL_THINKING]);
  await runNight(session);
  expect(events(session, 'plan.made')).toMatchObject([{ basis: '', cause: expect.stringContaining('cut off') }]);
});
