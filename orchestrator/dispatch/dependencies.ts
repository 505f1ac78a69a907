import { candidateOf } from '../../core/records/attempt.js';
import { ACCEPTED_STATES, type Commission, UNPASSED_STATES } from '../../core/records/commission.js';
import { listOf } from '../../core/text/words.js';
import { openCard } from '../../decisions/cards.js';
import type { Stoppage } from '../../decisions/kinds/work.js';
import { dependenciesConflict, dependencyDidNotPass, workCard } from '../../decisions/kinds/work.js';
import { attemptsOf } from '../../store/attempts.js';
import { openCardOn } from '../../store/cards.js';
import { commissionsIn, getCommission, setCommissionState } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';

export function dependenciesPassed(store: Store, { after }: Commission): boolean {
  return after.every((id) => ACCEPTED_STATES.includes(getCommission(store, id).state));
}

/** The commits that a commission must start from. A dependency that changed no file has none, and one that is merged is in the base. */
export function candidatesBefore(store: Store, { after }: Commission): string[] {
  return after
    .filter((id) => getCommission(store, id).state !== 'merged')
    .flatMap((id) => candidateOf(attemptsOf(store, id).at(-1))?.commit ?? []);
}

/** Asks one question for each dependency that did not pass, however much work stands behind it. */
export function holdStranded(store: Store): void {
  for (const id of new Set(commissionsIn(store, ['queued']).flatMap(({ after }) => after))) {
    const dependency = getCommission(store, id);
    if (UNPASSED_STATES.includes(dependency.state))
      hold(store, id, (dependants) => dependencyDidNotPass(dependency, dependants));
  }
}

export function holdConflicted(store: Store, commission: Commission, branch: string): void {
  hold(store, commission.id, () => dependenciesConflict(commission, branch));
}

/** Puts on one card whatever is in line and is `root`, or follows it at any remove. */
function hold(store: Store, root: string, stoppageFor: (held: number) => Stoppage): void {
  store.write(() => {
    const behind = new Set([root]);
    // Oldest first, and a commission only follows older ones, so one walk finds them all.
    const held = commissionsIn(store, ['queued']).filter(
      ({ id, after }) => [id, ...after].some((other) => behind.has(other)) && behind.add(id),
    );
    const stoppage = stoppageFor(held.length);
    if (held.length === 0 || openCardOn(store, stoppage.subject)) return;
    for (const { id } of held) setCommissionState(store, id, 'waiting');
    const noteFor = ({ id, after }: Commission): string => `${id}, after ${listOf(after)}`;
    openCard(store, workCard.ask(store, stoppage, held, noteFor));
  });
}
