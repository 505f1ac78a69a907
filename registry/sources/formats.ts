import type { SourceFormat } from '../../core/records/item.js';
import { readBacklogTask, writeBacklogState } from './backlog.js';
import { readBeads } from './beads.js';
import { readCsv } from './csv.js';
import { writeCsvStates } from './csv-write.js';
import { readGitHub } from './github.js';
import { readMarkdown, writeMarkdownStates } from './markdown.js';
import type { Reader, StateWriter } from './row.js';
import { readTodoTxt, writeTodoTxtStates } from './todotxt.js';

export interface Format {
  read: Reader;
  /** The files to read when the source is a folder. */
  folderGlob: string;
  writeStates?: StateWriter;
}

export const FORMATS: Record<SourceFormat, Format> = {
  markdown: {
    read: readMarkdown,
    folderGlob: '**/*.{md,markdown}',
    writeStates: writeMarkdownStates,
  },
  todotxt: { read: readTodoTxt, folderGlob: '{todo,done}.txt', writeStates: writeTodoTxtStates },
  beads: { read: readBeads, folderGlob: '{.beads/,}{issues,beads}.jsonl' },
  backlog: {
    read: readBacklogTask,
    folderGlob: '{*.md,{tasks,completed,drafts,archive}/**/*.md}',
    writeStates: writeBacklogState,
  },
  github: { read: readGitHub, folderGlob: '*.json' },
  csv: { read: readCsv, folderGlob: '*.{csv,tsv}', writeStates: writeCsvStates },
};
