import { html } from 'hono/html';
import type { CardDetails } from '../../usecases/details.js';
import { workLink } from './components.js';
import type { Markup } from './layout.js';

/** The links from a card to the work that it is about, and to that work's change. */
export function workLinks({ id, work, holdsUp }: CardDetails): [label: string, link: Markup | false][] {
  if (!work) return [];
  return [
    ['Work', !holdsUp.includes(work.commission) && workLink(work.commission)],
    ['Diff', work.attempt !== null && html`<a href="/cards/${id}#diff">Read the change</a>`],
  ];
}
