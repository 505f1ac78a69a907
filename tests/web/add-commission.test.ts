import { expect, test } from 'vitest';
import { commissionsIn } from '../../store/commissions.js';
import { serve } from '../support/browser.js';
import { read } from '../support/files.js';
import { provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';

const WORK = { title: 'Fix the answer', brief: 'Make it 42' };

async function withSeat() {
  const session = openWithSeats({ main: (await provider()).seat() });
  const site = await serve(session);
  const add = async (body, headers) => {
    const response = await site.post('/api/commissions', JSON.stringify(body), headers);
    return { status: response.status, body: await response.json() };
  };
  return { session, site, add };
}

test('adds a commission with the options of the CLI, and an effect still needs a yes', async () => {
  const { site, add } = await withSeat();
  const options = { check: 'test', cap: '50k', timeout: '5m', proof: 'no-regression', urgent: true };
  const first = await add({ ...WORK, ...options, require: ['42'], evidence: 'answer' });
  expect(first.body).toMatchObject({
    id: 'commission-1',
    state: 'queued',
    checks: [{ name: 'test' }],
    cap: 50_000,
    timeoutMs: 300_000,
    requires: ['42'],
    evidence: ['answer'],
    urgent: true,
    card: null,
  });
  expect(await (await site.get('/api/commissions/commission-1')).json()).toMatchObject({ brief: WORK.brief });

  const second = await add({ ...WORK, after: '1', effect: ['network'] });
  expect(second.body).toMatchObject({ state: 'waiting', after: ['commission-1'], card: 'card-1' });
  expect(second.body.warnings).toEqual([expect.stringContaining('With no check')]);
});

test('refuses a shell command, bad input and anyone without the token, and adds nothing', async () => {
  const { session, site, add } = await withSeat();
  const feed = { Authorization: `Bearer ${read(session.workspace.feedToken).trim()}` };
  for (const [body, status, message, headers] of [
    [{ title: 'Run', run: 'true' }, 403, 'No route takes a shell command'],
    [{ ...WORK, check: ['test', 'true'] }, 400, 'no check named "true"'],
    [{ ...WORK, check: 'constructor' }, 400, 'steward.yaml has test'],
    [{ title: 'No brief' }, 400, 'Give a "brief"'],
    [{ ...WORK, checks: ['test'] }, 400, '"checks"'],
    [{ ...WORK, timeout: '2d' }, 400, 'timeout: must be at most 24h'],
    [{ ...WORK, cap: 0 }, 400, 'cap: must be above 0'],
    [{ ...WORK, base: '--all' }, 400, '--all'],
    [{ ...WORK, base: 'main:refs/heads/other' }, 400, 'main:refs/heads/other'],
    [{ ...WORK, evidence: 'docs/../../outside' }, 400, 'inside it'],
    [{ ...WORK, evidence: './steward.yaml' }, 409, 'protected'],
    [{ ...WORK, evidence: 'a\0b' }, 400, 'NUL'],
    [{ ...WORK, effect: 'remote.write' }, 409, 'remote'],
    [{ ...WORK, timeout: '0s' }, 400, 'timeout'],
    [{ ...WORK, item: 'item-9' }, 404, 'item-9'],
    [{ ...WORK, brief: 'x'.repeat(500_000) }, 413, 'brief'],
    [WORK, 401, 'private', feed],
    [WORK, 403, 'own pages', { ...site.bearer, Origin: 'http://localhost:1' }],
  ]) {
    const refused = await add(body, headers);
    expect(refused.body.error?.message).toContain(message);
    expect(refused.status, message).toBe(status);
  }
  expect(commissionsIn(session.store, ['queued', 'waiting'])).toEqual([]);
});
