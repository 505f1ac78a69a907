import { z } from 'zod';
import { someOf } from '../text/words.js';
import { sayDuration } from '../time/duration.js';
import { NO_ACCOUNT, WorkerAccount } from './account.js';
import { ClaimsReceipt, RefutationsReceipt } from './claims.js';
import { EFFECTS } from './effect.js';
import { Chapter } from './entry.js';
import { Review } from './objection.js';
import { AGENTS, CallFault, Figure } from './seat.js';
import { BASES, Usage } from './spend.js';
import { TestResults } from './test-results.js';

/** How a process ended. */
export const Ending = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('exited'), code: z.number() }),
  z.object({ kind: z.literal('killed'), signal: z.string() }),
  z.object({ kind: z.literal('timed-out'), afterMs: z.number() }),
  z.object({ kind: z.literal('stopped') }),
  z.object({ kind: z.literal('not-started'), cause: z.string() }),
]);
export type Ending = z.infer<typeof Ending>;

export function succeeded(ending: Ending): boolean {
  return ending.kind === 'exited' && ending.code === 0;
}

/** Finishes the sentence "The command …". */
export function sayEnding(ending: Ending): string {
  switch (ending.kind) {
    case 'exited':
      if (ending.code === 127) return 'could not start: a program that it needs was not found (exit 127)';
      if (ending.code === 126) return 'could not start: a program that it needs is not executable (exit 126)';
      return `exited with status ${ending.code}`;
    case 'killed':
      return `was killed by ${ending.signal}`;
    case 'timed-out':
      return `was still running after ${sayDuration(ending.afterMs)}, and was ended`;
    case 'stopped':
      return 'was stopped';
    case 'not-started':
      return `could not start: ${ending.cause}`;
  }
}

/** One run of a process. */
export const ProcessRun = z.object({
  run: z.string(),
  ending: Ending,
  stdout: z.string(),
  stderr: z.string(),
  ms: z.number(),
  /** If the sandbox seems to have caused a failure, this names the setting that would allow the refused operation. */
  hint: z.string().nullable(),
});
export type ProcessRun = z.infer<typeof ProcessRun>;

/** Set if nothing ran for this receipt. It is the time of the run that stands in for it. */
const reusedFrom = z.number().optional();

export const SetupRun = ProcessRun.extend({ reusedFrom });
export type SetupRun = z.infer<typeof SetupRun>;

/**
 * What a check ran against. `new-tests` is the base with the candidate's tests and runner settings. `original-tests` is
 * the candidate with the base's tests and runner settings.
 */
export const CheckTarget = z.enum(['base', 'candidate', 'new-tests', 'original-tests']);
export type CheckTarget = z.infer<typeof CheckTarget>;

/** How a model's run ended. */
export const LoopEnding = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('finished') }),
    z.object({
      kind: z.literal('asked'),
      question: z.string(),
      options: z.array(z.string()),
      topic: z.string().nullable(),
      reopens: z.object({ ruling: z.string(), because: z.string() }).nullable(),
    }),
    /** The model tried to use an effect that is neither granted nor denied. */
    z.object({ kind: z.literal('needs'), effect: z.enum(EFFECTS), host: z.string().nullable(), what: z.string() }),
    z.object({
      kind: z.literal('limit'),
      of: z.enum(['tokens', 'turns', 'time', 'context', 'output', 'effort', 'form', 'repeats']),
    }),
    z.object({ kind: z.literal('declined') }),
    /** The agent did not receive its whole brief. */
    z.object({ kind: z.literal('undelivered') }),
    z.object({ kind: z.literal('substituted') }),
    z.object({ kind: z.literal('refused-twice'), what: z.string() }),
    z.object({ kind: z.literal('fault'), fault: CallFault }),
    z.object({ kind: z.literal('stopped') }),
  ]),
);
export type LoopEnding = z.infer<typeof LoopEnding>;

