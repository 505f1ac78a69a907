/** The readers under test. Each `read` returns if the input was read or was refused in Steward's own words. */
import assert from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jobsFromCrontab } from '../../dist/app/usecases/import-crontab.js';
import { textDiff, wholeFileHunks } from '../../dist/core/diff/lines.js';
import { intoPages } from '../../dist/core/diff/pages.js';
import { StewardError } from '../../dist/core/errors.js';
import { Figure } from '../../dist/core/records/seat.js';
import { variablesIn } from '../../dist/core/secrets/env-variables.js';
import { Redactor } from '../../dist/core/secrets/redactor.js';
import { scheduleFault } from '../../dist/core/time/cron.js';
import { withoutGoEvents } from '../../dist/jobs/worker/checks/results/go.js';
import { readResults } from '../../dist/jobs/worker/checks/results/read.js';
import { Transcript } from '../../dist/models/agents/transcript.js';
import { UsageReader } from '../../dist/models/agents/usage-reader.js';
import { formatOfFile } from '../../dist/registry/sources/formats.js';
import { parseSource } from '../../dist/registry/sources/parse.js';
import { prepareRow } from '../../dist/registry/sources/row.js';
import { writeChanges } from '../../dist/registry/sources/write-changes.js';
import * as samples from './samples.mjs';

const redactor = new Redactor();

/** `readResults` turns every error into a cause. Steward's own causes begin with "it". */
function results(files, output) {
  const found = readResults(files, output, '/p');
  if (found?.kind === 'unreadable') assert.match(found.cause, /cannot be read: its? |over the limit/);
  return found;
}
const printed = (...texts) => ({ samples: texts, read: (text) => results([], text) });
const reportFile = (format, sample) => ({
  samples: [sample],
  read: (text) => results([{ name: 'r', format, text }], ''),
});

/** Reads a tracker, and then writes back a change to its first row and to its last ones. */
function tracker(format, file, ...texts) {
  const read = (text, folder) => {
    const context = { file, zone: 'Europe/Paris', now: Date.UTC(2026, 0, 7), path: join(folder, file) };
    const parsed = parseSource({ ...context, source: file, format, files: [[file, Buffer.from(text)]] });
    const rows = parsed.rows.map((row) => prepareRow(row, redactor));
    for (const { createdAt, dueAt, priority, moves } of rows)
      for (const n of [createdAt, dueAt, priority, ...moves.map(({ at }) => at)])
        assert(n === null || Number.isSafeInteger(n), 'a row has a number that the store would refuse');

    const writer = formatOfFile(format, file, text);
    if (!writer.editRow && !writer.writeStates) return rows;
    const rowsIn = (content) => writer.read(content, context).rows.map((row) => prepareRow(row, redactor));
    const changed = [...new Set([...rows.slice(0, 1), ...rows.slice(-3)])];
    const changes = changed.map((row) => ({ row, to: row.state === 'open' ? 'done' : 'open' }));
    try {
      if (changes.length > 0) writeChanges(writer, { text, rows, rowsIn }, changes, context);
    } catch (error) {
      // A writer refuses with a plain Error, which becomes "… could not be ticked".
      if (error.constructor !== Error) throw error;
    }
    return rows;
  };
  return { samples: texts, read };
}

function readTranscript(text) {
  const transcript = new Transcript();
  transcript.write(Buffer.from(text));
  const { figures } = transcript.end().summary;
  for (const figure of figures.values()) Figure.parse(JSON.parse(JSON.stringify(figure)));
  return transcript.lines;
}

function readReply(text) {
  const reader = new UsageReader('messages', true);
  reader.write(Buffer.from(text));
  return reader.usage;
}

function readEnvFile(text, folder) {
  writeFileSync(join(folder, '.env'), text);
  return variablesIn(join(folder, '.env'));
}

function readDiff(text) {
  const [before] = READERS.diff.samples;
  return intoPages(textDiff(Buffer.from(before), Buffer.from(text), wholeFileHunks(before, text), redactor).lines);
}

export const READERS = {
  tap: printed(...samples.TAP),
  junit: reportFile('junit', samples.JUNIT),
  jest: reportFile('jest', samples.JEST),
  go: { samples: [samples.GO], read: (text) => withoutGoEvents(text) && results([], text) },
  cargo: printed(samples.CARGO),
  unittest: printed(samples.UNITTEST),
  crontab: {
    samples: samples.CRONTABS,
    read: (text) => jobsFromCrontab(Buffer.from(text), 'crontab', text.includes('MAILTO')),
  },
  schedule: { samples: samples.SCHEDULES, read: scheduleFault },
  markdown: tracker('markdown', 'TODO.md', samples.MARKDOWN),
  kanban: tracker('kanban', 'board.md', samples.KANBAN),
  kiro: tracker('kiro', '.kiro/specs/a/tasks.md', samples.KIRO),
  logseq: tracker('logseq', 'pages/plan.md', samples.LOGSEQ),
  todotxt: tracker('todotxt', 'todo.txt', samples.TODO_TXT),
  taskmaster: tracker('taskmaster', 'tasks.json', samples.TASK_MASTER),
  beads: tracker('beads', 'issues.jsonl', samples.BEADS),
  backlog: tracker('backlog', 'tasks/task-1.md', samples.BACKLOG),
  github: tracker('github', 'issues.json', samples.GITHUB),
  csv: tracker('csv', 'tasks.csv', ...samples.TABLES),
  transcript: { samples: [samples.CLAUDE, samples.CODEX], read: readTranscript },
  reply: { samples: [samples.REPLY_STREAM], read: readReply },
  env: { samples: [samples.ENV_FILE], read: readEnvFile },
  diff: { samples: [samples.SOURCE_FILE], read: readDiff },
};

/** Gives the error that reading ends with, unless there is none or it is one of Steward's own. `folder` is for scratch. */
export function faultIn(reader, text, folder) {
  try {
    READERS[reader].read(text, folder);
    return null;
  } catch (error) {
    const quotesEngine = /call stack|Cannot read prop|is not a function|Invalid (string|array) length/.test(
      error.message,
    );
    return error instanceof StewardError && !quotesEngine ? null : error;
  }
}
