import { describe, expect, test } from 'vitest';
import { commissionDetails } from '../../app/usecases/details.js';
import { commissionJson } from '../../app/views/commissions.js';
import { Seats } from '../../core/config/seats.js';
import { sayByline } from '../../core/records/byline.js';
import { isModel } from '../../core/records/provenance.js';
import { openCards } from '../../store/cards.js';
import { claude, codex, standInAgent } from '../support/agents.js';
import { APIS, callTool, provider } from '../support/provider.js';
import { answer } from '../support/rulings.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, events, outcomeOf, runNight } from '../support/session.js';

const withSeat = (seat, keys = {}, files = {}) =>
  openFolderWithSeats({ main: seat }, { sandbox: 'off', ...keys }, files);

async function nightOn(seat, terms = {}) {
  const session = withSeat(seat);
  const id = brief(session, 'Write a note', terms);
  const { report } = await runNight(session);
  return { ...session, ...outcomeOf(session, id), id, report };
}

describe('servedAs', () => {
  const servedAs = ['big.gguf'];
  const usual = { model: 'big.gguf' };

  test.each([
    ['big-5', true],
    ['big.gguf', true],
    ['big.gguf-2', false],
    ['big', false],
  ])('takes %s for the model: %s', (served, expected) => {
    expect(isModel({ model: 'big-5', servedAs }, served)).toBe(expected);
  });

  test('proves the seat and passes its work, and the byline gives the served name', async () => {
    const { state, attempt } = await nightOn((await provider([], { usual })).seat({ servedAs }));
    expect(state).toBe('passed');
    expect(sayByline(attempt)).toBe('big.gguf, on the seat main');
  });

  test('still catches another model, names only that one, and holds in the rerun', async () => {
    const server = await provider([callTool('list'), { model: 'small-1' }, callTool('list')], { usual });
    const { state, report } = await nightOn(server.seat({ servedAs }));
    expect(state).toBe('passed');
    expect(report.markdown).toContain('the provider’s reply named small-1.');
  });

  test('does not hold for another model that is asked of the seat', async () => {
    const { reasons } = await nightOn((await provider([], { usual })).seat({ servedAs }), { model: 'bigger-6' });
    expect(reasons).toEqual(['model-mismatch']);
  });

  test('holds in the witness, in a rerun', async () => {
    const { baseUrl } = await provider([{ model: 'small-1' }], { usual });
    const run = [{ call: {} }, { call: {} }, ...claude.done()];
    const night = await nightOn(standInAgent([run, run], { keyEnv: 'TEST_KEY', baseUrl, servedAs }).seat);
    expect(night.state).toBe('passed');
    expect(events(night, 'integrity.reconciled')).toHaveLength(1);
  });
});

describe('effort and maxOutput', () => {
  const SENT = {
    messages: { output_config: { effort: 'high' }, max_tokens: 32_000 },
    responses: { reasoning: { effort: 'high' }, max_output_tokens: 32_000 },
    chat: { reasoning_effort: 'high', max_tokens: 32_000 },
  };

  test.each(APIS)('are sent through %s', async (api) => {
    const server = await provider();
    await nightOn(server.seat({ api, effort: 'high', maxOutput: '32k' }));
    expect(server.requests[0].body).toMatchObject(SENT[api]);
  });

  test('no effort is sent for work on a seat that sets none', async () => {
    const server = await provider();
    await nightOn(server.seat());
    expect(server.requests[0].body).not.toHaveProperty('output_config');
  });

  test('are given to Claude Code', async () => {
    const agent = standInAgent([claude.done()], { effort: 'high', maxOutput: '8k' });
    await nightOn(agent.seat);
    expect(agent.runs()[0].args.join(' ')).toContain('--effort high');
    expect(agent.runs()[0].env.CLAUDE_CODE_MAX_OUTPUT_TOKENS).toBe('8000');
  });

  test('are given to Codex, whose witness limits its replies', async () => {
    const { baseUrl, requests } = await provider();
    const keys = { provider: 'codex', keyEnv: 'TEST_KEY', baseUrl, effort: 'minimal', maxOutput: '48k' };
    const agent = standInAgent([[{ call: {} }, ...codex.done()]], keys);
    await nightOn(agent.seat);
    expect(agent.runs()[0].args).toContain('model_reasoning_effort="minimal"');
    expect(requests[0].body.max_output_tokens).toBe(48_000);
  });
});

test.each([
  ['effort', { provider: 'anthropic', keyEnv: 'KEY', effort: 'none' }],
  ['effort', { provider: 'claude-code', home: '~/a', effort: 'minimal' }],
  ['servedAs', { provider: 'codex', home: '~/a', servedAs: ['other'] }],
  ['maxOutput', { provider: 'codex', home: '~/a', maxOutput: '8k' }],
  ['maxOutput', { provider: 'openai', keyEnv: 'KEY', maxOutput: '20k', contextWindow: '32k' }],
  ['maxOutput', { provider: 'openai', keyEnv: 'KEY', maxOutput: 100 }],
])('%s is refused on %j', (key, seat) => {
  const { error } = Seats.safeParse({ main: { model: 'big-5', budgets: [{ tokens: '1M', per: 'day' }], ...seat } });
  expect(error.issues).toMatchObject([{ path: ['main', key] }]);
});

describe('cap', () => {
  test.each([
    ['the seat’s', { cap: '700k' }, null, 700_000],
    ['the work’s own', { cap: '700k' }, 300_000, 300_000],
    ['300,000', {}, null, 300_000],
  ])('is %s', async (_, keys, cap, tokens) => {
    const { attempt } = await nightOn((await provider()).seat(keys), { cap });
    expect(attempt.order.assignment.allowance.tokens).toBe(tokens);
  });

  test.each([
    [{}, {}, 300_000],
    [{ cap: '700k' }, {}, 700_000],
    [{ cap: '700k' }, { seat: 'other' }, 50_000],
    [{ cap: '700k' }, { cap: 90_000 }, 90_000],
  ])('with %j on the seat and %j on the work is %i in JSON, before dispatch', async (keys, terms, tokens) => {
    const { seat } = await provider();
    const session = openFolderWithSeats({ main: seat(keys), other: seat({ cap: '50k' }) });
    const id = brief(session, 'Write a note', { cap: null, ...terms });
    expect(commissionJson(session, commissionDetails(session.store, id)).cap).toBe(tokens);
  });

  test.each([
    [{}, 700_000],
    [{ cap: '300k' }, 300_000],
  ])('for autopilot with %j is %i', async (autopilot, tokens) => {
    const session = withSeat(
      (await provider()).seat({ cap: '700k' }),
      { autopilot },
      { 'TODO.md': '- [ ] A note #steward\n' },
    );
    await runNight(session);
    expect(session.attempts('commission-1')[0].order.assignment.allowance.tokens).toBe(tokens);
  });

  test('of the seat is named when it is reached, and can be doubled', async () => {
    const server = await provider([{ ...callTool('list'), usage: { input: 29_000 } }]);
    const night = await nightOn(server.seat({ cap: '30k' }), { cap: null });
    const [card] = openCards(night.store);
    expect(card.why).toContain('its cap of 30,000 tokens');
    expect(card.options).toContainEqual({ name: 'double', does: expect.stringContaining('60,000') });
    answer(night, card.id, 'double');
    await runNight(night);
    expect(night.attempts(night.id)[1].order.assignment.allowance.tokens).toBe(60_000);
  });
});
