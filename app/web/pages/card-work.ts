import { html } from 'hono/html';
import type { CardDetails } from '../../usecases/details.js';
import { workLink } from './components.js';
import type { Markup } from './layout.js';

/** The links from a card to the change that it is about, and to that work. */
export function workLinks({ id, work, holdsUp }: CardDetails): Markup | false {
  if (!work) return false;
  const change = work.attempt !== null && html`<a href="/cards/${id}#diff">Read the change</a>`;
  return html`<p class="work-links">${change}${!holdsUp.includes(work.commission) && workLink(work.commission)}</p>`;
}
