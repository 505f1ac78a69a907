import { html } from 'hono/html';
import type { Markup } from './layout.js';

/** A button that says what it does under its name. */
export function choiceButton(name: string, does: string, isSuggested = false): Markup {
  return html`<button class="${isSuggested ? 'suggested' : ''}"><b>${name}</b><small>${does}</small></button>`;
}
