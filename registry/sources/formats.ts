import type { SourceFormat } from '../../core/records/item.js';
import { readBacklogTask, tickBacklogTask } from './backlog.js';
import { readBeads } from './beads.js';
import { readCsv } from './csv.js';
import { tickCsv } from './csv-tick.js';
import { readGitHub } from './github.js';
import { readMarkdown, tickMarkdown } from './markdown.js';
import type { Reader, Ticker } from './row.js';
import { readTodoTxt, tickTodoTxt } from './todotxt.js';

export interface Format {
  read: Reader;
  /** The files to read when the source is a folder. */
  inFolder: string;
  tick?: Ticker;
}

export const FORMATS: Record<SourceFormat, Format> = {
  markdown: {
    read: readMarkdown,
    inFolder: '**/*.{md,markdown}',
    tick: tickMarkdown,
  },
  todotxt: { read: readTodoTxt, inFolder: '{todo,done}.txt', tick: tickTodoTxt },
  beads: { read: readBeads, inFolder: '{.beads/,}{issues,beads}.jsonl' },
  backlog: {
    read: readBacklogTask,
    inFolder: '{*.md,{tasks,completed,drafts,archive}/**/*.md}',
    tick: tickBacklogTask,
  },
  github: { read: readGitHub, inFolder: '*.json' },
  csv: { read: readCsv, inFolder: '*.{csv,tsv}', tick: tickCsv },
};
