import type { Config } from '../../../core/config/schema.js';
import { sayTurnWait } from '../../../core/records/turn.js';
import { count, someOf } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { latestWindow, nextAt } from '../../../core/time/time-of-day.js';
import { getBase } from '../../usecases/base.js';
import type { Status } from '../../usecases/status.js';
import { getStatus } from '../../usecases/status.js';
import { statusJson } from '../../views/status.js';
import type { Invocation } from '../invocation.js';
import { fields } from '../layout.js';
import type { Output } from '../output.js';
import { sayCounts, saySeat } from './status-text.js';

export async function status(invocation: Invocation, options: { allWorkspaces?: boolean }): Promise<Output> {
  if (options.allWorkspaces) return (await import('./status-of-all.js')).statusOfAll(invocation.allWorkspaces);
  const session = invocation.sessionDespiteBadConfig;
  const { workspace, config } = session;
  const current = getStatus(session, session.configError);
  const base = await getBase(session);
  const { problems, lease, otherFindings, cards, constitution, mandate } = current;
  const zone = config.timezone;
  const isUp = lease?.state === 'held' && lease.command === 'up' && !session.configError;
  const problemLines = [count(problems.length, 'problem'), ...problems.map((text) => `- ${text}`)];
  const hasOtherFindings = Object.values(otherFindings).some((n) => n > 0);
  return {
    json: statusJson(workspace, current, base),
    text: fields([
      ['Workspace', workspace.root],
      ['Base', base?.lines.join('\n') ?? null],
      ['Health', problems.length === 0 ? 'no problems' : problemLines.join('\n')],
      ['Lease', sayLease(current)],
      ['Seats', current.seats.map(saySeat).join(', ')],
      ['Night', isUp ? sayNight(config, current.now) : null],
      ['Items', sayCounts(current.items) || 'none yet (steward import PATH, or steward sweep)'],
      ['Quiet', sayQuiet(current, zone)],
      ['Findings', hasOtherFindings ? `${sayCounts(otherFindings)} (steward finding list)` : null],
      ['Work', sayCounts(current.commissions) || 'none (steward commission add)'],
      ['Turn', current.turnWait && `waiting for ${sayTurnWait(current.turnWait)}`],
      ['Pull requests', current.pullRequests.map(({ text, url }) => `${text}\n${url}`).join('\n') || null],
      ['Jobs', sayJobs(current)],
      ['Cards', cards > 0 ? `${cards} waiting for you (steward card review)` : 'none waiting'],
      [
        'Constitution',
        constitution.waiting && `${constitution.waiting}\nNothing changes until "steward constitution ratify".`,
      ],
      ['Stand-in', mandate && `answers ${mandate.topics.join(', ')} until ${localStamp(mandate.until, zone)}`],
      ['Reports', sayReports(current, zone)],
    ]),
  };
}

function sayLease({ lease }: Status): string {
  if (!lease) return 'never taken';
  const { generation, seat, state, command, process } = lease;
  const by = state === 'held' ? ` by "${command}" (process ${process.pid})` : '';
  return `generation ${generation}, ${seat ? `on ${seat}` : 'caretaker'}, ${state}${by}`;
}

function sayNight({ night, timezone }: Config, now: number): string {
  const { to } = latestWindow(night, now, timezone);
  if (now < to) return `the window is open until ${localStamp(to, timezone)}`;
  return `the next begins at ${localStamp(nextAt(night.from, now, timezone), timezone)}`;
}

function sayQuiet({ sweep, quiet }: Status, zone: string): string {
  if (!sweep) return 'not known: there has been no sweep yet';
  if (sweep.result === 'unavailable') return 'not known: the last sweep failed';
  const when = localStamp(sweep.at, zone);
  if (sweep.examined === 0) return `not known: the sweep of ${when} examined nothing`;
  return `${count(quiet ?? 0, 'item')} (swept ${when})`;
}

function sayJobs({ jobs: { total, troubled } }: Status): string | null {
  if (troubled.length > 0) return `${someOf(troubled, 5)} in trouble (steward finding list)`;
  return total ? `${total}, none in trouble (steward job list)` : null;
}

function sayReports({ latestReport: report, unreadReports }: Status, zone: string): string {
  if (!report) return 'none yet (steward night)';
  const line = report.kind === 'work' ? report.title : report.headline;
  return `${unreadReports} unread; the newest, from ${localStamp(report.stagedAt, zone)}, said:\n${line}`;
}
