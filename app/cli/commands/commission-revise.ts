import { StewardError } from '../../../core/errors.js';
import * as revisions from '../../usecases/revise.js';
import { commissionJson } from '../../views/commissions.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function revise(
  { session }: Invocation,
  name: string,
  { note, run, undo }: { note?: string; run?: string; undo?: boolean },
): Promise<Output> {
  if ([note, run, undo].filter((given) => given !== undefined).length !== 1)
    throw new StewardError('usage', 'Give one of --note TEXT, --run CMD and --undo.');
  const request = run === undefined ? { note: note ?? '', run: null } : { note: null, run };
  const { commission, said } = await (undo ? revisions.undo(session, name) : revisions.revise(session, name, request));
  return { json: commissionJson(session, commission), text: said };
}
