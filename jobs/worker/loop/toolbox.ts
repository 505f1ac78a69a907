import { z } from 'zod';
import { checkSize, LIMITS } from '../../../core/limits.js';
import { ACCOUNT_FIELDS, WORK_OUTCOMES } from '../../../core/records/account.js';
import { isReadOnly } from '../../../core/records/commission.js';
import { contextLimitsOf } from '../../../core/records/context-limits.js';
import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import { accountFrom } from '../account-fields.js';
import type { Checkout } from '../checkout-factory.js';
import { finishPlanTool } from '../plan/finish-tool.js';
import type { RecordClient } from '../record-client.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import { askTool } from './ask-tool.js';
import { editTool } from './edit-tool.js';
import { fetchTool } from './fetch-tool.js';
import { listTool, readTool } from './file-tools.js';
import { PermissionCheck } from './permission-check.js';
import { openTool, recallTool } from './recall-tools.js';
import { runTool } from './run-tool.js';
import { searchTool } from './search-tool.js';
import { notes, type Tool, tool } from './tool.js';

/** A checkpoint is sent in every later request, so it may be no larger than one tool result. */
export const checkpointTool = (maxBytes: number): Tool =>
  tool(
    'checkpoint',
    'Save your plan: what is done, what you learnt, what is left. It stays before you when older turns are archived, and whoever goes on with this work if you are cut off starts from it and your files. Each call replaces the last.',
    { notes },
    (input) => {
      checkSize('The checkpoint', Buffer.byteLength(input.notes), maxBytes);
      return { text: 'Saved.', checkpoint: input.notes };
    },
  );

const finishTool = tool(
  'finish',
  'End the work, and hand in its outcome and your report. If the work is a document, an audit, research or a diagnosis, the report is the work itself.',
  {
    outcome: z.enum(WORK_OUTCOMES).optional().describe(ACCOUNT_FIELDS.outcome),
    report: z.string().max(LIMITS.noteBytes),
    commitMessage: z.string().optional().describe(ACCOUNT_FIELDS.commitMessage),
    notDone: z.string().optional().describe(ACCOUNT_FIELDS.notDone),
    followUps: z.array(z.string()).optional().describe(ACCOUNT_FIELDS.followUps),
    evidence: z.array(z.string()).optional().describe(ACCOUNT_FIELDS.evidence),
  },
  ({ report, ...account }) => ({ text: report, ending: { kind: 'finished' }, account: accountFrom(account) }),
);

export interface Toolbox {
  offered: Tool[];
  /** The tools that this work may not have, each with the reason. */
  withheld: Map<string, string>;
  newPermissionCheck(): PermissionCheck;
}

export function toolboxFor(
  { terms, protect }: CommissionOrder,
  assignment: Assignment,
  checkout: Checkout,
  sandboxed: SandboxedCheckout,
  records: RecordClient,
): Toolbox {
  const withheld = new Map<string, string>();
  if (isReadOnly(terms.kind)) withheld.set('edit', 'this work only looks, and changes nothing');
  if (!sandboxed.mayRunWork) withheld.set('run', 'there is no sandbox here, so nothing that a model wrote is run');
  const all = [
    listTool(checkout, sandboxed.linkedPaths),
    readTool(checkout, sandboxed.linkedPaths),
    searchTool(checkout, sandboxed.linkedPaths),
    editTool(checkout, protect),
    runTool(sandboxed),
    fetchTool,
    recallTool(records),
    openTool(records),
  ];
  const offered = [
    ...all,
    checkpointTool(contextLimitsOf(assignment.window).result),
    askTool(assignment),
    terms.kind === 'plan' ? finishPlanTool : finishTool,
  ].filter(({ name }) => !withheld.has(name));
  return { offered, withheld, newPermissionCheck: () => new PermissionCheck(assignment, terms.effects) };
}
