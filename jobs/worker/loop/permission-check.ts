import { admit } from '../../../constitution/admit.js';
import { type Effect, grantsNetwork } from '../../../core/records/effect.js';
import type { Assignment } from '../../../core/records/order.js';
import type { Act } from '../../../core/records/rule.js';
import { Refused } from './tool.js';

/** Only the author can grant the effect, so the attempt ends and the author is asked. */
export class NeedsApproval extends Error {
  constructor(
    readonly act: Act,
    why: string,
  ) {
    super(why);
  }
}

/** Runs admission for one tool use, and remembers the clause that decided it. */
export class PermissionCheck {
  clause: string | null = null;

  constructor(
    private readonly assignment: Pick<Assignment, 'rules' | 'actor'>,
    /** The effects that the work's terms declare. They were admitted at dispatch. */
    private readonly declared: readonly Effect[],
    /** What happens to an effect that only the author could grant. A reviewer cannot stop to ask. */
    private readonly ifUndecided: 'ask' | 'refuse' = 'ask',
  ) {}

  requireEffect(effect: Effect, host: string | null = null): void {
    const { rules, actor } = this.assignment;
    const isDeclared = this.declared.includes(effect) || (effect === 'network' && grantsNetwork(this.declared));
    const act: Act = { ...actor, effect, host, how: isDeclared ? 'declared' : 'sought' };
    const { decision, clause, why } = admit(rules, act);
    this.clause = clause;
    if (decision === 'deny') throw new Refused(why);
    if (decision !== 'ask' || isDeclared) return;
    throw this.ifUndecided === 'ask' ? new NeedsApproval(act, why) : new Refused('the author has not allowed that');
  }
}
