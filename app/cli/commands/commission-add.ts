import type { CommissionKind, Proof } from '../../../core/records/commission.js';
import type { Effect } from '../../../core/records/effect.js';
import { orderWork } from '../../usecases/add-commission.js';
import { commissionJson } from '../../views/commissions.js';
import type { Invocation } from '../invocation.js';
import { splitAtCommas } from '../option-parsers.js';
import type { Output } from '../output.js';

interface AddOptions {
  item?: string;
  run?: string;
  brief?: string;
  seat?: string;
  model?: string[];
  blind?: string[];
  cap?: number;
  kind?: CommissionKind;
  check?: string[];
  proof?: Proof;
  evidence?: string[];
  require?: string[];
  timeout?: number;
  effect?: Effect[];
  base?: string;
  after?: string[];
  urgent?: boolean;
  spare?: boolean;
}

export async function add({ session }: Invocation, title: string | undefined, options: AddOptions): Promise<Output> {
  const { commission, base, runs, card, warnings } = await orderWork(session, {
    ...options,
    title,
    models: splitAtCommas(options.model),
    blind: options.blind && splitAtCommas(options.blind),
    checks: options.check ?? [],
    evidence: options.evidence ?? [],
    requires: options.require ?? [],
    effects: options.effect ?? [],
    after: splitAtCommas(options.after),
  });
  const baseDescription =
    base.kind === 'git'
      ? `what is committed on ${base.fromUpstream?.upstream ?? base.branch}`
      : 'a copy of the workspace, where its changes are not kept. To get a branch, first commit the workspace to git';
  const { blindWith } = commission.terms;
  const lines = [
    `Queued ${commission.id}${blindWith ? ` and ${blindWith}, one on each seat` : ''}, for ${commission.item}: ${commission.title}`,
    `It runs ${runs}, on ${baseDescription}.`,
  ];
  if (card)
    lines.push(
      `First, ${card.id} asks: ${card.question}`,
      `  steward card answer ${card.id} once     (or always, or no)`,
    );
  return {
    json: { ...commissionJson(session, commission), card: card?.id ?? null },
    text: lines.join('\n'),
    warnings,
  };
}
