import { html } from 'hono/html';
import { HttpError } from '../http-error.js';
import type { Markup } from './layout.js';

/** Reads `?page=`, which counts from 1. */
export function pageNumber(text = '1'): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new HttpError(400, 'usage', 'A page is chosen by its number, from 1.');
  return Number(text);
}

/** Links to the pages before and after. `next` is the second link's label, or false on the last page. */
export function pageLinks(
  path: string,
  page: number,
  next: string | false,
  query: Record<string, string> = {},
): Markup | false {
  const address = (to: number): string => `${path}?${new URLSearchParams({ ...query, page: String(to) })}`;
  const back = page > 1 && html`<a href="${address(page - 1)}" rel="prev">Back a page</a>`;
  const on = next && html`<a href="${address(page + 1)}" rel="next">${next}</a>`;
  return Boolean(back || on) && html`<p class="aside page-links">${back}${on}</p>`;
}
