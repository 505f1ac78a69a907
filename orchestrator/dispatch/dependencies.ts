import { candidateOf } from '../../core/records/attempt.js';
import type { Question } from '../../core/records/card.js';
import { ACCEPTED_STATES, type Commission, UNPASSED_STATES } from '../../core/records/commission.js';
import { clip } from '../../core/text/text.js';
import { listOf, several } from '../../core/text/words.js';
import { openCard } from '../../decisions/cards.js';
import { dependencySubject } from '../../decisions/work.js';
import { attemptsOf } from '../../store/attempts.js';
import { openCardOn } from '../../store/cards.js';
import { commissionsIn, getCommission, setCommissionState } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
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
    const { state, title } = getCommission(store, id);
    if (!UNPASSED_STATES.includes(state)) continue;
    hold(store, id, (n) => ({
      subject: dependencySubject(id),
      question: `Run “${clip(title, 100)}” again, for the ${n === 1 ? 'commission that depends' : `${several(n, 'commission')} that depend`} on it?`,
      why: `${id} ${state === 'failed' ? 'failed' : `is ${state}`}, so there is nothing for the rest to start from.${state === 'unverified' ? ' If you merge it, they go on.' : ''}`,
      options: [
        { name: 'retry', does: `run ${id} again, and then what depends on it` },
        { name: 'cancel', does: 'cancel what depends on it, and leave the items open' },
      ],
      recommendation: state === 'unverified' ? 'retry' : 'cancel',
    }));
  }
}

export function holdConflicted(store: Store, { id, title, after }: Commission, branch: string): void {
  hold(store, id, () => ({
    subject: `conflict/${id}`,
    question: `Try again to start “${clip(title, 100)}”?`,
    why: `It must start from ${listOf([branch, ...after])} together, and git cannot merge them. Merge their branches into ${branch} yourself first.`,
    options: [
      { name: 'retry', does: 'try again, once you have merged them' },
      { name: 'cancel', does: 'cancel it and what depends on it, and leave the items open' },
    ],
    recommendation: 'retry',
  }));
}

type Wording = Pick<Question, 'subject' | 'question' | 'why' | 'options' | 'recommendation'>;

/** Puts on one card whatever is in line and is `root`, or follows it at any remove. */
function hold(store: Store, root: string, word: (held: number) => Wording): void {
  store.write(() => {
    const behind = new Set([root]);
    // Oldest first, and a commission only follows older ones, so one walk finds them all.
    const held = commissionsIn(store, ['queued']).filter(
      ({ id, after }) => [id, ...after].some((other) => behind.has(other)) && behind.add(id),
    );
    const wording = word(held.length);
    if (held.length === 0 || openCardOn(store, wording.subject)) return;
    for (const { id } of held) setCommissionState(store, id, 'waiting');
    const rows = held.map(({ id, item, title, after }) => {
      return { item, ref: getItem(store, item).ref, title, note: `${id}, after ${listOf(after)}` };
    });
    openCard(store, {
      ...wording,
      origin: 'dispatch',
      payload: { kind: 'work' },
      rows,
      blocks: held.map(({ id }) => id),
    });
  });
}
