import { admit } from '../../../constitution/admit.js';
import { type Effect, grantsNetwork } from '../../../core/records/effect.js';
import type { Assignment } from '../../../core/records/order.js';
import type { Act } from '../../../core/records/rule.js';
import { Refused } from './tool.js';

/** The effect is the author's to grant, so the attempt ends here and asks. */
export class Unasked extends Error {
  constructor(
    readonly act: Act,
    why: string,
  ) {
    super(why);
  }
}

/** Puts one use of a tool to admission, and remembers the clause that decided. */
export class Permit {
  clause: string | null = null;

  constructor(
    private readonly assignment: Pick<Assignment, 'rules' | 'actor'>,
    /** What the work's terms declare, which was admitted at dispatch. */
    private readonly declared: readonly Effect[],
  ) {}

  needs(effect: Effect, host: string | null = null): void {
    const { rules, actor } = this.assignment;
    const isDeclared = this.declared.includes(effect) || (effect === 'network' && grantsNetwork(this.declared));
    const act: Act = { ...actor, effect, host, how: isDeclared ? 'declared' : 'sought' };
    const { decision, clause, why } = admit(rules, act);
    this.clause = clause;
    if (decision === 'deny') throw new Refused(why);
    if (decision === 'ask' && !isDeclared) throw new Unasked(act, why);
  }
}
