import { html } from 'hono/html';
import { clip, printable, splitLines } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import type { Markup } from './shell.js';

const TONES: Record<string, string> = {
  passed: 'good',
  merged: 'good',
  done: 'good',
  ok: 'good',
  ratified: 'good',
  standing: 'good',
  holds: 'good',
  held: 'good',
  falsified: 'bad',
  failed: 'bad',
  act: 'bad',
  drifted: 'bad',
  unverified: 'wary',
  unknown: 'wary',
  waiting: 'wary',
  missed: 'wary',
  schedule: 'wary',
  unmeasured: 'wary',
  proposed: 'wary',
  amended: 'wary',
  deleted: 'wary',
  unread: 'live',
  running: 'live',
};

export function toneOf(state: string): string {
  return TONES[state] ?? 'plain';
}

export function badge(state: string, label = state): Markup {
  return html`<span class="badge ${toneOf(state)}">${label}</span>`;
}

export function empty(what: string, next: Markup | string): Markup {
  return html`<div class="empty"><p>${what}</p><p>${next}</p></div>`;
}

/** Labelled values. One that is missing is left out. */
export function facts(pairs: readonly (readonly [string, Markup | string | null | undefined | false])[]): Markup {
  const given = pairs.filter(([, value]) => value);
  return given.length > 0
    ? html`<dl>${given.map(([label, value]) => html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`
    : html``;
}

export function itemLink(id: string, label = id): Markup {
  return html`<a href="/items/${id}">${label}</a>`;
}

export function workLink(id: string, label = id): Markup {
  return html`<a href="/work/${id}">${label}</a>`;
}

const DIFF_LINES = 2000;

export function diffView(patch: string, commission: string): Markup {
  const lines = splitLines(printable(patch));
  const kindOf = (line: string): string =>
    /^(diff|index|\+\+\+|---) /.test(line)
      ? 'file'
      : ({ '+': 'added', '-': 'removed', '@': 'hunk' }[line.charAt(0)] ?? 'same');
  const shown = lines
    .slice(0, DIFF_LINES)
    .map((line) => html`<span class="${kindOf(line)}">${clip(line, 1000) || ' '}</span>`);
  const more =
    lines.length > DIFF_LINES &&
    html`<p class="aside">${count(lines.length - DIFF_LINES, 'more line is', 'more lines are')} not shown. See <code>steward commission diff ${commission}</code>.</p>`;
  return html`<pre class="diff">${shown}</pre>${more}`;
}
