import type { Config } from '../../core/config/schema.js';
import type { Progress } from '../../core/progress.js';
import type { Report } from '../../core/records/report.js';
import { rankedContenders, whyRanked } from '../../detectors/drain/rank.js';
import { gatherFacts } from '../../reports/facts/facts.js';
import { daySpan, type Span } from '../../reports/facts/span.js';
import { type AskForProse, hasNews, reword } from '../../reports/prose/write.js';
import { stageReport } from '../../reports/publish/stage.js';
import { composeReport, dayDedupeKey, plainSections } from '../../reports/render/compose.js';
import { lastEvent, record } from '../../store/events.js';
import { getReport, reportFor } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { askOwnModel } from '../budget/own-call.js';
import { standings } from '../budget/standing.js';
import { seatWaits } from '../dispatch/commissions.js';
import type { LeaseHolder, Narrator } from '../runtime/context.js';
import { issueReports } from './publishing.js';

/** A report names only the most pressing of the quiet items, so only so many of each kind are read. */
const CONTENDERS = 20;

export interface Issued {
  report: string;
  /** What could not be finished, such as the narration. */
  problems: string[];
}

/** Writes and stages the report of a night or a day. */
export async function writeReport(
  holder: LeaseHolder,
  span: Span,
  progress: Progress,
  signal: AbortSignal,
): Promise<Report> {
  const { store, workspace, config } = holder;
  progress.doing('Writing the report');
  const found = rankedContenders(store, [], CONTENDERS).contenders.map((one) => ({
    ...one,
    why: () => whyRanked(one),
  }));
  const seats = { standings: standings(store, config), waits: seatWaits(store, config) };
  const facts = gatherFacts(store, workspace.root, config, span, found, seats);
  const plainly = plainSections(facts);
  const dedupeKey = span.kind === 'day' ? dayDedupeKey(facts, plainly) : null;
  const earlier = dedupeKey && reportFor(store, dedupeKey);
  if (earlier) return getReport(store, earlier);

  const wantsProse = Object.keys(config.seats).length > 0 && config.orchestrator.assist.includes('prose');
  const worded = wantsProse && hasNews(facts) ? await reword(plainly, proseWriter(store, config, signal)) : null;
  return store.write(() => {
    if (worded) record(store, { type: 'prose.written', ...worded.wording });
    const draft = composeReport(facts, worded?.sections ?? plainly, worded && lastEvent(store, 'prose.written'));
    return stageReport(holder, { ...draft, dedupeKey });
  });
}

function proseWriter(store: Store, config: Config, signal: AbortSignal): AskForProse {
  return async (request) => {
    const call = await askOwnModel(store, config, 'prose', request, signal);
    if (call.kind === 'served') return { model: call.servedModel, reply: call.reply };
    return { cause: call.kind === 'failed' ? `its seat failed: ${call.rest.cause}` : 'no seat had room for the call' };
  };
}

/** The report of the calendar day that holds `at`, narrated and announced. */
export async function reportDay(
  holder: LeaseHolder,
  at: number,
  narrator: Narrator,
  progress: Progress,
  signal: AbortSignal,
): Promise<Issued> {
  const { id } = await writeReport(holder, daySpan(holder.store, at, holder.config.timezone), progress, signal);
  return { report: id, problems: await issueReports(holder, [id], narrator, progress, signal) };
}
