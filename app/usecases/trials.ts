import type { Progress } from '../../core/progress.js';
import type { Trial } from '../../core/records/trial.js';
import { asSentence } from '../../core/text/words.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { currentBase } from '../../orchestrator/dispatch/base.js';
import { readTrialFile } from '../../orchestrator/trials/file.js';
import { correctTrial, registerTrial, resolveTrial } from '../../orchestrator/trials/register.js';
import type { Results } from '../../orchestrator/trials/results.js';
import { resultsOf, resultsPage, sayFinding } from '../../orchestrator/trials/results.js';
import { correctReport } from '../../reports/publish/corrections.js';
import { prose } from '../../reports/render/markdown.js';
import { reportFor } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { listTrials } from '../../store/trials.js';
import type { Session } from '../session.js';
import type { Published } from './publish.js';

export interface TrialDetails extends Results {
  state: 'replaced' | 'ended' | 'registered' | 'running';
  /** The trial's result, in a sentence. */
  finding: string;
  report: string | null;
}

export interface TrialWithPage extends TrialDetails {
  /** The prediction, cells and result, in Markdown. */
  page: string;
}

function trialDetails(store: Store, trial: Trial): TrialDetails {
  const results = resultsOf(store, trial);
  return {
    ...results,
    state: stateOf(results),
    finding: sayFinding(results),
    report: results.judgement.ended ? reportFor(store, trial.id) : null,
  };
}

function stateOf({ trial, cells, judgement }: Results): TrialDetails['state'] {
  if (trial.replacedBy) return 'replaced';
  if (judgement.ended) return 'ended';
  return cells.every(({ state }) => state === 'pending') ? 'registered' : 'running';
}

/** Registers the plan in a file, and commissions its cells. `displayName` names the file in messages. */
export async function add(
  session: Session,
  path: string,
  displayName: string,
): Promise<{ details: TrialDetails; isNew: boolean }> {
  const base = await currentBase(session.workspace.root, session.config.base);
  const { name, plan } = readTrialFile(path, displayName, session.config, base);
  const { store } = session.write();
  const { trial, isNew } = registerTrial(store, name, plan, base);
  return { details: trialDetails(store, trial), isNew };
}

/** The oldest first. */
export function list(session: Session): TrialDetails[] {
  const { store } = session.read();
  return listTrials(store).map((trial) => trialDetails(store, trial));
}

export function show(session: Session, name: string): TrialWithPage {
  const { store, config } = session.read();
  const details = trialDetails(store, resolveTrial(store, name));
  return { ...details, page: resultsPage(details, config.timezone) };
}

/**
 * Appends a dated correction, which may void one cell. If the trial has a report, the report is corrected and issued
 * again.
 */
export async function correct(
  session: Session,
  name: string,
  { text, voidCell }: { text: string; voidCell: string | null },
  progress: Progress,
  signal: AbortSignal,
): Promise<{ details: TrialDetails; published: Published | null }> {
  const { checkCorrection, issueReport } = await import('./publish.js');
  checkCorrection(text);
  const opened = session.amend();
  const { store } = opened;
  const trial = resolveTrial(store, name);
  const report = store.write(() => {
    correctTrial(store, trial, text.trim(), voidCell === null ? null : resolveCommission(store, voidCell).id);
    const published = reportFor(store, trial.id);
    const newFinding = voidCell !== null && `A cell is now void. ${sayFinding(resultsOf(store, trial))}`;
    if (published) correctReport(opened, published, prose(asSentence(text.trim()), newFinding));
    return published;
  });
  const published = report === null ? null : await issueReport(session, report, progress, signal);
  return { details: trialDetails(store, trial), published };
}
