import { z } from 'zod';
import { WITHHELD } from '../../../core/records/entry.js';
import { count } from '../../../core/text/words.js';
import { untrusted } from '../../../models/prompt.js';
import type { Library } from '../library.js';
import type { Tool } from './tool.js';
import { fitting, tool } from './tool.js';

/** A longer line is shown as several, so that every part of a text can be reached by number. */
const LINE = /[^\n]{1,500}\n?|\n/gu;
const AROUND = 150;

export function recallTool(library: Library): Tool {
  return tool(
    'recall',
    'Search Steward’s record by words: items, the author’s rulings, reports, and the chapters and artifacts of this work and of earlier work. Cite a hit by its id, as [ruling-2].',
    { query: z.string().max(2000) },
    async ({ query }, { bytes }) => {
      const { hits, summary } = await library.recall(query);
      const lines = hits.map(({ id, title, standing, excerpt }) => `[${id}] ${standing ?? title}: ${excerpt}`);
      const shown = fitting(lines, bytes);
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

export function openTool(library: Library): Tool {
  return tool(
    'open',
    'Read a chapter, an artifact or any hit of recall, by its id. A long one comes in parts. With "find", gives only the lines that hold that text, in any letter case.',
    {
      id: z.string().max(100),
      line: z.int().min(1).max(1e9).default(1).describe('The first line to show or search'),
      find: z.string().min(1).max(200).optional(),
    },
    async ({ id, line, find }, { bytes }) => {
      const entry = await library.open(id);
      if (!entry) throw new Error(`there is no ${id}`);
      if (entry.text === null) throw new Error(WITHHELD);
      const lines =
        (entry.kind === 'item' || entry.kind === 'ruling' ? `${entry.title}\n${entry.text}` : entry.text).match(LINE) ??
        [];
      if (line > lines.length) throw new Error(`${id} has only ${count(lines.length, 'line')}`);
      const numbered = (
        find === undefined ? lines.map((text, at) => [at + 1, text] as const) : holding(lines, find)
      ).filter(([at]) => at >= line);
      const shown = fitting(
        numbered.map(([at, text]) => `${at}\t${text.trimEnd()}`),
        bytes,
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

/** The lines in which the text begins, by number. A line that was broken runs on, so that no match is lost at the break. */
function holding(lines: readonly string[], text: string): (readonly [number, string])[] {
  const wanted = text.toLowerCase();
  return lines.flatMap((own, index) => {
    const line = own.endsWith('\n') ? own : own + (lines[index + 1] ?? '').slice(0, wanted.length + AROUND);
    const at = line.toLowerCase().indexOf(wanted);
    return at >= 0 && at < own.length ? [[index + 1, line] as const] : [];
  });
}
