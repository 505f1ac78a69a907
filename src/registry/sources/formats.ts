import type { SourceFormat } from '../../core/records/item.js';
import { readBacklogTask, tickBacklogTask } from './backlog.js';
import { readBeads } from './beads.js';
import { countMatches, countObjects, countRecords } from './bounds.js';
import { readCsv, tickCsv } from './csv.js';
import { readGitHub } from './github.js';
import { readMarkdown, tickMarkdown } from './markdown.js';
import type { Reader, Ticker } from './row.js';
import { readTodoTxt, tickTodoTxt } from './todotxt.js';

export interface Format {
  read: Reader;
  /** At least as many as the rows that reading it would give, and quick to work out. */
  count(text: string, file: string): number;
  /** The files to read when the source is a folder. */
  inFolder: string;
  tick?: Ticker;
}

const lines = (text: string): number => countMatches(text, /^[ \t]*\S/gm);

export const FORMATS: Record<SourceFormat, Format> = {
  markdown: {
    read: readMarkdown,
    count: (text) => countMatches(text, /^[ \t>]*(?:[-*+•]|\d+[.)])[ \t]*\[.{0,4}\]/gm),
    inFolder: '**/*.{md,markdown}',
    tick: tickMarkdown,
  },
  todotxt: { read: readTodoTxt, count: lines, inFolder: '{todo,done}.txt', tick: tickTodoTxt },
  beads: { read: readBeads, count: lines, inFolder: '{.beads/,}{issues,beads}.jsonl' },
  backlog: {
    read: readBacklogTask,
    count: () => 1,
    inFolder: '{*.md,{tasks,completed,drafts,archive}/**/*.md}',
    tick: tickBacklogTask,
  },
  github: { read: readGitHub, count: countObjects, inFolder: '*.json' },
  csv: { read: readCsv, count: countRecords, inFolder: '*.{csv,tsv}', tick: tickCsv },
};
