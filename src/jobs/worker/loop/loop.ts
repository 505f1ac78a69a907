import { messageOf } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import type { Assignment } from '../../../core/records/order.js';
import { isModel } from '../../../core/records/provenance.js';
import type { LoopEnding, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { clip } from '../../../core/text.js';
import { listOf } from '../../../core/words.js';
import type { Meter } from '../../../models/meter.js';
import {
  callsOf,
  inputOf,
  type ModelReply,
  type ToolCall,
  type ToolResult,
  type Turn,
  textOf,
} from '../../../models/model.js';
import { withoutSecrets } from '../blot.js';
import { Unasked } from './permit.js';
import { Refused, type Used } from './tool.js';
import type { Toolbox } from './toolbox.js';

export const MOST_TURNS = 100;
const MOST_CALLS_A_TURN = 20;
const MAX_OUTPUT = 16_000;
const NEARLY_OUT =
  '\n\nFrom Steward: little of your allowance is left. Finish now if you can, and otherwise save a checkpoint.';

export interface Concluded {
  ending: LoopEnding;
  text: string;
}

/** A model's turn at the work: it calls, uses the tools that the model asks for, and leaves a receipt for each. */
export class ToolLoop {
  checkpoint: string | null = null;
  private readonly turns: Turn[] = [];
  private readonly refusals = new Set<string>();
  private cutShort = 0;
  private warned = false;

  constructor(
    private readonly meter: Meter,
    private readonly toolbox: Toolbox,
    private readonly keys: readonly string[],
    private readonly receipts: Receipt[],
    private readonly signal: AbortSignal,
  ) {}

  async run({ model, isRerun }: Assignment, system: string, law: string, brief: string): Promise<Concluded> {
    const { turns, signal } = this;
    const tools = this.toolbox.offered.map(({ name, description, parameters }) => ({ name, description, parameters }));
    turns.push({ role: 'user', text: brief });
    for (let turn = 1; turn <= MOST_TURNS && !signal.aborted; turn += 1) {
      const reply = await this.meter.call({ model, system, law, tools, turns, maxOutput: MAX_OUTPUT }, signal);
      if (signal.aborted) break;
      if (reply === null) return without({ kind: 'limit', of: 'tokens' });
      if (reply.kind === 'fault') {
        return without(
          reply.fault.class === 'too-long' ? { kind: 'limit', of: 'context' } : { kind: 'fault', fault: reply.fault },
        );
      }
      if (isRerun && reply.served.some((served) => !isModel(model, served))) return without({ kind: 'substituted' });
      const concluded = await this.answer(reply, turn >= MOST_TURNS - 3 || this.meter.allowance.share() >= 0.7);
      if (concluded) return concluded;
    }
    return without(signal.aborted ? { kind: 'stopped' } : { kind: 'limit', of: 'turns' });
  }

  private async answer({ parts, stop }: ModelReply, nearlyOut: boolean): Promise<Concluded | null> {
    if (stop === 'refusal') return without({ kind: 'declined' });
    if (stop === 'context') return without({ kind: 'limit', of: 'context' });
    if (stop === 'length') {
      // Half an edit must not be made, and half a report is not one.
      if (++this.cutShort > 2)
        return without({ kind: 'limit', of: this.meter.allowance.share() >= 0.7 ? 'tokens' : 'output' });
      this.turns.push(
        { role: 'model', parts: [{ type: 'text', text: '[This reply was too long, and was dropped.]' }] },
        { role: 'user', text: 'Nothing in that reply was carried out. Take smaller steps.' },
      );
      return null;
    }
    const calls = callsOf(parts);
    if (calls.length === 0 && stop === 'end')
      return { ending: { kind: 'finished' }, text: clip(textOf(parts), LIMITS.noteBytes) };
    this.turns.push({ role: 'model', parts });

    const results: ToolResult[] = [];
    for (const call of calls) {
      if (this.signal.aborted) return null;
      const { used, result } = await this.use(call, results);
      this.checkpoint = used.checkpoint ?? this.checkpoint;
      if (used.ending) return { ending: used.ending, text: used.text };
      results.push({ id: call.id, text: withoutSecrets(this.keys, used.text), failed: result !== 'ok' });
    }
    const last = results.at(-1);
    if (!last) return null;
    if (nearlyOut && !this.warned) last.text += NEARLY_OUT;
    this.warned ||= nearlyOut;
    this.turns.push({ role: 'tools', results });
    return null;
  }

  private async use(
    call: ToolCall,
    earlier: readonly ToolResult[],
  ): Promise<{ used: Used; result: ReceiptOf<'tool'>['result'] }> {
    // Some models write null for what they mean to leave out.
    const input = Object.fromEntries(Object.entries(inputOf(call)).filter(([, value]) => value !== null));
    const target = clip(
      String(input.url ?? input.command ?? input.pattern ?? input.path ?? input.question ?? ''),
      2000,
    );
    const permit = this.toolbox.permit();
    const note = (result: ReceiptOf<'tool'>['result'], used: Used) => {
      const about = { tool: clip(call.name, 64), target: used.target ?? target, clause: permit.clause };
      this.receipts.push({ type: 'tool', ...about, result, note: used.note ?? null, ran: used.ran ?? null });
      return { used, result };
    };
    try {
      return note(
        'ok',
        await this.toolFor(call, earlier).use(input, {
          signal: this.signal,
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
    if (name === 'finish' && earlier.some(({ failed }) => failed))
      throw new Error('something earlier in this turn failed. See to that first');
    return tool;
  }
}

function without(ending: LoopEnding): Concluded {
  return { ending, text: '' };
}
