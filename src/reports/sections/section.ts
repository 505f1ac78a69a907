import type { CommissionState } from '../../core/records/commission.js';
import { figure } from '../../core/words.js';

/** One thing that a section says, in Markdown: as the page has it, and as it is read aloud, if it is. */
export interface Entry {
  page: string;
  aloud: string | null;
}

export interface Section {
  heading: string;
  entries: Entry[];
  /** Its share of the narration's five minutes. */
  spokenWords: number;
}

/** An entry that reads the same on the page and aloud. */
export function said(text: string): Entry {
  return { page: text, aloud: text };
}

export function shown(text: string): Entry {
  return { page: text, aloud: null };
}

const MOST_ENTRIES = 20;

/** Caps a list of entries, and says how many it withheld and which command shows them. */
export function capped(entries: Entry[], command: string, most = MOST_ENTRIES): Entry[] {
  if (entries.length <= most) return entries;
  const more = figure(entries.length - most);
  return [...entries.slice(0, most), shown(`### And ${more} more\n\nTo see them all, run \`${command}\`.`)];
}

export const WHERE_IT_STANDS: Record<CommissionState, string> = {
  queued: 'It is back in line.',
  running: 'It was started again.',
  waiting: 'It waits for your answer.',
  passed: 'It was run again, and passed.',
  failed: 'It was run again, and failed.',
  unverified: 'It was run again, and could not be verified.',
  cancelled: 'It is cancelled.',
  merged: 'It was run again, and you have merged it.',
};
