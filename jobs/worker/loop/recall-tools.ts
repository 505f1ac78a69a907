import { z } from 'zod';
import { WITHHELD } from '../../../core/records/entry.js';
import { count } from '../../../core/text/words.js';
import { untrusted } from '../../../models/prompt.js';
import type { RecordClient } from '../record-client.js';
import type { Tool } from './tool.js';
import { linesThatFit, tool } from './tool.js';

/** A longer line is shown as several, so that every part of a text can be reached by number. */
const LINE = /[^\n]{1,500}\n?|\n/gu;
const CONTEXT_LENGTH = 150;

export function recallTool(records: RecordClient): Tool {
  return tool(
    'recall',
    'Search Steward’s record by words, as far as the author shares it: rulings, and the items, reports, chapters and artifacts of this work and of earlier work. Cite a hit by its id, as [ruling-2].',
    { query: z.string().max(2000) },
    async ({ query }, { maxBytes }) => {
      const { hits, summary } = await records.recall(query);
      const lines = hits.map(({ id, title, standing, excerpt }) => `[${id}] ${standing ?? title}: ${excerpt}`);
      const shown = linesThatFit(lines, maxBytes);
      const more = shown.length < hits.length ? ` Only ${shown.length} of the hits fit here.` : '';
      return {
        text: `${summary}${more}${hits.length > 0 ? `\n${untrusted('recall', shown.join('\n'))}` : ''}`,
        note: hits
          .slice(0, shown.length)
          .map(({ id }) => id)
          .join(' '),
      };
    },
  );
}

export function openTool(records: RecordClient): Tool {
  return tool(
    'open',
    'Read a chapter, an artifact or any hit of recall, by its id. A long one comes in parts. With "find", gives only the lines that hold that text, in any letter case.',
    {
      id: z.string().max(100),
      line: z.int().min(1).max(1e9).default(1).describe('The first line to show or search'),
      find: z.string().min(1).max(200).optional(),
    },
    async ({ id, line, find }, { maxBytes }) => {
      const entry = await records.open(id);
      if (!entry) throw new Error(`there is no ${id}`);
      if (entry.text === null) throw new Error(WITHHELD);
      const showsTitle = entry.kind === 'item' || entry.kind === 'ruling';
      const fullText = showsTitle ? `${entry.title}\n${entry.text}` : entry.text;
      const lines = fullText.match(LINE) ?? [];
      if (line > lines.length) throw new Error(`${id} has only ${count(lines.length, 'line')}`);
      const matching =
        find === undefined ? lines.map((text, at) => [at + 1, text] as const) : linesContaining(lines, find);
      const numbered = matching.filter(([at]) => at >= line);
      const shown = linesThatFit(
        numbered.map(([at, text]) => `${at}\t${text.trimEnd()}`),
        maxBytes,
      );
      const next = numbered[shown.length]?.[0];
      const more = next ? `\nIt has ${lines.length} lines. Go on from line ${next}.` : '';
      return {
        text: shown.length > 0 ? untrusted(entry.id, shown.join('\n')) + more : 'No line holds that.',
        target: entry.id,
      };
    },
  );
}

/**
 * The numbered lines in which a match begins. A long line that was split is searched together with the start of its
 * next part, so that no match is lost at the split.
 */
function linesContaining(lines: readonly string[], text: string): (readonly [number, string])[] {
  const wanted = text.toLowerCase();
  return lines.flatMap((part, index) => {
    const line = part.endsWith('\n') ? part : part + (lines[index + 1] ?? '').slice(0, wanted.length + CONTEXT_LENGTH);
    const at = line.toLowerCase().indexOf(wanted);
    return at >= 0 && at < part.length ? [[index + 1, line] as const] : [];
  });
}
