import type { CommissionState } from '../../core/records/commission.js';
import { formatNumber } from '../../core/text/words.js';
import type { Link } from '../render/links.js';
import type { News } from './news.js';

/**
 * One statement of a section, in Markdown. `page` is the written form. `aloud` is the narrated form, or null if not
 * narrated.
 */
export interface Entry {
  page: string;
  aloud: string | null;
  /** The records that support the statement. */
  links: Link[];
  /** Set if it is told only once. See `News`. */
  once?: Pick<News, 'key' | 'reminder'>;
  /** True for bookkeeping that shows nothing wrong. A night's report leaves it to its details. */
  isRoutine?: boolean;
  /** True for the sentence that recalls what earlier reports told. */
  isReminder?: boolean;
  /** For an "And N more" entry: how many entries were left out. */
  withheld?: number;
  /** True if a model that arranges the section may not part this entry from the one before it. */
  staysAfterPrevious?: boolean;
  /** True if the page shows this entry in the same paragraph as the one before it. */
  joinsPrevious?: boolean;
}

export interface Section {
  heading: string;
  entries: Entry[];
  /** The section's share of the five-minute narration. */
  seconds: number;
  /** True if the entries are shown as one bulleted list. */
  isList?: boolean;
}

/** An entry that is the same on the page and in the narration. Returns no entry if the text is empty. */
export function spokenEntry(text: string | false, ...links: (Link | Link[])[]): Entry[] {
  return text ? [{ page: text, aloud: text, links: links.flat() }] : [];
}

export function pageOnlyEntry(text: string | false, ...links: (Link | Link[])[]): Entry[] {
  return text ? [{ page: text, aloud: null, links: links.flat() }] : [];
}

export function routine(...entries: Entry[][]): Entry[] {
  return entries.flat().map((entry) => ({ ...entry, aloud: null, isRoutine: true }));
}

export function notNarrated(...entries: Entry[][]): Entry[] {
  return entries.flat().map((entry) => ({ ...entry, aloud: null }));
}

/** For entries that are worth telling again only if their words change. */
export function toldOnce(entries: Entry[], reminder: string | null = null): Entry[] {
  return entries.map((entry) => ({ ...entry, once: { key: entry.page, reminder } }));
}

/** For entries that refer to the one before them, as in "That item is", or that must not be moved down. */
export function keptInPlace(...entries: Entry[][]): Entry[] {
  return entries.flat().map((entry) => ({ ...entry, staysAfterPrevious: true }));
}

const MAX_ENTRIES = 20;

/** Caps a list of entries, and adds an entry that says how many were left out and where to see them. */
export function capped(entries: Entry[], command: string, list: Link, limit = MAX_ENTRIES): Entry[] {
  if (entries.length <= limit) return entries;
  const withheld = entries.length - limit;
  const page = `### And ${formatNumber(withheld)} more\n\nTo see them all, run \`${command}\`.`;
  return [...entries.slice(0, limit), { page, aloud: null, links: [list], withheld }];
}

export const STATE_SENTENCES: Record<CommissionState, string> = {
  queued: 'It is back in line.',
  running: 'It was started again.',
  waiting: 'It waits for your answer.',
  passed: 'It was run again, and passed.',
  failed: 'It was run again, and failed.',
  unverified: 'It was run again, and could not be verified.',
  cancelled: 'It is cancelled.',
  merged: 'It was run again, and you have merged it.',
  unchanged: 'It was run again, and had nothing to do.',
};
