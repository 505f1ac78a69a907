import { count, formatNumber } from '../../../core/text/words.js';
import { withoutLinkTargets } from '../../../reports/render/links.js';
import { prose } from '../../../reports/render/markdown.js';
import * as trials from '../../usecases/trials.js';
import { trialJson } from '../../views/trials.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { publishedOutput } from './report-text.js';

export async function add(invocation: Invocation, file: string): Promise<Output> {
  const { details, isNew } = await trials.add(invocation.session, invocation.resolvePath(file), file);
  const { trial, cells, judgement } = details;
  const { name, plan } = trial;
  const { needs } = judgement;
  const pairs = plan.tasks.length * plan.repeats;
  const calls = pairs * plan.arms.filter(([, arm]) => 'model' in arm).length;
  return {
    json: trialJson(details),
    text: isNew
      ? prose(
          `Registered ${trial.id} (${name}), with ${count(cells.length, 'cell')} for the next night.`,
          calls > 0 && `Their caps come to ${formatNumber(calls * plan.cap)} tokens.`,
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

export function list({ session }: Invocation): Output {
  const all = trials.list(session);
  const rows = all.map(({ trial, state, judgement }) => [
    trial.id,
    trial.name,
    state,
    judgement.verdict,
    String(judgement.n),
    trial.plan.prediction,
  ]);
  return {
    json: all.map(trialJson),
    text:
      rows.length > 0
        ? columns([['ID', 'NAME', 'STATE', 'VERDICT', 'N', 'PREDICTION'], ...rows])
        : 'No trials. Register one with "steward trial add FILE".',
  };
}

export function show({ session }: Invocation, name: string): Output {
  const details = trials.show(session, name);
  const { trial, page } = details;
  return { json: trialJson(details), text: paragraphs(`# ${trial.id}: ${trial.name}`, withoutLinkTargets(page)) };
}

export async function correct(
  { session, progress, signal }: Invocation,
  name: string,
  text: string,
  options: { void?: string },
): Promise<Output> {
  const correction = { text, voidCell: options.void ?? null };
  const { details, published } = await trials.correct(session, name, correction, progress, signal);
  const alsoOn = published ? ` and ${published.report.id}` : '';
  return {
    ...(published && publishedOutput(session.workspace, published)),
    json: trialJson(details),
    text: prose(`The correction is on ${details.trial.id}${alsoOn}.`, details.finding),
  };
}
