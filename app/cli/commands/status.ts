import { isWaiting } from '../../../constitution/in-force.js';
import type { StewardError } from '../../../core/errors.js';
import { DETECTOR_NAMES, isJobTrouble } from '../../../core/records/finding.js';
import { sayPercent } from '../../../core/records/seat.js';
import { count, figure, someOf } from '../../../core/text/words.js';
import { iso, localStamp } from '../../../core/time/calendar.js';
import { latestWindow, nextAt } from '../../../core/time/time-of-day.js';
import { readConstitution, sayWaiting } from '../../../decisions/ratify.js';
import { standings } from '../../../orchestrator/budget/standing.js';
import { leaseState, liveLease } from '../../../orchestrator/runtime/lease.js';
import { problemsIn } from '../../../orchestrator/runtime/problems.js';
import { openCards } from '../../../store/cards.js';
import { countCommissions } from '../../../store/commissions.js';
import { lastDetectorRun } from '../../../store/events.js';
import { countOpenFindings, openFindings } from '../../../store/findings.js';
import { haltedAt } from '../../../store/halt.js';
import { countItems } from '../../../store/items.js';
import { listJobs } from '../../../store/jobs.js';
import { getLease } from '../../../store/lease.js';
import { liveMandate } from '../../../store/mandates.js';
import { countUnread, listReports } from '../../../store/reports.js';
import type { Session } from '../../session.js';
import { mandateJson } from '../../views/decisions.js';
import { seatJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import { fields } from '../layout.js';
import type { Output } from '../output.js';

function tallied(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([state, n]) => (n > 0 ? `${figure(n)} ${state}` : []))
    .join(', ');
}

export function status(invocation: Invocation): Output {
  const broken = invocation.excuseConfig();
  return statusOutput(invocation.read(), broken);
}

/** `broken` is why steward.yaml cannot be read, if it cannot. */
export function statusOutput({ store, workspace, config }: Session, broken: StewardError | null = null): Output {
  // A Steward that is running has the last good configuration, and how it is doing can still be told.
  if (broken && !liveLease(store)) throw broken;
  const problems = problemsIn(store, config);
  if (broken && !problems.some((problem) => problem.includes(broken.message))) problems.push(broken.message);
  const jobs = listJobs(store, config);
  const troubled = openFindings(store, 'jobs')
    .filter(isJobTrouble)
    .map(({ key }) => key);
  const held = getLease(store);
  const lease = held && { generation: held.generation, state: leaseState(held, store.clock.real()), seat: held.seat };
  const items = countItems(store);
  const commissions = countCommissions(store);
  const report = listReports(store, 1)[0];
  const [cards, unread] = [openCards(store).length, countUnread(store)];
  const swept = lastDetectorRun(store, 'silence');
  const findings = swept && countOpenFindings(store, 'silence');

  const others = Object.fromEntries(
    DETECTOR_NAMES.filter((name) => name !== 'silence').map((name) => [name, countOpenFindings(store, name)]),
  );
  let quiet = 'not known: there has been no sweep yet';
  if (swept?.result === 'unavailable') quiet = 'not known: the last sweep failed';
  else if (swept) {
    const when = localStamp(swept.at, config.timezone);
    quiet =
      swept.examined === 0
        ? `not known: the sweep of ${when} examined nothing`
        : `${count(findings ?? 0, 'item')} (swept ${when})`;
  }
  const now = store.clock.now();
  const isUp = lease?.state === 'held' && held?.command === 'up' && !broken;
  const window = latestWindow(config.night, now, config.timezone);
  const night =
    now < window.to
      ? `the window is open until ${localStamp(window.to, config.timezone)}`
      : `the next begins at ${localStamp(nextAt(config.night.from, now, config.timezone), config.timezone)}`;
  const seats = standings(store, config);
  const constitution = readConstitution(store, workspace.root);
  const [waiting, mandate] = [sayWaiting(constitution), liveMandate(store)];
  const healthy = problems.length === 0;
  return {
    json: {
      healthy,
      problems,
      workspace: workspace.root,
      lease,
      seats: seats.map((standing) => seatJson(standing, standing.name === held?.seat, store.clock.now())),
      items,
      findings,
      otherFindings: others,
      sweptAt: iso(swept?.at ?? null),
      commissions,
      stopped: haltedAt(store) !== null,
      jobs: { total: broken ? null : jobs.length, troubled },
      cards,
      unreadReports: unread,
      constitution: {
        waiting: constitution.fault ? null : constitution.articles.filter(isWaiting).map(({ id }) => id),
        note: waiting || null,
      },
      mandate: mandate && mandateJson(mandate, now),
    },
    text: fields([
      ['Workspace', workspace.root],
      [
        'Health',
        healthy
          ? 'no problems'
          : [count(problems.length, 'problem'), ...problems.map((text) => `- ${text}`)].join('\n'),
      ],
      [
        'Lease',
        lease
          ? `generation ${lease.generation}, ${lease.seat ? `on ${lease.seat}` : 'caretaker'}, ${lease.state}${lease.state === 'held' ? ` by "${held?.command}" (process ${held?.process.pid})` : ''}`
          : 'never taken',
      ],
      [
        'Seats',
        seats
          .map(({ name, percent, band }) => `${name} ${sayPercent(percent)}${band === 'ok' ? '' : ` (${band})`}`)
          .join(', '),
      ],
      ['Night', isUp ? night : null],
      ['Items', tallied(items) || 'none yet (steward import PATH, or steward sweep)'],
      ['Quiet', quiet],
      ['Findings', Object.values(others).some(Boolean) ? `${tallied(others)} (steward finding list)` : null],
      ['Work', tallied(commissions) || 'none (steward commission add)'],
      [
        'Jobs',
        troubled.length > 0
          ? `${someOf(troubled, 5)} in trouble (steward finding list)`
          : jobs.length > 0 && !broken
            ? `${jobs.length}, none in trouble (steward job list)`
            : null,
      ],
      ['Cards', cards > 0 ? `${cards} waiting for you (steward card review)` : 'none waiting'],
      ['Constitution', waiting && `${waiting}\nNothing changes until "steward constitution ratify".`],
      [
        'Stand-in',
        mandate && `answers ${mandate.topics.join(', ')} until ${localStamp(mandate.until, config.timezone)}`,
      ],
      [
        'Reports',
        report
          ? `${unread} unread; the newest is from ${localStamp(report.stagedAt, config.timezone)}\n${report.kind === 'work' ? report.title : report.headline}`
          : 'none yet (steward night)',
      ],
    ]),
  };
}
