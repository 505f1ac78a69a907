import { html } from 'hono/html';
import { HIDDEN, nameOfCharacter } from '../../../core/text/hidden-characters.js';
import type { Markup } from './layout.js';

/** A line of a file, with each character that cannot be seen replaced by its name. Tabs stay. */
export function visibleLine(text: string): Markup {
  return html`${text.split(HIDDEN).map((part, index) => (index % 2 === 0 || part === '\t' ? part : marker(part)))}`;
}

/** The same for a file's name, in which a tab or a space at either end is unusual too. */
export function visibleName(name: string): Markup {
  const parts = name.split(new RegExp(`(^ | $|${HIDDEN.source.slice(1, -1)})`, 'u'));
  return html`${parts.map((part, index) => (index % 2 === 0 ? part : marker(part)))}`;
}

function marker(character: string): Markup {
  return html`<mark>${nameOfCharacter(character)}</mark>`;
}
