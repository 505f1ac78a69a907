import { StewardError } from '../../../core/errors.js';
import * as cards from '../../usecases/cards.js';
import type { CardDetails } from '../../usecases/details.js';
import { finishMerges } from '../../usecases/merge-several.js';
import type { Invocation } from '../invocation.js';
import type { CardPlace } from './card-place.js';
import { severalMergedText } from './commission-merge.js';
import type { PlacedCard } from './inbox.js';

/** The merges that `card review` has ordered on a run of merge cards. They wait for its end, to be checked together. */
export class WaitingMerges {
  private waiting: (PlacedCard & { commission: string })[] = [];

  /** Whether the merge of `card` should wait. `next` is the card that comes after it. */
  shouldWait(card: PlacedCard, next: PlacedCard | undefined): boolean {
    return this.waiting.length > 0 || (next !== undefined && canMergeWith(card.place, next));
  }

  add(place: CardPlace, { id, change }: CardDetails): void {
    if (change) this.waiting.push({ place, id, commission: change });
  }

  areDueBefore(next: PlacedCard | undefined): boolean {
    const [first] = this.waiting;
    return first !== undefined && !(next && canMergeWith(first.place, next));
  }

  /** Returns what to tell the author, and the full ids of the cards that are open again. Null if no merge waits. */
  async finish({ progress, signal }: Invocation): Promise<{ text: string; reopened: string[] } | null> {
    const { waiting } = this;
    const place = waiting[0]?.place;
    if (!place) return null;
    this.waiting = [];
    const commissions = waiting.map(({ commission }) => commission);
    const text = await place
      .use((session) => finishMerges(session, commissions, progress, signal))
      .then(severalMergedText, (error: unknown) => {
        if (error instanceof StewardError) return error.message;
        throw error;
      })
      .finally(() => progress.clear());
    const reopened = waiting.filter(({ id }) => place.use((session) => cards.show(session, id)).state === 'open');
    return { text: place.reword(text), reopened: reopened.map(({ id }) => place.fullId(id)) };
  }
}

function canMergeWith(here: CardPlace, { place, id }: PlacedCard): boolean {
  if (place.fullId(id) !== here.fullId(id)) return false;
  const { change, options } = place.use((session) => cards.show(session, id));
  return change !== null && options.some(({ name }) => name === 'merge');
}
