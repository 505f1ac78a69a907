import { recordOf } from './end-state.js';
import { MOMENTS } from './killer.js';

const SERVICES = ['up', 'up in notes', 'up --all-workspaces', 'worker', 'redis-server', 'command'];
const TALLIED = [
  ...SERVICES.map((name) => `SIGKILL ${name}`),
  'SIGSTOP',
  ...MOMENTS.map((moment) => `killed inside: ${moment}`),
  'merges of several at once',
  'stores lost and restored',
];

/** How often each thing has happened. A run in which one never did proves nothing about it. */
export function coverage({ project, notes, tally, model }) {
  const { events, attempts } = recordOf(project);
  const count = (list, test) => list.filter(test).length;
  const eventsOf = (wanted, list = events) => count(list, ({ type }) => type === wanted);
  const verdictsFor = (...codes) =>
    count(attempts, ({ verdict }) => verdict?.reasons.some(({ code }) => codes.includes(code)));
  const receiptsOf = ({ outcome }) => outcome?.receipts ?? [];
  const checkRuns = ['base', 'candidate', 'original-tests', 'new-tests'].map((tree) => [
    `check runs: ${tree}`,
    count(attempts.flatMap(receiptsOf), ({ type, on }) => type === 'check' && on === tree),
  ]);
  const isRetried = ({ order, number }) =>
    attempts.some((later) => later.order.commission === order.commission && later.number > number && later.verdict);
  const pushed = events.filter(({ type }) => type === 'push.published').map(({ commission }) => commission);
  const callsOnSmall = (kind) => count(model.calls, ({ seat, work }) => seat === 'small' && work?.startsWith(kind));
  return {
    ...Object.fromEntries(TALLIED.map((what) => [what, 0])),
    ...tally.counts,
    ...Object.fromEntries(checkRuns),
    'leases taken': eventsOf('lease.taken'),
    verdicts: eventsOf('attempt.judged'),
    'passed as demonstrated': count(
      attempts,
      ({ verdict }) => verdict?.result === 'passed' && verdict.proof === 'demonstrated',
    ),
    'empty claims held back': verdictsFor('not-demonstrated'),
    'weakened tests held back': verdictsFor('tests-edited', 'tests-weakened'),
    reviews: count(model.calls, ({ purpose }) => purpose === 'review'),
    'lost attempts of a model, made again': count(
      attempts,
      (each) => each.state === 'unknown' && each.order.assignment && isRetried(each),
    ),
    'revisions judged': count(attempts, ({ order, verdict }) => order.revision && verdict),
    'cards answered': eventsOf('card.answered'),
    merges: eventsOf('merge.done'),
    'merges undone': eventsOf('merge.undone'),
    'pull requests opened': new Set(pushed).size,
    'pull requests updated': pushed.length - new Set(pushed).size,
    'calls on the shared seat: project': callsOnSmall('work'),
    'calls on the shared seat: notes': callsOnSmall('note'),
    'handoffs from the spent seat': count(
      [...events, ...recordOf(notes).events],
      ({ type, from }) => type === 'handoff.transferred' && from === 'small',
    ),
    'jumps of the clock noticed': eventsOf('clock.jumped'),
    'reports announced': eventsOf('report.announced'),
  };
}
