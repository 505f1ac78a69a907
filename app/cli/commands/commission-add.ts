import { posix } from 'node:path';
import { type Admission, firstObstacle } from '../../../constitution/admit.js';
import { StewardError } from '../../../core/errors.js';
import {
  type Commission,
  type CommissionKind,
  type Proof,
  type Terms,
  USUAL_CAP,
} from '../../../core/records/commission.js';
import type { Effect } from '../../../core/records/effect.js';
import { grantsNetwork } from '../../../core/records/effect.js';
import type { Act } from '../../../core/records/rule.js';
import { listOf, sentence } from '../../../core/text/words.js';
import { actorOf, askForEffect, effectsOfTerms } from '../../../decisions/effects.js';
import { rulesInForce } from '../../../decisions/rules.js';
import { installsPackages } from '../../../jobs/worker/checks/install-command.js';
import { whyNoSeat } from '../../../orchestrator/budget/admission.js';
import {
  addCommission,
  checkTerms,
  resolveChecks,
  USUAL_TIMEOUT,
  whyReadOnly,
} from '../../../orchestrator/dispatch/add-commission.js';
import { howToAllow } from '../../../orchestrator/dispatch/admit.js';
import { currentBase } from '../../../orchestrator/dispatch/base.js';
import { liveLease } from '../../../orchestrator/runtime/lease.js';
import { checkedTitle } from '../../../registry/items.js';
import { getCard } from '../../../store/cards.js';
import { getCommission } from '../../../store/commissions.js';
import { haltedAt } from '../../../store/halt.js';
import type { Session } from '../../session.js';
import { commissionJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

interface AddOptions {
  item?: string;
  run?: string;
  brief?: string;
  seat?: string;
  model?: string[];
  cap?: number;
  kind?: CommissionKind;
  check?: string[];
  proof?: Proof;
  evidence?: string[];
  require?: string[];
  timeout?: number;
  effect?: Effect[];
  after?: string[];
  urgent?: boolean;
  spare?: boolean;
}

export async function add(invocation: Invocation, title: string | undefined, options: AddOptions): Promise<Output> {
  const { workspace, config } = invocation.here;
  const { item, urgent, spare } = options;
  const after = (options.after ?? []).flatMap((names) => names.split(',')).map((name) => name.trim());
  if (title === undefined && item === undefined)
    throw new StewardError('usage', 'Give the work a title, or name its item with --item.');
  if (title !== undefined) checkedTitle(title);

  const { run = null, brief = null, seat = null, cap } = options;
  const models = [...new Set(options.model?.flatMap((names) => names.split(',')).map((name) => name.trim()))];
  const [model = null, ...alternatives] = models;
  if ((run === null) === (brief === null))
    throw new StewardError('usage', 'Give either --brief TEXT, for a model, or --run COMMAND.');
  if (run !== null && (seat ?? model ?? cap) !== undefined)
    throw new StewardError('usage', '--seat, --model and --cap are for a --brief, and a command has no use for them.');
  if (spare && urgent) throw new StewardError('usage', 'Work is either --urgent or --spare, and not both.');
  if (spare && Object.keys(config.seats).length === 0)
    throw new StewardError(
      'usage',
      '--spare waits for a seat to fall behind its pace, and there is none under "seats" in steward.yaml.',
    );
  if (models.includes('')) throw new StewardError('usage', '--model is empty.');
  const base = await currentBase(workspace.root);
  const terms: Terms = {
    kind: options.kind ?? (base.kind === 'git' ? 'change' : 'document'),
    run,
    brief,
    seat,
    model,
    cap: brief === null ? null : (cap ?? USUAL_CAP),
    ...(alternatives.length > 0 && { alternatives }),
    checks: resolveChecks(options.check ?? [], config.checks),
    proof: options.proof,
    evidence: [...new Set(options.evidence?.map((path) => path && posix.normalize(path)))],
    requires: options.require ?? [],
    effects: [...new Set(options.effect)],
    timeoutMs: options.timeout ?? USUAL_TIMEOUT,
  };
  checkTerms(terms);
  if (terms.proof && terms.kind !== 'change')
    throw new StewardError('usage', `--proof is for a change, and this is of the kind ${terms.kind}.`);
  if (terms.kind === 'change' && base.kind !== 'git') {
    throw new StewardError(
      'usage',
      'A change needs a git repository with at least one commit. Make one, or use --kind document.',
    );
  }

  const readOnly = whyReadOnly(config, terms, base);
  const [seatless] =
    brief === null ? [] : [model, ...alternatives].flatMap((one) => whyNoSeat(config, { ...terms, model: one }) ?? []);
  if (seatless) throw new StewardError('usage', sentence(seatless));
  if (readOnly) throw new StewardError('refused', `This work could never be done: ${readOnly}.`);

  const session = item === undefined && after.length === 0 ? invocation.write() : invocation.amend();
  const { store } = session;
  // Admission comes again at dispatch. Asking now lets the author answer before the night, and not after it.
  const { id, card } = store.write(() => {
    const added = addCommission(store, { title, item, urgent, spare, after }, terms);
    const obstacle = firstObstacle(rulesInForce(store), actorOf(store, added), effectsOfTerms(terms));
    if (obstacle?.decision === 'deny') throw denied(obstacle);
    return { id: added.id, card: obstacle && askForEffect(store, obstacle.act, added) };
  });
  const commission = getCommission(store, id);
  const from =
    base.kind === 'git'
      ? `what is committed on ${base.branch}`
      : 'a copy of the workspace, where its changes are not kept. To get a branch, first commit the workspace to git';
  const example = Object.keys(config.checks)[0] ?? 'COMMAND';
  const unprovable = terms.kind === 'change' && terms.checks.length === 0;
  return {
    json: { ...commissionJson(workspace, commission, []), card },
    text: `Queued ${commission.id}, for ${commission.item}: ${commission.title}\nIt runs ${whenItRuns(session, commission)}, on ${from}.${card ? `\nFirst, ${card} asks: ${getCard(store, card).question}\n  steward card answer ${card} once     (or always, or no)` : ''}`,
    warnings: [
      unprovable && `With no check, a change ends as unverified at best. Next time, add --check ${example}.`,
      installsPackages(run) &&
        !grantsNetwork(terms.effects) &&
        'Without --effect network, it cannot reach a package registry.',
      terms.kind === 'research' &&
        !grantsNetwork(terms.effects) &&
        'Without --effect network, a model stops to ask you about each host, and an agent can cite no page.',
    ].filter((warning) => warning !== false),
  };
}

function denied({ why, clause, act }: Admission & { act: Act }): StewardError {
  const remedy = /^ruling-\d+$/.test(clause ?? '')
    ? `To take that back, run "steward ruling revoke ${clause}".`
    : howToAllow(act);
  return new StewardError('refused', `${sentence(why)} ${remedy}`, { clause });
}

export function whenItRuns({ store }: Session, { urgent, spare, after }: Commission): string {
  const isUp = liveLease(store)?.command === 'up';
  let when = isUp ? 'in the night window' : 'at the next "steward night"';
  if (urgent) when = isUp ? 'now' : 'at the next "steward tick" or "steward night"';
  if (spare) when = 'when a seat has budget that would go unused';
  if (haltedAt(store) !== null) when = 'after "steward resume"';
  return after.length > 0 ? `${when}, once ${listOf(after)} ${after.length > 1 ? 'have' : 'has'} passed` : when;
}
