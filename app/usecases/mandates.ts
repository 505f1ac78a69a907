import { StewardError } from '../../core/errors.js';
import type { Mandate } from '../../core/records/ruling.js';
import { asTopic } from '../../decisions/subject.js';
import { whyIneligible } from '../../orchestrator/handoff/successor.js';
import { allEvents } from '../../store/events.js';
import { grantMandate, latestMandate, revokeMandate } from '../../store/mandates.js';
import { listRulings } from '../../store/rulings.js';
import type { Session } from '../session.js';
import type { RulingDetails } from './details.js';
import { rulingDetails } from './details.js';

/**
 * Gives the stand-in a mandate, which replaces any earlier mandate. `hasSeat` is false if no seat can act as the stand-
 * in.
 */
export function grant(
  session: Session,
  globs: readonly string[],
  until: number,
): { mandate: Mandate; hasSeat: boolean } {
  const topics = globs.map((glob) => asTopic(glob) ?? '');
  if (topics.includes('')) throw new StewardError('usage', '--topic is empty.');
  const { store, config } = session.write();
  const hasSeat = Object.values(config.seats).some((seat) => whyIneligible(config, seat) === null);
  return { mandate: grantMandate(store, topics, until), hasSeat };
}

/** The latest mandate, with the stand-in's answers and the cards that it left for the author. */
export function show(
  session: Session,
): { mandate: Mandate; answered: RulingDetails[]; left: { card: string; cause: string }[] } | null {
  const { store } = session.read();
  const mandate = latestMandate(store);
  if (!mandate) return null;
  const answered = listRulings(store).filter(({ warrant, at }) => warrant === 'stand-in' && at >= mandate.grantedAt);
  const left = allEvents(store, 'stand-in.left').filter((event) => event.mandate === mandate.id);
  return {
    mandate,
    answered: answered.map((ruling) => rulingDetails(store, ruling)),
    left: left.map(({ card, cause }) => ({ card, cause })),
  };
}

export function revoke(session: Session): { mandate: Mandate | null; wasLive: boolean } {
  const { store } = session.amend();
  const wasLive = revokeMandate(store);
  return { mandate: latestMandate(store), wasLive };
}
