import { messageOf } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import type { WorkerAccount } from '../../../core/records/account.js';
import type { Assignment } from '../../../core/records/order.js';
import { isModel } from '../../../core/records/provenance.js';
import type { LoopEnding, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { receiptsOf, succeeded } from '../../../core/records/receipt.js';
import { clip } from '../../../core/text/text.js';
import { listOf } from '../../../core/text/words.js';
import type { Meter } from '../../../models/meter.js';
import type { ModelRequest } from '../../../models/model.js';
import { callsOf, inputOf, type ModelReply, type ToolCall, type ToolResult, textOf } from '../../../models/model.js';
import { untrusted } from '../../../models/prompt.js';
import type { Archive } from '../archive.js';
import { withoutSecrets } from '../blot.js';
import type { WorkSoFar } from './contract.js';
import type { Exchange } from './conversation.js';
import { Conversation } from './conversation.js';
import { Unasked } from './permit.js';
import { Refused, type Used } from './tool.js';
import type { Toolbox } from './toolbox.js';

export const MOST_TURNS = 1000;
const MOST_CALLS_A_TURN = 20;
/** However full its turn is, a result may have this many bytes. */
const LEAST_RESULT = 600;
const NEARLY_OUT =
  '\n\nFrom Steward: little of your allowance is left. Finish now if you can, and otherwise save a checkpoint.';
const REMINDER =
  'From Steward: that reply used no tool, and nobody will answer it. If there is more to do, go on. If you have finished, call finish with an outcome. To hand in that reply as your report, leave the report empty.';

export interface Concluded {
  ending: LoopEnding;
  text: string;
  account?: WorkerAccount | undefined;
}

/** What a model is told. `head` is its first turn, and is made again at each cut from how the work then stands. */
export interface Telling {
  system: string;
  law: string;
  head(standing: WorkSoFar): string;
}

/** A model's turn at the work: it calls, uses the tools that the model asks for, and leaves a receipt for each. */
export class ToolLoop {
  checkpoint: string | null = null;
  private readonly conversation: Conversation;
  private readonly request: Omit<ModelRequest, 'turns' | 'maxOutput'>;
  private readonly refusals = new Set<string>();
  private cutShort = 0;
  private warned = false;
  private reminded = false;
  /** The reply that got the reminder, until the model goes on working. It may be the report. */
  private lastWords: string | null = null;

  constructor(
    private readonly assignment: Assignment,
    private readonly telling: Telling,
    private readonly meter: Meter,
    private readonly toolbox: Toolbox,
    private readonly archive: Archive,
    private readonly keys: readonly string[],
    private readonly receipts: Receipt[],
    private readonly signal: AbortSignal,
  ) {
    const tools = toolbox.offered.map(({ name, description, parameters }) => ({ name, description, parameters }));
    this.request = { model: assignment.model, system: telling.system, law: telling.law, tools };
    const fixed = Buffer.byteLength(JSON.stringify(this.request));
    this.conversation = new Conversation(telling.head(assignment), assignment.window, fixed);
  }

  async run(): Promise<Concluded> {
    let concluded = await this.converse();
    // The reminder must not cost a model the work that it had already finished.
    if (this.lastWords && concluded.ending.kind === 'limit') concluded = finishedWith(this.lastWords);
    // The work is worth more than its last chapter.
    await this.conversation.archiveIn(this.archive).catch(() => {});
    return concluded;
  }

  private async converse(): Promise<Concluded> {
    const { conversation, signal } = this;
    const { model, isRerun } = this.assignment;
    for (let turn = 1; turn <= MOST_TURNS && !signal.aborted; turn += 1) {
      if (conversation.needsCut) await this.cut();
      if (!conversation.fits) return without({ kind: 'limit', of: 'context' });
      const { turns, room } = conversation;
      const reply = await this.meter.call({ ...this.request, turns, maxOutput: room.output }, signal);
      if (signal.aborted) break;
      if (reply === null) return without({ kind: 'limit', of: 'tokens' });
      if (reply.kind === 'fault' ? reply.fault.class === 'too-long' : reply.stop === 'context') {
        if (conversation.shrink()) continue;
        return without({ kind: 'limit', of: 'context' });
      }
      if (reply.kind === 'fault') return without({ kind: 'fault', fault: reply.fault });
      if (isRerun && reply.served.some((served) => !isModel(model, served))) return without({ kind: 'substituted' });
      if (reply.usage) conversation.measure(reply.usage);
      const concluded = await this.answer(reply, turn >= MOST_TURNS - 3 || this.meter.allowance.share() >= 0.7);
      if (concluded) return concluded;
    }
    return without(signal.aborted ? { kind: 'stopped' } : { kind: 'limit', of: 'turns' });
  }

  /** Ends a chapter. It takes no model call. */
  private async cut(): Promise<void> {
    const { checkpoint, chapters, failure } = this.assignment;
    await this.conversation.archiveIn(this.archive);
    const isSuperseded = receiptsOf(this.receipts, 'tool').some(({ ran }) => ran && ran.run === failure?.printed?.run);
    this.conversation.restart(
      this.telling.head({
        checkpoint: this.checkpoint ?? checkpoint,
        chapters: [...chapters, ...this.archive.chapters],
        failure: failure && isSuperseded ? { ...failure, printed: null } : failure,
      }),
    );
    this.meter.forget();
  }

  private async answer({ parts, stop }: ModelReply, nearlyOut: boolean): Promise<Concluded | null> {
    const { conversation } = this;
    if (stop === 'refusal') return without({ kind: 'declined' });
    if (stop === 'length') {
      // Half an edit must not be made, and half a report is not one.
      if (++this.cutShort > 2)
        return without({ kind: 'limit', of: this.meter.allowance.share() >= 0.7 ? 'tokens' : 'output' });
      conversation.add({
        parts: [{ type: 'text', text: '[This reply was too long, and was dropped.]' }],
        results: [],
        remark: 'Nothing in that reply was carried out. Take smaller steps.',
      });
      return null;
    }

    const [calls, results]: [ToolCall[], Exchange['results']] = [callsOf(parts), []];
    if (calls.length === 0 && stop === 'end') return this.answerWords(parts);
    conversation.add({ parts, results });
    if (calls.some(({ name }) => name !== 'finish')) this.lastWords = null;
    for (const call of calls) {
      if (this.signal.aborted) return null;
      const { used, receipt } = await this.use(call, results);
      const { tool, target, result, ran } = receipt;
      this.receipts.push(receipt);
      this.checkpoint = used.checkpoint ?? this.checkpoint;
      if (used.account)
        return { ...finishedWith(used.text.trim() ? used.text : (this.lastWords ?? '')), account: used.account };
      if (used.ending) return { ending: used.ending, text: used.text };
      const isError = result !== 'ok';
      const step = { tool, target, failed: isError || (ran !== null && !succeeded(ran.ending)) };
      results.push({ ...step, id: call.id, text: withoutSecrets(this.keys, used.text), isError });
    }
    const last = results.at(-1);
    if (!last) return null;
    if (nearlyOut && !this.warned) last.text += NEARLY_OUT;
    this.warned ||= nearlyOut;
    return null;
  }

  /** "Now let me run the tests" is not the end of the work. The model is reminded once, and the next time it is the end. */
  private answerWords(parts: ModelReply['parts']): Concluded | null {
    const words = textOf(parts);
    if (this.reminded) {
      this.conversation.add({ parts, results: [] });
      return finishedWith([...new Set([this.lastWords, words])].filter(Boolean).join('\n\n'));
    }
    this.reminded = true;
    this.lastWords = words;
    // An API refuses a turn that is empty.
    this.conversation.add({
      parts: words.trim() ? parts : [{ type: 'text', text: '[No reply.]' }],
      results: [],
      remark: REMINDER,
    });
    return null;
  }

  private async use(
    call: ToolCall,
    earlier: readonly ToolResult[],
  ): Promise<{ used: Used; receipt: ReceiptOf<'tool'> }> {
    // Some models write null for what they mean to leave out.
    const input = Object.fromEntries(Object.entries(inputOf(call)).filter(([, value]) => value !== null));
    const target = clip(
      String(
        input.url ?? input.command ?? input.pattern ?? input.path ?? input.question ?? input.query ?? input.id ?? '',
      ),
      2000,
    );
    const permit = this.toolbox.permit();
    const note = (result: ReceiptOf<'tool'>['result'], used: Used) => {
      const about = { tool: clip(call.name, 64), target: used.target ?? target, clause: permit.clause };
      return {
        used,
        receipt: { type: 'tool', ...about, result, note: used.note ?? null, ran: used.ran ?? null } as const,
      };
    };
    const { room } = this.conversation;
    const taken = earlier.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
    const bytes = Math.max(LEAST_RESULT, Math.min(room.result, room.turn - taken));
    try {
      return note(
        'ok',
        await this.toolFor(call, earlier).use(input, {
          signal: this.signal,
          bytes,
          show: async (source, text) =>
            Buffer.byteLength(text) <= bytes
              ? untrusted(source, text)
              : this.archive.artifact(`${call.name} ${target}`, text, bytes / 3),
          needs: (effect, host) => permit.needs(effect, host),
        }),
      );
    } catch (error) {
      const cause = clip(messageOf(error), 1000);
      if (error instanceof Unasked) {
        const { effect, host } = error.act;
        return note('held', {
          text: '',
          note: cause,
          ending: { kind: 'needs', effect, host, what: `${call.name} ${target}` },
        });
      }
      if (!(error instanceof Refused)) return note('failed', { text: `Failed: ${cause}`, note: cause });
      permit.clause ??= error.ruling;
      const what = `${call.name} ${clip(target, 100)}`;
      // What a clause denies is the same request, however its target is varied.
      const refusal = permit.clause === null ? what + cause : cause;
      const again = this.refusals.has(refusal);
      this.refusals.add(refusal);
      const ending: LoopEnding = { kind: 'refused-twice', what: `${what} (${cause})` };
      return note('refused', again ? { text: '', note: cause, ending } : { text: `Refused: ${cause}.`, note: cause });
    }
  }

  private toolFor({ name }: ToolCall, earlier: readonly ToolResult[]): Toolbox['offered'][number] {
    const { offered, withheld } = this.toolbox;
    const tool = offered.find((known) => known.name === name);
    if (withheld.has(name)) throw new Refused(withheld.get(name));
    if (!tool) throw new Error(`there is no such tool. You have ${listOf(offered.map((known) => known.name))}`);
    if (earlier.length >= MOST_CALLS_A_TURN) throw new Error(`only ${MOST_CALLS_A_TURN} tools are used in one turn`);
    if (name === 'finish' && earlier.some(({ isError }) => isError))
      throw new Error('something earlier in this turn failed. See to that first');
    return tool;
  }
}

function without(ending: LoopEnding): Concluded {
  return { ending, text: '' };
}

function finishedWith(report: string): Concluded {
  return { ending: { kind: 'finished' }, text: clip(report, LIMITS.noteBytes) };
}
