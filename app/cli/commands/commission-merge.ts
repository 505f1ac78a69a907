import { EXIT, StewardError } from '../../../core/errors.js';
import { count } from '../../../core/text/words.js';
import { mergeCommission } from '../../usecases/merge.js';
import { mergeCommissions, type SeveralMerged } from '../../usecases/merge-several.js';
import { mergedCommissionJson } from '../../views/commissions.js';
import { errorJson } from '../../views/error.js';
import type { Invocation } from '../invocation.js';
import { paragraphs } from '../layout.js';
import type { Output } from '../output.js';

export async function merge(
  { session, progress, signal }: Invocation,
  names: string[],
  { force = false, commit: shown = [] }: { force?: boolean; commit?: string[] },
): Promise<Output> {
  if (shown.length > 0 && shown.length !== names.length)
    throw new StewardError(
      'usage',
      `You named ${count(names.length, 'commission')} and ${count(shown.length, 'commit')}. Give --commit once for each, in the same order.`,
    );
  const [name] = names;
  if (name !== undefined && names.length === 1) {
    const { commission, said, next } = await mergeCommission(session, name, force, progress, signal, shown[0]);
    return { json: mergedCommissionJson(session, commission), text: paragraphs(said, next) };
  }

  const merged = await mergeCommissions(session, names, { force, shown }, progress, signal);
  const commissions = merged.results.map(({ commission, fault }) => ({
    ...mergedCommissionJson(session, commission),
    ...(fault ? errorJson(fault) : { error: null }),
  }));
  return {
    json: { commissions, checkRuns: merged.checkRuns },
    text: severalMergedText(merged),
    exit: merged.results.find(({ fault }) => fault)?.fault?.exit ?? EXIT.done,
  };
}

export function severalMergedText({ results, summary }: SeveralMerged): string {
  return paragraphs(results.map(({ said, fault }) => fault?.message ?? said).join('\n'), summary);
}
