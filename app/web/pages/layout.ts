import { html, raw } from 'hono/html';
import { STYLE } from '../../../reports/render/style.js';
import type { FlashMessage } from '../flash-store.js';
import { APP_STYLE } from '../styles/all.js';
import { notice } from './flash.js';

/** Markup in which every value has been escaped. */
export type Markup = ReturnType<typeof html>;

export interface Page {
  title: string;
  body: Markup;
}

/** What a page's forms need to know of the request. */
export interface Visit {
  /** The page's own address, which its forms return to. */
  back: string;
  flash: FlashMessage | null;
}

const TABS = [
  ['/', 'Morning'],
  ['/cards', 'Cards'],
  ['/reports', 'Reports'],
  ['/work', 'Work'],
  ['/items', 'Items'],
] as const;

/** A phone has no room for these among the tabs, so there "More" leads to them in the footer. */
const WIDE_TABS = [
  ['/recall', 'Recall'],
  ['/jobs', 'Jobs'],
  ['/seats', 'Seats'],
  ['/constitution', 'Constitution'],
] as const;

const RECORDS = [
  ['/findings', 'Findings'],
  ['/changes', 'Changes'],
  ['/trials', 'Trials'],
  ['/log', 'The record'],
] as const;

export function renderLayout(
  waiting: { cards: number; reports: number },
  path: string,
  { title, body }: Page,
  flash: FlashMessage | null,
): string {
  const counts = new Map([
    ['/cards', waiting.cards],
    ['/reports', waiting.reports],
  ]);
  const link = ([href, name]: readonly [string, string]): Markup => {
    const isCurrent = path === href || path.startsWith(`${href}/`);
    return html`<a href="${href}" aria-current="${isCurrent ? 'page' : 'false'}">${name}${counts.get(href) ? html` <b>${counts.get(href)}</b>` : ''}</a>`;
  };
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<link rel="apple-touch-icon" href="/artwork.png">
<title>${title} · Steward</title>
<style>${raw(STYLE + APP_STYLE)}</style>
<script type="module" src="/scripts/script.js"></script>
</head>
<body>
<nav class="tabs" aria-label="Steward">${TABS.map(link)}<span class="wide">${WIDE_TABS.map(link)}</span><a class="narrow" href="#more">More</a></nav>
<main id="main">
${notice(flash, body)}
${body}
</main>
<footer id="more" class="aside"><span class="narrow">${WIDE_TABS.map(link)}</span>${RECORDS.map(link)}</footer>
</body>
</html>
`);
}
