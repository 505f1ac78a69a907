import { publishCommission } from '../../usecases/publish-commission.js';
import { commissionJson } from '../../views/commissions.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function publish(
  { session, progress, signal }: Invocation,
  name: string,
  { force = false, unsigned = false, commit }: { force?: boolean; unsigned?: boolean; commit?: string },
): Promise<Output> {
  const { commission, said } = await publishCommission(session, name, { force, unsigned }, progress, signal, commit);
  return { json: commissionJson(session, commission), text: said };
}
