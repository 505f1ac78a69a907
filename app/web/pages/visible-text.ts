import { html } from 'hono/html';
import type { Markup } from './layout.js';

/** Controls, characters that draw nothing or change the reading order, and spaces that pass for the plain one. */
const HIDDEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\ufffd])/u;

const NAMES: Record<string, string> = { '\r': 'CR', '\n': 'LF', '\t': 'TAB' };

/** A line of a file, with each character that cannot be seen replaced by its name. Tabs stay. */
export function visibleLine(text: string): Markup {
  return html`${text.split(HIDDEN).map((part, index) => (index % 2 === 0 || part === '\t' ? part : marker(part)))}`;
}

/** The same for a file's name, in which a tab or a space at either end is unusual too. */
export function visibleName(name: string): Markup {
  const parts = name.split(new RegExp(`(^ | $|${HIDDEN.source.slice(1, -1)})`, 'u'));
  return html`${parts.map((part, index) => (index % 2 === 0 ? part : marker(part)))}`;
}

/** Line endings and tabs do not count. */
export function hasHiddenCharacters(text: string): boolean {
  return HIDDEN.test(text.replace(/\t|\r$/g, ''));
}

function marker(character: string): Markup {
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return html`<mark>${NAMES[character] ?? `U+${code}`}</mark>`;
}
