import type { SeatSettings } from '../core/config/seats.js';
import { type Assist, DEFAULT_ASSISTS } from '../core/records/assist.js';
import { isInForce } from '../core/records/ruling.js';
import { CONFIG_FILE } from '../core/workspace.js';
import { lastCardOn } from '../store/cards.js';
import { rulingOn } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { openCard, withdrawCard } from './cards.js';
import { ASSIST_SUBJECT, assistCard, assistsGrantedBy } from './kinds/assist.js';

export type AssistSettings = Pick<SeatSettings, 'seats' | 'orchestrator'>;

/** A list in steward.yaml decides. With none, the defaults are on, and so is what the author said yes to. */
export function isAssistOn(store: Store, { seats, orchestrator }: AssistSettings, assist: Assist): boolean {
  if (Object.keys(seats).length === 0) return false;
  return (orchestrator.assist ?? [...DEFAULT_ASSISTS, ...grantedAssists(store)]).includes(assist);
}

function grantedAssists(store: Store): Assist[] {
  const card = lastCardOn(store, ASSIST_SUBJECT);
  const ruling = card && rulingOn(store, card.id);
  return ruling && isInForce(ruling) ? assistsGrantedBy(ruling) : [];
}

/** Opens the offer, unless the author has answered it, retracted it, or decided in steward.yaml. */
export function offerAssists(store: Store, { seats, orchestrator }: AssistSettings): void {
  const hasSeat = Object.keys(seats).length > 0;
  const isUndecided = hasSeat && orchestrator.assist === undefined;
  store.write(() => {
    const last = lastCardOn(store, ASSIST_SUBJECT);
    if (isUndecided && (!last || last.state === 'withdrawn')) openCard(store, assistCard.ask());
    if (!isUndecided && last?.state === 'open')
      withdrawCard(store, last.id, hasSeat ? `${CONFIG_FILE} sets orchestrator.assist` : 'there is no seat');
  });
}
