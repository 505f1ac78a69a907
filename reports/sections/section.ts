import type { CommissionState } from '../../core/records/commission.js';
import { figure } from '../../core/text/words.js';
import type { Link } from '../render/links.js';

/** One thing that a section says, in Markdown: as the page has it, and as it is read aloud, if it is. */
export interface Entry {
  page: string;
  aloud: string | null;
  /** The records that it rests on. */
  links: Link[];
  /** How many entries it stands in for. */
  withheld?: number;
}

export interface Section {
  heading: string;
  entries: Entry[];
  /** Its share of the narration's five minutes. */
  seconds: number;
  /** Its entries are the points of one list. */
  isList?: boolean;
}

/** An entry that reads the same on the page and aloud, or none if there is nothing to say. */
export function said(text: string | false, ...links: (Link | Link[])[]): Entry[] {
  return text ? [{ page: text, aloud: text, links: links.flat() }] : [];
}

export function shown(text: string | false, ...links: (Link | Link[])[]): Entry[] {
  return text ? [{ page: text, aloud: null, links: links.flat() }] : [];
}

const MOST_ENTRIES = 20;

/** Caps a list of entries, and says how many it withheld and where they are. */
export function capped(entries: Entry[], command: string, list: Link, most = MOST_ENTRIES): Entry[] {
  if (entries.length <= most) return entries;
  const withheld = entries.length - most;
  const page = `### And ${figure(withheld)} more\n\nTo see them all, run \`${command}\`.`;
  return [...entries.slice(0, most), { page, aloud: null, links: [list], withheld }];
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
