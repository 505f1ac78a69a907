import { StewardError } from '../../../core/errors.js';
import { checkSize, LIMITS } from '../../../core/limits.js';
import { oneLine } from '../../../core/text/text.js';
import { count, figure, sentence } from '../../../core/text/words.js';
import { iso } from '../../../core/time/calendar.js';
import { resolveCommission } from '../../../orchestrator/dispatch/add-commission.js';
import { currentBase } from '../../../orchestrator/dispatch/base.js';
import { readTrialFile } from '../../../orchestrator/trials/file.js';
import { correctTrial, registerTrial, resolveTrial } from '../../../orchestrator/trials/register.js';
import type { Results } from '../../../orchestrator/trials/results.js';
import { resultsOf, resultsPage, sayFinding } from '../../../orchestrator/trials/results.js';
import { correctReport } from '../../../reports/publish/corrections.js';
import { unlinked } from '../../../reports/render/links.js';
import { prose } from '../../../reports/render/markdown.js';
import { reportFor } from '../../../store/reports.js';
import type { Store } from '../../../store/store.js';
import { listTrials } from '../../../store/trials.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { issued } from './report-issue.js';

function trialJson(store: Store, results: Results): object {
  const { trial, cells, judgement, corrections } = results;
  const { id, name, item, plan, base, replacedBy } = trial;
  const { verdict, ended, n, against, level, needs, luck } = judgement;
  return {
    id,
    name,
    item,
    state: stateOf(results),
    replacedBy,
    verdict,
    finding: sayFinding(results),
    prediction: plan.prediction,
    falsifier: plan.falsifier,
    expect: plan.expect,
    n,
    for: judgement.for,
    against,
    level,
    needs,
    luck,
    arms: plan.arms.map(([arm, way]) => ({ name: arm, ...way })),
    base: base.kind === 'git' ? base.commit : null,
    registeredAt: iso(trial.at),
    report: ended ? reportFor(store, id) : null,
    cells: cells.map((cell) => ({ ...cell, void: cell.state === 'void' })),
    corrections: corrections.map((correction) => ({ ...correction, at: iso(correction.at) })),
  };
}

function stateOf({ trial, cells, judgement }: Results): 'replaced' | 'ended' | 'registered' | 'running' {
  if (trial.replacedBy) return 'replaced';
  return judgement.ended ? 'ended' : cells.every(({ state }) => state === 'pending') ? 'registered' : 'running';
}

export async function add(invocation: Invocation, file: string): Promise<Output> {
  const { workspace, config } = invocation.here;
  const base = await currentBase(workspace.root);
  const { name, plan } = readTrialFile(invocation.path(file), file, config, base);
  const { store } = invocation.write();
  const { trial, isNew } = registerTrial(store, name, plan, base);
  const results = resultsOf(store, trial);
  const [pairs, needs] = [plan.tasks.length * plan.repeats, results.judgement.needs];
  const calls = pairs * plan.arms.filter(([, arm]) => 'model' in arm).length;
  return {
    json: trialJson(store, results),
    text: isNew
      ? prose(
          `Registered ${trial.id} (${name}), with ${count(results.cells.length, 'cell')} for the next night.`,
          calls > 0 && `Their caps come to ${figure(calls * plan.cap)} tokens.`,
          'Once one has run, its plan is fixed.',
        )
      : `This plan is registered already, as ${trial.id}. To run it again, give it another name.`,
    warnings:
      isNew && pairs < needs
        ? [
            `It has ${count(pairs, 'pair')} and it takes ${needs} to decide, so it can only end undecided. Add tasks or repeats, or raise expect.chance.`,
          ]
        : [],
  };
}

export function list(invocation: Invocation): Output {
  const { store } = invocation.read();
  const all = listTrials(store).map((trial) => resultsOf(store, trial));
  const rows = all.map((results) => {
    const { trial, judgement } = results;
    return [trial.id, trial.name, stateOf(results), judgement.verdict, String(judgement.n), trial.plan.prediction];
  });
  return {
    json: all.map((results) => trialJson(store, results)),
    text:
      rows.length > 0
        ? columns([['ID', 'NAME', 'STATE', 'VERDICT', 'N', 'PREDICTION'], ...rows])
        : 'No trials. Register one with "steward trial add FILE".',
  };
}

export function show(invocation: Invocation, name: string): Output {
  const { store, config } = invocation.read();
  const results = resultsOf(store, resolveTrial(store, name));
  return {
    json: trialJson(store, results),
    text: paragraphs(`# ${results.trial.id}: ${results.trial.name}`, unlinked(resultsPage(results, config.timezone))),
  };
}

export async function correct(
  invocation: Invocation,
  name: string,
  text: string,
  options: { void?: string },
): Promise<Output> {
  checkSize('The correction', Buffer.byteLength(text), LIMITS.noteBytes);
  if (oneLine(text) === '')
    throw new StewardError('usage', 'The correction is empty. Say what was wrong, and what is right.');
  const session = invocation.amend();
  const { store } = session;
  const trial = resolveTrial(store, name);
  const { results, report } = store.write(() => {
    correctTrial(
      store,
      trial,
      text.trim(),
      options.void === undefined ? null : resolveCommission(store, options.void).id,
    );
    const corrected = { results: resultsOf(store, trial), report: reportFor(store, trial.id) };
    const now = options.void !== undefined && `A cell is now void. ${sayFinding(corrected.results)}`;
    if (corrected.report) correctReport(session, corrected.report, prose(sentence(text.trim()), now));
    return corrected;
  });
  const reissued = report === null ? null : await issued(invocation, session, report);
  return {
    ...reissued,
    json: trialJson(store, results),
    text: prose(`The correction is on ${trial.id}${report ? ` and ${report}` : ''}.`, sayFinding(results)),
  };
}
