import { messageOf } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import type { WorkerAccount } from '../../../core/records/account.js';
import type { Assignment } from '../../../core/records/order.js';
import { isModel } from '../../../core/records/provenance.js';
import type { LoopEnding, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { receiptsOf, succeeded } from '../../../core/records/receipt.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { clip } from '../../../core/text/text.js';
import { listOf } from '../../../core/text/words.js';
import type { Meter } from '../../../models/meter.js';
import type { ModelRequest } from '../../../models/model.js';
import {
  callsOf,
  inputOf,
  type ModelReply,
  type ToolCall,
  type ToolResult,
  textOf,
  tryParseJson,
} from '../../../models/model.js';
import { untrusted } from '../../../models/prompt.js';
import type { Archive } from '../archive.js';
import type { Exchange } from './conversation.js';
import { Conversation } from './conversation.js';
import { NeedsApproval } from './permission-check.js';
import type { WorkSoFar } from './prompts.js';
import { Refused, type ToolOutput } from './tool.js';
import type { Toolbox } from './toolbox.js';

export const MAX_TURNS = 1000;
const MAX_CALLS_PER_TURN = 20;
/** A model that makes the same failing calls for this many turns is stuck, and would only spend the rest of its cap. */
const MAX_REPEATS = 10;
/** A tool result may always have this many bytes, even when its turn is full. */
const MIN_RESULT_BYTES = 600;
const LOW_ALLOWANCE_WARNING =
  '\n\nFrom Steward: little of your allowance is left. Finish now if you can, and otherwise save a checkpoint.';

export interface LoopResult {
  ending: LoopEnding;
  text: string;
  account?: WorkerAccount | undefined;
}

/** The prompts for a model. `firstTurn` is called again at each compaction, with the progress so far. */
export interface Prompts {
  system: string;
  rules: string;
  /** Sent after the first reply that uses no tool. */
  reminder: string;
  firstTurn(progress: WorkSoFar): string;
}

/** Runs a model on the work: calls the model, runs the tools that it asks for, and records a receipt for each. */
export class ToolLoop {
  checkpoint: string | null = null;
  private readonly conversation: Conversation;
  private readonly request: Omit<ModelRequest, 'turns' | 'maxOutput'>;
  private readonly refusals = new Set<string>();
  private readonly timeout = new AbortController();
  private readonly signal: AbortSignal;
  private truncatedReplies = 0;
  private lastCalls = '';
  /** For how many turns in a row `lastCalls` have all failed. */
  private failedRepeats = 0;
  private warned = false;
  private reminded = false;
  /** The reply that triggered the reminder. It may be the report, so it is kept until the model continues working. */
  private replyBeforeReminder: string | null = null;

  constructor(
    private readonly assignment: Assignment,
    private readonly prompts: Prompts,
    private readonly meter: Meter,
    private readonly toolbox: Toolbox,
    private readonly archive: Archive,
    private readonly redactor: Redactor,
    private readonly receipts: Receipt[],
    private readonly stopSignal: AbortSignal,
  ) {
    this.signal = AbortSignal.any([stopSignal, this.timeout.signal]);
    const tools = toolbox.offered.map(({ name, description, parameters }) => ({ name, description, parameters }));
    this.request = { model: assignment.model, system: prompts.system, rules: prompts.rules, tools };
    const fixedBytes = Buffer.byteLength(JSON.stringify(this.request));
    this.conversation = new Conversation(
      prompts.firstTurn(assignment),
      assignment.window,
      fixedBytes,
      assignment.endpoint.maxOutput,
    );
  }

  async run(timeoutMs: number): Promise<LoopResult> {
    const timer = setTimeout(() => this.timeout.abort(), timeoutMs);
    let loopResult = await this.runTurns().finally(() => clearTimeout(timer));
    // If a limit was reached after the reminder, the reply before the reminder counts as the finished report.
    if (this.replyBeforeReminder && loopResult.ending.kind === 'limit')
      loopResult = finishedWith(this.replyBeforeReminder);
    // A failure to archive the last chapter must not lose the work.
    await this.conversation.archiveIn(this.archive).catch(() => {});
    const hasTimedOut = loopResult.ending.kind === 'stopped' && !this.stopSignal.aborted;
    return hasTimedOut ? endedWith({ kind: 'limit', of: 'time' }) : loopResult;
  }

  private async runTurns(): Promise<LoopResult> {
    const { assignment, conversation, signal } = this;
    for (let turn = 1; turn <= MAX_TURNS && !signal.aborted; turn += 1) {
      if (conversation.needsCompaction) await this.compact();
      if (!conversation.fits) return endedWith({ kind: 'limit', of: 'context' });
      const { turns, room } = conversation;
      const reply = await this.meter.call({ ...this.request, turns, maxOutput: room.output }, signal);
      if (signal.aborted) break;
      if (reply === null) return endedWith({ kind: 'limit', of: 'tokens' });
      const isTooLong = reply.kind === 'fault' ? reply.fault.class === 'too-long' : reply.stop === 'context';
      if (isTooLong) {
        if (conversation.shrink()) continue;
        return endedWith({ kind: 'limit', of: 'context' });
      }
      if (reply.kind === 'fault') return endedWith({ kind: 'fault', fault: reply.fault });
      if (assignment.isRerun && reply.served.some((served) => !isModel(assignment, served)))
        return endedWith({ kind: 'substituted' });
      if (reply.usage) conversation.measure(reply.usage);
      const isNearLimit = turn >= MAX_TURNS - 3 || this.meter.allowance.share() >= 0.7;
      const loopResult = await this.handleReply(reply, isNearLimit);
      if (loopResult) return loopResult;
    }
    return endedWith(signal.aborted ? { kind: 'stopped' } : { kind: 'limit', of: 'turns' });
  }

  /** Archives the conversation as a chapter and restarts it. This makes no model call. */
  private async compact(): Promise<void> {
    const { checkpoint, chapters, failure } = this.assignment;
    await this.conversation.archiveIn(this.archive);
    const isSuperseded = receiptsOf(this.receipts, 'tool').some(({ ran }) => ran && ran.run === failure?.printed?.run);
    this.conversation.restart(
      this.prompts.firstTurn({
        checkpoint: this.checkpoint ?? checkpoint,
        chapters: [...chapters, ...this.archive.chapters],
        failure: failure && isSuperseded ? { ...failure, printed: null } : failure,
      }),
    );
    this.meter.forget();
  }

  private async handleReply({ parts, stop }: ModelReply, isNearLimit: boolean): Promise<LoopResult | null> {
    const { conversation } = this;
    if (stop === 'refusal') return endedWith({ kind: 'declined' });
    if (stop === 'length') {
      // A truncated reply is dropped, because it may hold an incomplete edit or report.
      this.truncatedReplies += 1;
      if (this.truncatedReplies > 2)
        return endedWith({ kind: 'limit', of: this.meter.allowance.share() >= 0.7 ? 'tokens' : 'output' });
      conversation.add({
        parts: [{ type: 'text', text: '[This reply was too long, and was dropped.]' }],
        results: [],
        remark: 'Nothing in that reply was carried out. Take smaller steps.',
      });
      return null;
    }

    const calls = callsOf(parts);
    const results: Exchange['results'] = [];
    if (calls.length === 0 && stop === 'end') return this.handleTextReply(parts);
    conversation.add({ parts, results });
    if (calls.some(({ name }) => name !== 'finish')) this.replyBeforeReminder = null;
    for (const call of calls) {
      if (this.signal.aborted) return null;
      const { output, receipt } = await this.callTool(call, results);
      const { tool, target, result, ran } = receipt;
      this.receipts.push(receipt);
      this.checkpoint = output.checkpoint ?? this.checkpoint;
      if (output.account) {
        const report = output.text.trim() ? output.text : (this.replyBeforeReminder ?? '');
        return { ...finishedWith(report), account: output.account };
      }
      if (output.ending) return { ending: output.ending, text: output.text };
      const isError = result !== 'ok';
      const step = { tool, target, failed: isError || (ran !== null && !succeeded(ran.ending)) };
      results.push({ ...step, id: call.id, text: output.text, isError });
    }
    const last = results.at(-1);
    if (!last) return null;
    if (this.isStuck(calls, results)) return endedWith({ kind: 'limit', of: 'repeats' });
    if (isNearLimit && !this.warned) last.text += LOW_ALLOWANCE_WARNING;
    this.warned ||= isNearLimit;
    return null;
  }

  private isStuck(calls: readonly ToolCall[], results: readonly ToolResult[]): boolean {
    const made = JSON.stringify(calls.map(({ name, input }) => [name, input]));
    if (made !== this.lastCalls) this.failedRepeats = 0;
    this.lastCalls = made;
    this.failedRepeats = results.every(({ isError }) => isError) ? this.failedRepeats + 1 : 0;
    return this.failedRepeats >= MAX_REPEATS;
  }

  /**
   * Handles a reply with no tool call. A reply such as "Now let me run the tests" does not end the work, so the model
   * is reminded once. The second such reply ends it.
   */
  private handleTextReply(parts: ModelReply['parts']): LoopResult | null {
    const replyText = textOf(parts);
    if (this.reminded) {
      this.conversation.add({ parts, results: [] });
      return finishedWith([...new Set([this.replyBeforeReminder, replyText])].filter(Boolean).join('\n\n'));
    }
    this.reminded = true;
    this.replyBeforeReminder = replyText;
    // An API refuses a turn that is empty.
    this.conversation.add({
      parts: replyText.trim() ? parts : [{ type: 'text', text: '[No reply.]' }],
      results: [],
      remark: this.prompts.reminder,
    });
    return null;
  }

  private async callTool(
    call: ToolCall,
    earlier: readonly ToolResult[],
  ): Promise<{ output: ToolOutput; receipt: ReceiptOf<'tool'> }> {
    // Some models send null for an argument that they mean to omit.
    const input = Object.fromEntries(Object.entries(inputOf(call)).filter(([, value]) => value !== null));
    const mainArgument =
      input.url ?? input.command ?? input.pattern ?? input.path ?? input.question ?? input.query ?? input.id ?? '';
    const target = clip(String(mainArgument), 2000);
    const permission = this.toolbox.newPermissionCheck();
    const withReceipt = (result: ReceiptOf<'tool'>['result'], output: ToolOutput) => {
      const fields = { tool: clip(call.name, 64), target: output.target ?? target, clause: permission.clause };
      return {
        output,
        receipt: { type: 'tool', ...fields, result, note: output.note ?? null, ran: output.ran ?? null } as const,
      };
    };
    const { room } = this.conversation;
    const usedBytes = earlier.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
    const maxBytes = Math.max(MIN_RESULT_BYTES, Math.min(room.result, room.turn - usedBytes));
    try {
      const output = await this.toolFor(call, earlier).use(input, {
        signal: this.signal,
        maxBytes,
        redactor: this.redactor,
        formatUntrusted: async (source, text, kind) =>
          Buffer.byteLength(text) <= maxBytes
            ? untrusted(source, text)
            : this.archive.artifact(`${call.name} ${target}`, text, maxBytes / 3, kind),
        requireEffect: (effect, host) => permission.requireEffect(effect, host),
      });
      return withReceipt('ok', output);
    } catch (error) {
      const cause = clip(messageOf(error), 1000);
      if (error instanceof NeedsApproval) {
        const { effect, host } = error.act;
        return withReceipt('held', {
          text: '',
          note: cause,
          ending: { kind: 'needs', effect, host, what: `${call.name} ${target}` },
        });
      }
      if (!(error instanceof Refused)) return withReceipt('failed', { text: `Failed: ${cause}`, note: cause });
      permission.clause ??= error.ruling;
      const what = `${call.name} ${clip(target, 100)}`;
      // Requests that a clause denies count as the same request, even if their targets differ.
      const refusal = permission.clause === null ? what + cause : cause;
      const isRepeat = this.refusals.has(refusal);
      this.refusals.add(refusal);
      const ending: LoopEnding = { kind: 'refused-twice', what: `${what} (${cause})` };
      return withReceipt(
        'refused',
        isRepeat ? { text: '', note: cause, ending } : { text: `Refused: ${cause}.`, note: cause },
      );
    }
  }

  private toolFor({ name, input }: ToolCall, earlier: readonly ToolResult[]): Toolbox['offered'][number] {
    const { offered, withheld } = this.toolbox;
    const tool = offered.find((candidate) => candidate.name === name);
    if (withheld.has(name)) throw new Refused(withheld.get(name));
    if (!tool) throw new Error(`there is no such tool. You have ${listOf(offered.map((candidate) => candidate.name))}`);
    if (input.trim() !== '' && tryParseJson(input) === undefined)
      throw new Error(
        `its arguments are not valid JSON, so nothing was done. Call ${name} again, with quotes and line breaks escaped`,
      );
    if (earlier.length >= MAX_CALLS_PER_TURN) throw new Error(`only ${MAX_CALLS_PER_TURN} tools are used in one turn`);
    if (name === 'finish' && earlier.some(({ isError }) => isError))
      throw new Error('something earlier in this turn failed. See to that first');
    return tool;
  }
}

function endedWith(ending: LoopEnding): LoopResult {
  return { ending, text: '' };
}

function finishedWith(report: string): LoopResult {
  return { ending: { kind: 'finished' }, text: clip(report, LIMITS.noteBytes) };
}
