import { expect, test } from 'vitest';
import { revise } from '../../app/usecases/revise.js';
import { DAY } from '../../core/time/duration.js';
import { passedWithoutVerdict } from '../../store/audit.js';
import { repository } from '../support/files.js';
import { events, open, runTick } from '../support/session.js';

test('a slot that passed needs a verdict, and still has it once its work has been sent back', async () => {
  const bump = { schedule: '0 22 * * *', run: 'echo 2 > lock', kind: 'change', checks: ['true'] };
  const session = open(repository({ 'steward.yaml': JSON.stringify({ timezone: 'UTC', jobs: { bump } }) }));
  await runTick(session);
  session.clock.advance(DAY);
  await runTick(session);
  expect(events(session, 'slot.ended')).toMatchObject([{ result: 'passed' }]);

  await revise(session, 'commission-1', { note: null, run: 'echo 3 > lock' });
  expect(passedWithoutVerdict(session.store)).toEqual([]);

  session.store.db.exec('UPDATE commissions SET occasion = NULL');
  expect(passedWithoutVerdict(session.store)).toEqual(['slot-1']);
});
