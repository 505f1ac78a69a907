import { setTimeout as delay } from 'node:timers/promises';
import { NO_USAGE, worstUsage } from '../core/records/spend.js';
import { SECOND } from '../core/time/duration.js';
import type { Allowance } from './allowance.js';
import { isBusy } from './faults.js';
import type { Model, ModelFailure, ModelReply, ModelRequest } from './model.js';

/** A reply that had to be shorter than this would be of no use. */
export const LEAST_OUTPUT = 1000;
const WAITS = [0.5, 2, 8, 20].map((seconds) => seconds * SECOND);
/** A server that is not there, or a reply that breaks off and is paid for, gets fewer tries than one that says it is busy. */
const TRIES_UNLESS_BUSY = 3;

/** What a provider adds of its own: a preamble about tools, and the marks around each turn. */
const PREAMBLE = 600;
const PER_TURN = 20;

type Asked = Omit<ModelRequest, 'maxOutput'>;

/** The most tokens that a request's input could come to. Steward's own prose is plain English; other text may be a token a byte. */
export function inputBound({ system, law = '', tools, turns }: Asked): number {
  const own = system.length + (tools.length > 0 ? JSON.stringify(tools).length + 3 * PREAMBLE : 0);
  return Math.ceil(own / 3) + Buffer.byteLength(law) + turnsBound(turns);
}

function turnsBound(turns: ModelRequest['turns']): number {
  return turns.reduce((sum, turn) => sum + Buffer.byteLength(JSON.stringify(turn)) + PER_TURN, 0);
}

/** Makes the calls of one conversation, each only if the most that it could use fits what is left of the allowance. */
export class Meter {
  /** The conversation's true size in tokens, when it was last measured. */
  private known: { turns: number; tokens: number } | null = null;

  constructor(
    private readonly model: Model,
    readonly allowance: Allowance,
  ) {}

  /** Call it when earlier turns have changed. */
  forget(): void {
    this.known = null;
  }

  /** Null if there is no room for it. A fault that may pass is tried again. */
  async call(request: ModelRequest, signal: AbortSignal): Promise<ModelReply | ModelFailure | null> {
    for (let tries = 0; ; tries += 1) {
      const result = await this.once(request, signal);
      const wait = WAITS[tries];
      if (result?.kind !== 'fault' || result.fault.class !== 'passing' || wait === undefined) return result;
      if (tries + 1 >= TRIES_UNLESS_BUSY && !isBusy(result.fault.message)) return result;
      if (!(await delay(result.fault.retryAfterMs ?? wait, true, { signal }).catch(() => false))) return result;
    }
  }

  private async once(request: ModelRequest, signal: AbortSignal): Promise<ModelReply | ModelFailure | null> {
    const { known, allowance } = this;
    const input = known ? known.tokens + turnsBound(request.turns.slice(known.turns)) : inputBound(request);
    const maxOutput = Math.min(request.maxOutput, allowance.outputRoom(input));
    if (maxOutput < Math.min(request.maxOutput, LEAST_OUTPUT)) return null;

    const result = await this.model({ ...request, maxOutput }, signal);
    const worst = worstUsage(input, maxOutput, allowance.price);
    if (result.kind === 'fault') {
      allowance.charge({
        served: null,
        usage: result.begun ? worst : NO_USAGE,
        basis: result.begun ? 'cut-off' : 'measured',
      });
      return result;
    }
    const { usage, served } = result;
    allowance.charge({ served: [...new Set(served)], usage: usage ?? worst, basis: usage ? 'measured' : 'unreported' });
    if (usage) {
      const tokens = usage.input + usage.cacheRead + usage.cacheWrite + usage.output + PER_TURN;
      this.known = { turns: request.turns.length + 1, tokens };
    }
    return result;
  }
}
