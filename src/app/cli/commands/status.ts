import { iso, localStamp } from '../../../core/calendar.js';
import { count, figure } from '../../../core/words.js';
import { leaseState } from '../../../orchestrator/lease.js';
import { openCards } from '../../../store/cards.js';
import { countCommissions } from '../../../store/commissions.js';
import { lastEvent } from '../../../store/events.js';
import { countOpenFindings } from '../../../store/findings.js';
import { countItems } from '../../../store/items.js';
import { getLease } from '../../../store/lease.js';
import { countUnread, latestReport } from '../../../store/reports.js';
import { problemsIn } from '../../status.js';
import type { Invocation } from '../invocation.js';
import { fields } from '../layout.js';
import type { Output } from '../output.js';

function tallied(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([state, n]) => (n > 0 ? `${figure(n)} ${state}` : []))
    .join(', ');
}

export function status(invocation: Invocation): Output {
  const { store, workspace, config } = invocation.read();
  const problems = problemsIn(store);
  const held = getLease(store);
  const lease = held && { generation: held.generation, state: leaseState(held, store.clock.real()), seat: null };
  const [items, commissions, report] = [countItems(store), countCommissions(store), latestReport(store)];
  const [cards, unread] = [openCards(store).length, countUnread(store)];
  const swept = lastEvent(store, 'detector.ran');
  const findings = swept && countOpenFindings(store);

  let quiet = 'not known: there has been no sweep yet';
  if (swept?.result === 'unavailable') quiet = 'not known: the last sweep failed';
  else if (swept) {
    const when = localStamp(swept.at, config.timezone);
    quiet =
      swept.examined === 0
        ? `not known: the sweep of ${when} examined nothing`
        : `${count(findings ?? 0, 'item')} (swept ${when})`;
  }
  const healthy = problems.length === 0;
  return {
    json: {
      healthy,
      problems,
      workspace: workspace.root,
      lease,
      items,
      findings,
      sweptAt: iso(swept?.at ?? null),
      commissions,
      cards,
      unreadReports: unread,
    },
    text: fields([
      ['Workspace', workspace.root],
      [
        'Health',
        healthy
          ? 'no problems'
          : [count(problems.length, 'problem'), ...problems.map((text) => `- ${text}`)].join('\n'),
      ],
      ['Lease', lease ? `generation ${lease.generation}, caretaker, ${lease.state}` : 'never taken'],
      ['Items', tallied(items) || 'none yet (steward import PATH, or steward sweep)'],
      ['Quiet', quiet],
      ['Work', tallied(commissions) || 'none (steward commission add)'],
      ['Cards', cards > 0 ? `${cards} waiting for you (steward card list)` : 'none waiting'],
      [
        'Reports',
        report
          ? `${unread} unread; the newest is from ${localStamp(report.stagedAt, config.timezone)}\n${report.headline}`
          : 'none yet (steward night)',
      ],
    ]),
  };
}
