import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { isReadOnly } from '../../../core/records/commission.js';
import { grantsNetwork } from '../../../core/records/effect.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { Bench } from '../bench.js';
import type { Checkout } from '../site.js';
import { fetchTool } from './fetch-tool.js';
import { editTool, listTool, readTool, searchTool } from './file-tools.js';
import { runTool } from './run-tool.js';
import { type Tool, tool } from './tool.js';

const notes = z.string().min(1).max(8000);

const checkpoint = tool(
  'checkpoint',
  'Save notes for whoever goes on with this work if you are cut off: what is done, what you learnt, what is left. They get your files and these notes, and nothing else of this conversation. Each call replaces the last.',
  { notes },
  (input) => ({ text: 'Saved.', checkpoint: input.notes }),
);

const ask = tool(
  'ask',
  'Ask the author one question, and stop until they answer, which may be tomorrow. Only for a decision that is theirs to make and that the work cannot go on without. They have not seen this conversation, so make the question stand alone.',
  {
    question: z.string().trim().min(1).max(1000),
    options: z
      .array(z.string().trim().min(1).max(100))
      .max(5)
      .default([])
      .describe('Short answers to choose from, the one that you recommend first'),
    notes: notes.optional().describe('As for checkpoint'),
  },
  ({ question, options, notes: left }) => ({
    text: '',
    checkpoint: left,
    ending: { kind: 'asked', question, options },
  }),
);

const finish = tool(
  'finish',
  'End the work, and hand in your report. If the work is a document, an audit, research or a diagnosis, the report is the work itself.',
  { report: z.string().max(LIMITS.noteBytes) },
  ({ report }) => ({ text: report, ending: { kind: 'finished' } }),
);

export interface Toolbox {
  offered: Tool[];
  /** The tools that this work may not have, each with why. */
  withheld: Map<string, string>;
}

export function toolboxFor({ terms, protect }: CommissionOrder, checkout: Checkout, bench: Bench): Toolbox {
  const withheld = new Map<string, string>();
  if (isReadOnly(terms.kind)) withheld.set('edit', 'this work only looks, and changes nothing');
  if (!bench.mayRunWork) withheld.set('run', 'there is no sandbox here, so nothing that a model wrote is run');
  if (!grantsNetwork(terms.effects)) withheld.set('fetch', 'this work was not given the network');
  const all = [
    listTool(checkout, bench.lent),
    readTool(checkout, bench.lent),
    searchTool(checkout, bench.lent),
    editTool(checkout, protect),
    runTool(bench),
    fetchTool,
  ];
  return { offered: [...all, checkpoint, ask, finish].filter(({ name }) => !withheld.has(name)), withheld };
}