/** One run of a check. `tree` is the git tree that was checked, or null without git. */
export const CheckReceipt = z.object({
  type: z.literal('check'),
  name: z.string(),
  on: CheckTarget,
  tree: z.string().nullable(),
  ...ProcessRun.shape,
  tests: TestResults.optional(),
  reusedFrom,
  /** Set if the check ran on a copy of the set-up of that time. */
  setupReusedFrom: z.number().optional(),
  /** Set if the result or set-up of that time was tried first, gave another result, and so does not count. */
  overrules: z.number().optional(),
});
export type CheckReceipt = z.infer<typeof CheckReceipt>;

/** One call to a model. `served` lists the model names in the reply, or is null if there was no reply. */
const CallReceipt = z.object({
  type: z.literal('call'),
  served: z.array(z.string()).nullable(),
  usage: Usage,
  basis: z.enum(BASES),
  replayed: z.boolean().optional(),
});

/** What Steward read from an agent's output, including the provider's usage figures for the account. */
const AgentReceipt = z.object({
  type: z.literal('agent'),
  name: z.enum(AGENTS),
  /** True if the witness saw the calls. Otherwise only the agent reported them. */
  witnessed: z.boolean(),
  lines: z.object({ read: z.number(), unknown: z.number(), torn: z.number() }),
  figures: z.array(Figure),
  /** The first hosts that it tried to reach without a grant of the network. */
  refusedHosts: z.array(z.string()).optional(),
});

/** One tool call. `target` is its path, URL or command. */
const ToolReceipt = z.object({
  type: z.literal('tool'),
  tool: z.string(),
  target: z.string(),
  result: z.enum(['ok', 'failed', 'refused', 'held']),
  /** The clause or ruling that allowed or refused the call. */
  clause: z.string().nullable(),
  note: z.string().nullable(),
  ran: ProcessRun.nullable(),
});

/** What Steward saw happen. A worker's command cannot write one. */
export const Receipt = z.lazy(() =>
  z.discriminatedUnion('type', [
    z.object({ type: z.literal('setup'), ...SetupRun.shape }),
    /** A command that revises a model's work keeps that model's `account`. */
    z.object({ type: z.literal('command'), ...ProcessRun.shape, account: WorkerAccount.optional() }),
    z.object({ type: z.literal('gate'), ...ProcessRun.shape }),
    CheckReceipt,
    /** How the work changed the files that its checks depend on. */
    z.object({
      type: z.literal('check-plan'),
      /** The tests and runner settings that the work changed. */
      tests: z.array(
        z.object({ path: z.string(), how: z.enum(['added', 'modified', 'deleted']), isSetting: z.boolean() }),
      ),
      /** True if the work changed nothing else. The run on the base then also counts as the run with the original tests. */
      isAllTests: z.boolean(),
      /** A sample of the changed lines in those files. */
      text: z.string(),
      /** The checks that name a test file which the work added. They could not pass on the base. */
      suppliedChecks: z.array(z.string()),
      /** Files that list changed dependencies which were not installed. */
      notInstalled: z.array(z.string()),
      staleLockfiles: z.array(z.string()),
    }),
    /**
     * Something that a worker cited to show that its item was already done. `note` says what was found there, or is
     * null if nothing was.
     */
    z.object({ type: z.literal('citation'), target: z.string(), note: z.string().nullable() }),
    z.object({
      type: z.literal('evidence'),
      path: z.string(),
      found: z.enum(['written', 'missing', 'unchanged', 'empty', 'not-a-file']),
      sha256: z.string().nullable(),
    }),
    CallReceipt,
    AgentReceipt,
    ToolReceipt,
    /** `paths` are the workspace's files that `text` names. */
    z.object({
      type: z.literal('loop'),
      ending: LoopEnding,
      text: z.string(),
      paths: z.array(z.string()),
      checkpoint: z.string().nullable(),
      account: WorkerAccount.optional(),
    }),
    /** The run of the reviewer. Its own receipts are kept apart, so that none is taken for the worker's. */
    z.object({
      type: z.literal('reviewer'),
      receipts: z.array(z.discriminatedUnion('type', [CallReceipt, AgentReceipt, ToolReceipt])),
      /** Why it gave no usable reply, as a clause. Null if it gave one. */
      failure: z.string().nullable(),
      /** Set if its provider was the cause. */
      fault: CallFault.nullable(),
    }),
    Review,
    ClaimsReceipt,
    RefutationsReceipt,
    /** Conversation turns that were archived. */
    Chapter.extend({ type: z.literal('chapter') }),
    /** The files in which the work added something that a ruling forbids. Null if the search timed out. */
    z.object({ type: z.literal('probe'), ruling: z.string(), found: z.array(z.string()).nullable() }),
    /** The files in which a revision has left conflict markers. */
    z.object({ type: z.literal('conflict-markers'), found: z.array(z.string()) }),
    /** Whether a job changed anything under its `writes`. */
    z.object({ type: z.literal('writes'), changed: z.boolean() }),
    /** The files that a command left in folders that are thrown away. */
    z.object({
      type: z.literal('left'),
      /** The first few, as the command would name them. Those in its home folder come first. */
      paths: z.array(z.string()),
      count: z.number(),
      bytes: z.number(),
      /** The entries for a job's `writes` that would keep such files, and for its `discards` that would ignore them. */
      writes: z.array(z.string()),
      discards: z.array(z.string()),
      /** The entries of `writes` that are files, but would be made as folders if they are missing. */
      toCreate: z.array(z.string()),
      /** Where Steward has kept them. `fault` says why it could not keep all. */
      kept: z.object({ folder: z.string(), count: z.number(), fault: z.string().nullable() }),
    }),
    /** The scan for secrets. It records the place and kind of each secret, never the secret itself. */
    z.object({
      type: z.literal('scan'),
      found: z.array(z.object({ where: z.string(), kind: z.string() })),
      /** The files in which a model replaced a secret with the mark that hid it. */
      overwritten: z.array(z.string()).optional(),
    }),
  ]),
);
export type Receipt = z.infer<typeof Receipt>;
export type ReceiptOf<Type extends Receipt['type']> = Extract<Receipt, { type: Type }>;

