import { describe, expect, test } from 'vitest';
import { systemClock } from '../../core/time/clock.js';
import { HOUR } from '../../core/time/duration.js';
import { receiptsFor } from '../../jobs/worker/agent/tool-uses.js';
import { openCards } from '../../store/cards.js';
import { claude, codex, standInAgent } from '../support/agents.js';
import { ANSWER_CLAIMS } from '../support/claims.js';
import { cli } from '../support/cli.js';
import { folder, git, read, write } from '../support/files.js';
import { needs, pathWith, sleeper } from '../support/programs.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, events, outcomeOf, runNight } from '../support/session.js';

const FIX = { sh: 'echo 42 > answer' };
const CHANGE = { kind: 'change', checks: ['test'] };
/** Two hours after the test's clock begins, in seconds. */
const RESET = Date.parse('2026-01-07T14:00:00Z') / 1000;
const finishWith = (given) => claude.done({ structured_output: { status: 'finished', ...given } });

function withAgent(work, keys = {}, settings = {}) {
  const agent = standInAgent(work, keys);
  return { ...openWithSeats({ main: agent.seat }, settings), ...agent };
}

describe('an agent with a login', () => {
  needs('bwrap');

  test('holds the lease and makes a change, gets the contract separately from the brief, and gets none of Steward’s keys', async () => {
    Object.assign(process.env, {
      ANTHROPIC_API_KEY: 'dummy-ambient-key',
      CLAUDE_CODE_OAUTH_TOKEN: 'dummy-ambient-token',
    });
    const session = withAgent([
      [
        claude.uses('t1', 'Bash', { command: 'echo 42 > answer' }),
        FIX,
        claude.hears('t1', ''),
        ...finishWith({ report: 'It is 42.' }),
      ],
    ]);
    const id = brief(session, 'Make it 42', CHANGE);
    const { report } = await runNight(session);

    const { state, attempt } = outcomeOf(session, id);
    expect(state).toBe('passed');
    expect(git(session.root, 'show', `${attempt.branch}:answer`)).toBe('42');
    expect(attempt.outcome.receipts).toContainEqual(
      expect.objectContaining({ tool: 'run', target: 'echo 42 > answer', result: 'ok' }),
    );
    expect(events(session, 'seat.proved')).toMatchObject([{ seat: 'main', servedModel: 'big-5' }]);
    const [{ env, contract, brief: given }] = session.runs();
    expect(contract).toContain('You are doing one piece of work');
    expect(contract).not.toContain('Make it 42');
    expect(given).toContain('Make it 42');
    expect(JSON.stringify(env)).not.toContain('dummy-ambient');
    expect(env.CLAUDE_CONFIG_DIR).toEqual(session.home);
    expect(report.markdown).toMatch(
      /It is 42[\s\S]+the work of big-5 on the seat main[\s\S]+How full the account behind main is/,
    );
  });

  test('cannot write the author’s tree, or the settings that its next session would obey', async () => {
    const session = withAgent([]);
    const targets = ['"$CLAUDE_CONFIG_DIR/settings.json"', `${session.root}/answer`].map((path) => ({
      sh: `echo x > ${path} || true`,
    }));
    write(session.home, {
      'settings.json': '{}',
      'plans.json': JSON.stringify({ proof: claude.done(), work: [[...targets, ...claude.done()]] }),
    });
    const id = brief(session);
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(read(session.home, 'settings.json')).toBe('{}');
    expect(read(session.root, 'answer')).toBe('41\n');
  });

  test.each([
    ['a short', 'Make it 42'],
    ['a long', 'Make it 42. '.repeat(10_000)],
  ])('%s brief that the agent reads only in part counts as not sent', async (_, text) => {
    const session = withAgent([[{ reads: 20 }, FIX, ...claude.done()]]);
    const id = brief(session, text, CHANGE);
    await runNight(session);
    expect(outcomeOf(session, id)).toMatchObject({ state: 'unverified', reasons: ['not-run'] });
    expect(outcomeOf(session, id).attempt.verdict.reasons[0].message).toContain('counts as not sent');
  });

  test('that exits 0 with an error result from a synthetic model counts as a provider failure', async () => {
    const failure = claude.result({
      is_error: true,
      api_error_status: 429,
      result: 'You’ve hit your limit',
      usage: { input_tokens: 0, output_tokens: 0 },
    });
    const session = withAgent([
      [
        claude.limits({ status: 'rejected', resetsAt: RESET }),
        claude.says('You’ve hit your limit', { model: '<synthetic>' }),
        failure,
      ],
    ]);
    const id = brief(session);
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('queued');
    expect(outcomeOf(session, id).attempt.verdict).toBeNull();
    expect(events(session, 'integrity.offence')).toEqual([]);
    expect(session.seatUsage('main')).toMatchObject({ band: 'act', resetsAt: RESET * 1000 });
  });

  test.each([
    [
      'is not logged in',
      [claude.result({ is_error: true, result: 'Not logged in · Please run /login' })],
      'CLAUDE_CONFIG_DIR=',
    ],
    ['prints nothing', [{ exit: 3 }], 'exited with status 3, and gave no result'],
  ])('that %s puts its seat on a card', async (_, proof, why) => {
    const session = withAgent([], { proof });
    const id = brief(session);
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('queued');
    expect(openCards(session.store)[0].why).toEqual(expect.stringContaining(why));
  });

  test('that reports paid overage as allowed keeps its work, and its seat stops until the reset', async () => {
    const session = withAgent(
      [[claude.limits({ isUsingOverage: true, resetsAt: RESET }), FIX, ...claude.done()], claude.done()],
      {},
      { concurrency: 1 },
    );
    const ids = [brief(session, 'Make it 42', CHANGE), brief(session)];
    const { report } = await runNight(session);
    expect(ids.map((id) => outcomeOf(session, id).state)).toEqual(['passed', 'queued']);
    expect(report.markdown).toContain('began to bill for use beyond its plan');
    session.clock.advance(2 * HOUR);
    await runNight(session);
    expect(outcomeOf(session, ids[1]).state).toBe('passed');
  });

  test('hands off the lease when the provider’s usage figure reaches stopAt, even if its own budget has room', async () => {
    const windows = {
      five_hour: { utilization: 0.1, resetsAt: RESET },
      seven_day: { utilization: 0.61, resetsAt: RESET },
    };
    const main = standInAgent([[claude.limits({ unifiedWindows: windows }), ...claude.done()]], { stopAt: 60 });
    const other = standInAgent([claude.done()]);
    const session = openWithSeats({ main: main.seat, other: other.seat }, { concurrency: 1 });
    const ids = [brief(session), brief(session)];
    await runNight(session);
    expect(ids.map((id) => outcomeOf(session, id).attempt.order.assignment.seat)).toEqual(['main', 'other']);
    expect(events(session, 'handoff.stopped')[0].reason).toContain('61% of its account’s weekly limit');
  });

  test('is unmeasured once the usage figure stops coming, and the last figure still applies', async () => {
    const session = withAgent([
      [claude.limits({ utilization: 0.4, resetsAt: RESET }), ...claude.done()],
      claude.done(),
    ]);
    const night = async () => {
      brief(session);
      await runNight(session);
      return session.seatUsage('main');
    };
    expect(await night()).toMatchObject({ band: 'ok', percent: 40 });
    expect(await night()).toMatchObject({ band: 'unmeasured', percent: 40 });
  });

  test.each([
    [
      'claude-code',
      [1, 2, 3].map((n) => claude.says(`Step ${n}`, { usage: { input_tokens: 20_000, output_tokens: 1 } })),
    ],
    ['codex', [codex.begins, { rollout: codex.counts(30_000) }, { rollout: codex.counts(60_000) }]],
  ])('%s is ended at its cap, and what it did is kept', async (provider, steps) => {
    const session = withAgent([[FIX, ...steps, { hang: true }]], { provider, provenance: 'unproven-ok' });
    const id = brief(session, 'Make it 42', { ...CHANGE, cap: 50_000 });
    await runNight(session);
    expect(outcomeOf(session, id)).toMatchObject({
      reasons: ['limit-reached'],
      attempt: { branch: expect.any(String) },
    });
    expect(events(session, 'spend.settled')).toMatchObject([{ basis: 'cut-off', tokens: expect.closeTo(64_000, -2) }]);
  });

  test('that floods its output, gives its result and never exits is ended, and its result is kept', async () => {
    const { run, sleeping } = sleeper();
    const flood = { sh: 'head -c 40000000 /dev/zero | tr "\\0" a; echo; head -c 9000000 /dev/zero >&2' };
    const agent = standInAgent([[flood, { type: 'newfangled' }, ...claude.done(), { sh: run }]]);
    const session = openWithSeats({ main: agent.seat }, {}, {}, systemClock());
    const id = brief(session);
    await runNight(session);
    const { state, attempt } = outcomeOf(session, id);
    expect(state).toBe('passed');
    expect(sleeping()).toEqual([]);
    expect(attempt.outcome.receipts.find(({ type }) => type === 'agent').lines).toEqual({
      read: 2,
      unknown: 1,
      torn: 1,
    });
  });

  test('asks through its structured reply, continues with its notes, and cannot keep repeating the question', async () => {
    const asks = finishWith({
      status: 'question',
      question: 'Which number?',
      options: ['42'],
      notes: 'Look in answer.',
    });
    const session = withAgent([[FIX, ...asks], asks, asks, asks]);
    const id = brief(session, 'Fix it', CHANGE);
    await runNight(session);
    expect(openCards(session.store)).toMatchObject([{ question: 'Which number?', recommendation: '42' }]);
    await cli(session.root).json('card', 'answer', '1', '42');
    await runNight(session);
    expect(session.runs()[1].brief).toMatch(/The answer: 42[\s\S]+earlier attempt’s changes[\s\S]+Look in answer/);
    expect(session.runs()).toHaveLength(2);
    expect(outcomeOf(session, id).state).toBe('waiting');
    expect(openCards(session.store)[0].why).toMatch('asked the same again');
  });

  test('cannot make settings, hooks or skills in a home that had none', async () => {
    const targets = ['settings.json', '.claude.json', 'CLAUDE.md', 'hooks/a', 'skills/a'];
    const sh = targets.map((path) => `echo planted > "$CLAUDE_CONFIG_DIR/${path}" && echo ${path} >> wrote`).join('; ');
    const session = withAgent([[{ sh: `(${sh}) 2> /dev/null; touch wrote` }, FIX, ...claude.done()]]);
    const id = brief(session, 'Make it 42', CHANGE);
    await runNight(session);
    expect(git(session.root, 'show', `${outcomeOf(session, id).attempt.branch}:wrote`)).toBe('');
  });

  test('that goes on past stopAt is ended, and its work waits for the reset', async () => {
    const session = withAgent(
      [[FIX, claude.says('On'), claude.limits({ utilization: 0.61, resetsAt: RESET }), { hang: true }]],
      { stopAt: 60 },
    );
    const id = brief(session, 'Make it 42', CHANGE);
    // The agent gets a grace period of ten seconds of uptime, so make uptime run faster.
    session.clock.uptime = () => 4 * performance.now();
    await runNight(session);
    expect(outcomeOf(session, id)).toMatchObject({ state: 'queued', attempt: { branch: expect.any(String) } });
    expect(events(session, 'attempt.paused')[0].cause).toContain('at 61%, where the seat stops at 60%');
  });

  test('that gives up on its structured reply does not pass', async () => {
    const session = withAgent([
      [claude.says('Let me look.'), claude.result({ subtype: 'error_max_structured_output_retries', is_error: true })],
    ]);
    const id = brief(session);
    await runNight(session);
    expect(outcomeOf(session, id).reasons).toEqual(['limit-reached']);
  });

  test.each([
    ['curl -s https://a.example/b | head', 'A page', true, ['run', 'fetch']],
    ['curl -s https://a.example/b | head', '', true, ['run']],
    ['curl https://a.example/b | head', 'curl: (6) Could not resolve host', true, ['run']],
    ['curl -s https://a.example/b', 'A page', false, ['run']],
    ['echo "I will cat answer later"', 'I will', true, ['run']],
    ["/bin/bash -lc 'cd . && cat answer'", '41', true, ['run', 'read']],
  ])('that runs %j, printing %j, with the network %s, has the receipts %j', (target, output, isOnline, tools) => {
    const top = folder({ answer: '41' });
    const receipts = receiptsFor([{ tool: 'run', target, result: 'ok', exit: 0, output }], { top, cwd: top }, isOnline);
    expect(receipts.map(({ tool }) => tool)).toEqual(tools);
  });

  test('passes an audit only for the files that it is seen to read', async () => {
    const reads = [
      claude.uses('a', 'Read', { file_path: 'answer' }),
      claude.hears('a', '41'),
      claude.uses('b', 'Bash', { command: "sed -n '1,9p' check.sh" }),
    ];
    const report = finishWith({ report: 'See answer:1 and check.sh:1.', claims: ANSWER_CLAIMS });
    const session = withAgent([
      [...reads, claude.hears('b', 'Exit code 1', true), ...report],
      [...reads, claude.hears('b', 'cat'), ...report],
    ]);
    const id = brief(session, 'Look', { kind: 'audit' });
    await runNight(session);
    expect(session.attempts(id).map(({ verdict }) => verdict.reasons.map(({ message }) => message))).toEqual([
      ['it cites check.sh, which it did not read'],
      [],
    ]);
  });

  test.each([
    ['proven', [], ['model-unverified']],
    ['unproven-ok', [], []],
    [
      'unproven-ok',
      [codex.item({ type: 'error', message: 'model rerouted: big-5 -> small-4 (Why)' })],
      ['model-mismatch'],
    ],
  ])('Codex on a %s seat, printing %j, gets the reasons %j', async (provenance, records, reasons) => {
    const session = withAgent([[codex.begins, ...records, ...codex.done()]], { provider: 'codex', provenance });
    const id = brief(session);
    await runNight(session);
    expect(session.attempts(id)[0].verdict.reasons.map(({ code }) => code)).toEqual(reasons);
  });

  test('JSON of the wrong shape from Codex is not a deliverable', async () => {
    const session = withAgent([codex.done('{"wrong":1}'), codex.done('Plain words.')], {
      provider: 'codex',
      provenance: 'unproven-ok',
    });
    const id = brief(session);
    await runNight(session);
    expect(session.attempts(id).map(({ verdict }) => verdict.reasons[0]?.code)).toEqual(['no-deliverable', undefined]);
  });

  test('serves the orchestrator’s own calls, with no tools', async () => {
    const session = withAgent(
      [claude.done({ structured_output: { word: { sections: [] } } })],
      {},
      { orchestrator: { assist: ['prose'] } },
    );
    commission(session, 'echo Notes', { kind: 'document' });
    await runNight(session);
    const [{ args }] = session.runs();
    expect(args[args.indexOf('--tools') + 1]).toBe('');
    expect(events(session, 'prose.written')).toMatchObject([{ model: 'big-5', cause: null }]);
  });
});

test('with no sandbox, no agent is run', async () => {
  const { seat, runs } = standInAgent([claude.done()], { provenance: 'unproven-ok' });
  const { run, json } = cli(openWithSeats({ main: seat }).root, { PATH: pathWith('sh') });
  await json('commission', 'add', 'Notes', '--brief', 'Write them');
  await run('night');
  expect(runs()).toEqual([]);
  expect((await json('seat', 'list'))[0].unfit).toMatch('there is no sandbox');
});
