/** What an event shows to have happened. `attempt` is given with a verdict. */
export function countsFor(event, attempt) {
  if (event.type === 'pull-request.moved') return [`pull request ${event.to}`];
  if (event.type === 'merge.refused' && /check|test/.test(event.cause))
    return [event.type, 'merge refused by its check'];
  if (!attempt) return [event.type];
  const { order, outcome, verdict } = attempt;
  const ofType = (type) => outcome.receipts.filter((receipt) => receipt.type === type);
  return [
    event.type,
    `verdict: ${verdict.result}`,
    ...verdict.reasons.map(({ code }) => `reason: ${code}`),
    ...(verdict.result === 'passed' && verdict.proof ? [`passed as ${verdict.proof}`] : []),
    ...(order.revision ? ['revision judged'] : []),
    ...ofType('check').map(({ on }) => `run: ${on}`),
    ...ofType('review').flatMap(({ objections, dropped }) => [
      'review',
      ...objections.map(({ test }) => `objection with a ${test ? 'failing test' : 'quotation'}`),
      ...dropped.map(() => 'objection dropped'),
    ]),
  ];
}

/** A long run fails if one of these never happened, because it would then have proved nothing about it. */
export const MUST_HAPPEN = {
  verdicts: ['attempt.judged', 'verdict: passed', 'verdict: failed', 'verdict: unverified', 'attempt.lost'],
  'the lease': ['lease.taken', 'handoff.transferred'],
  checks: ['set-up', 'run: base', 'run: candidate', 'run: original-tests', 'run: new-tests'],
  proof: [
    'passed as demonstrated',
    'passed as no-regression',
    ...['check-failed', 'not-demonstrated', 'tests-edited', 'tests-weakened', 'flaky-check', 'setup-failed'].map(
      (code) => `reason: ${code}`,
    ),
  ],
  review: [
    'review',
    'objection with a quotation',
    'objection with a failing test',
    'objection dropped',
    'reason: review-objects',
  ],
  'the author': ['card.answered', 'ruling.undone', 'revision judged', 'revision undone', 'report.announced'],
  merges: ['main moved forward', 'several merged at once', 'merge refused by its check', 'main moved back'],
  'pull requests': [
    'branch pushed',
    'push.delayed',
    'pull request opened',
    'pull request merged',
    'pull request closed',
  ],
  'the shared ledger': ['night under up --all-workspaces', 'night under separate ups', 'turn.waited', 'shared notice'],
  'clock and store': ['clock.jumped', 'store restored from its saved copy', 'store begun again empty'],
};

export const MUST_FAIL = [
  ...['crash at a write', 'killed process', 'paused process', 'sleep', 'Redis outage', 'lost message', 'server error'],
  ...['small clock jump', 'clock far ahead', 'clock far behind', 'deleted store', 'deleted ledger', 'flaky check'],
  ...['failed set-up', 'unreachable remote', 'push with a lost reply', 'lost reply of the forge'],
];
