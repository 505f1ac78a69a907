import { type PlanOptions, planItem } from '../../usecases/plan-item.js';
import { commissionJson } from '../../views/commissions.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function plan({ session }: Invocation, name: string, options: PlanOptions): Promise<Output> {
  const { commission, runs, warnings } = await planItem(session, name, options);
  const lines = [
    `Queued ${commission.id}, for ${commission.item}. ${commission.title}`,
    `It runs ${runs}, and changes nothing. Its steps come to you on a card.`,
  ];
  return { json: commissionJson(session, commission), text: lines.join('\n'), warnings };
}
