import type { Card, CardOption } from './card.js';

export const REVISE: CardOption<'revise'> = {
  name: 'revise',
  does: 'send it back with your note, for a model to change',
};

/** Someone who asks a question may name an option "revise" too. */
export function offersRevise({ options }: Card): boolean {
  return options.some(({ name, does }) => name === REVISE.name && does === REVISE.does);
}

/** True for a card that itself shows what is to change, so that its `revise` needs no note. */
export function hasOwnRevise({ options }: Card): boolean {
  return options.some(({ name, does }) => name === REVISE.name && does !== REVISE.does);
}