export function receiptsOf<Type extends Receipt['type']>(receipts: readonly Receipt[], type: Type): ReceiptOf<Type>[] {
  return receipts.filter((receipt): receipt is ReceiptOf<Type> => receipt.type === type);
}

/** The calls that a provider charges for. A replayed call keeps its usage only so that caps act as they did. */
export function paidCallsIn(receipts: readonly Receipt[]): ReceiptOf<'call'>[] {
  return receiptsOf(receipts, 'call').filter(({ replayed }) => !replayed);
}

/** A command's standard output, or a model's final message. */
export function deliverableIn(receipts: readonly Receipt[]): string | null {
  return receiptsOf(receipts, 'command')[0]?.stdout ?? receiptsOf(receipts, 'loop')[0]?.text ?? null;
}

/** The worker's own summary. Empty for a command's own work, and for a model that gave none. */
export function accountIn(receipts: readonly Receipt[]): WorkerAccount {
  return (receiptsOf(receipts, 'loop')[0] ?? receiptsOf(receipts, 'command')[0])?.account ?? NO_ACCOUNT;
}

export function sayCitations(receipts: readonly Receipt[]): string {
  return receiptsOf(receipts, 'citation')
    .map(({ target, note }) => `${target}: ${note ?? 'there is no such thing'}`)
    .join('\n');
}

/** The hosts that an agent was refused, and how to allow them. Null if there were none. */
export function sayRefusedHosts(receipts: readonly Receipt[]): string | null {
  const hosts = receiptsOf(receipts, 'agent').flatMap(({ refusedHosts = [] }) => refusedHosts);
  if (hosts.length === 0) return null;
  return `The sandbox refused it ${someOf(hosts, 3)}: to allow that, commission the work with --effect network`;
}

export const CheckResult = z.enum(['pass', 'fail', 'unavailable']);
export type CheckResult = z.infer<typeof CheckResult>;

/**
 * A check fails only if it ran to its end and exited with an error. A check that did not is no evidence for or against
 * the work.
 */
export function checkResult(ending: Ending): CheckResult {
  if (ending.kind !== 'exited' || ending.code === 126 || ending.code === 127) return 'unavailable';
  return ending.code === 0 ? 'pass' : 'fail';
}

/** Adds a failed process's hint to a clause about that process. */
export function withHint(clause: string, ran: ProcessRun | undefined): string {
  return ran?.hint ? `${clause}. ${ran.hint}` : clause;
}
