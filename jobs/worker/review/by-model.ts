import { contextLimitsOf } from '../../../core/records/context-limits.js';
import type { ArchivedEntry } from '../../../core/records/entry.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { LoopEnding } from '../../../core/records/receipt.js';
import { Meter } from '../../../models/meter.js';
import { sayRules, untrusted } from '../../../models/prompt.js';
import { modelAt } from '../../../models/provider.js';
import { Archive } from '../archive.js';
import type { AttemptContext } from '../attempt-context.js';
import { recordingInto } from '../claims/recording.js';
import { fetchTool } from '../loop/fetch-tool.js';
import { listTool, readTool } from '../loop/file-tools.js';
import { type Prompts, ToolLoop } from '../loop/loop.js';
import { PermissionCheck } from '../loop/permission-check.js';
import { openTool } from '../loop/recall-tools.js';
import { runTool } from '../loop/run-tool.js';
import { searchTool } from '../loop/search-tool.js';
import { type Tool, tool } from '../loop/tool.js';
import { checkpointTool, type Toolbox } from '../loop/toolbox.js';
import { NO_RECORD_CLIENT, type RecordClient } from '../record-client.js';
import type { ReviewerRun } from './request.js';

const REMINDER = 'From Steward: that reply used no tool, and nobody will read it. Hand in your review with finish.';

/** Runs the reviewer in Steward's own tool loop. */
export async function reviewByModel<Reply>(
  order: CommissionOrder,
  run: ReviewerRun<Reply>,
  { clock, signal, redactor, sandboxes }: AttemptContext,
): Promise<{ ending: LoopEnding; reply: Reply | null }> {
  const { reviewer, receipts } = run;
  let reply: Reply | null = null;
  const finish = tool('finish', 'End the review, and hand it in.', run.reply.shape, (input) => {
    reply = run.reply.parse(input);
    return { text: '', ending: { kind: 'finished' } };
  });
  const prompts: Prompts = {
    system: run.system,
    rules: sayRules(reviewer),
    reminder: REMINDER,
    firstTurn: ({ checkpoint }) =>
      checkpoint ? `${run.brief}\n\n# Your last checkpoint\n\n${untrusted('checkpoint', checkpoint)}` : run.brief,
  };
  const records = recordsInMemory();
  const loop = new ToolLoop(
    reviewer,
    prompts,
    new Meter(modelAt(reviewer.endpoint, redactor, clock, sandboxes.source), run.allowance),
    toolboxFor(order, run, records, finish),
    new Archive(order.attempt, { records, redactor }, receipts),
    redactor,
    receipts,
    signal,
  );
  const { ending } = await loop.run(order.terms.timeoutMs);
  return { ending, reply };
}

function toolboxFor<Reply>(
  { terms }: CommissionOrder,
  { reviewer, sandboxed, sources }: ReviewerRun<Reply>,
  records: RecordClient,
  finish: Tool,
): Toolbox {
  const { checkout, linkedPaths } = sandboxed;
  return {
    offered: [
      listTool(checkout, linkedPaths),
      readTool(checkout, linkedPaths),
      searchTool(checkout, linkedPaths),
      ...(sandboxed.mayRunWork ? [runTool(sandboxed)] : []),
      ...(terms.kind === 'research' ? [fetchTool] : []),
      openTool(records),
      checkpointTool(contextLimitsOf(reviewer.window).result),
      finish,
    ].map((offer) => (sources ? recordingInto(sources, offer) : offer)),
    withheld: new Map(),
    newPermissionCheck: () => new PermissionCheck(reviewer, terms.effects, 'refuse'),
  };
}

/** The reviewer can open its own long outputs. They stay out of the record, where a worker could recall them. */
function recordsInMemory(): RecordClient {
  const entries = new Map<string, ArchivedEntry>();
  return {
    ...NO_RECORD_CLIENT,
    async save(entry) {
      entries.set(entry.id, entry);
    },
    async open(id) {
      return entries.get(id) ?? null;
    },
  };
}
