import { html } from 'hono/html';
import type { Markup } from './layout.js';

/** The CSS class that gives each state its colour. `wary` is the warning colour. */
const COLOR_CLASSES: Record<string, string> = {
  passed: 'good',
  merged: 'good',
  unchanged: 'good',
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

export function colorClassOf(state: string): string {
  return COLOR_CLASSES[state] ?? 'plain';
}

export function badge(state: string, label = state): Markup {
  return html`<span class="badge ${colorClassOf(state)}">${label}</span>`;
}

export function emptyState(message: string, hint: Markup | string): Markup {
  return html`<div class="empty"><p>${message}</p><p>${hint}</p></div>`;
}

/** A list of labelled values. A missing value is left out. */
export function definitionList(
  pairs: readonly (readonly [string, Markup | string | null | undefined | false])[],
): Markup {
  const present = pairs.filter(([, value]) => value);
  return present.length > 0
    ? html`<dl>${present.map(([label, value]) => html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`
    : html``;
}

export function itemLink(id: string, label = id): Markup {
  return html`<a href="/items/${id}">${label}</a>`;
}

export function workLink(id: string, label = id): Markup {
  return html`<a href="/work/${id}">${label}</a>`;
}
