import { setTimeout as delay } from 'node:timers/promises';
import { MIN_OUTPUT_TOKENS } from '../core/records/context-limits.js';
import { NO_USAGE, worstUsage } from '../core/records/spend.js';
import { SECOND } from '../core/time/duration.js';
import type { Allowance } from './allowance.js';
import { isBusy } from './faults.js';
import type { Model, ModelFailure, ModelReply, ModelRequest } from './model.js';

const RETRY_DELAYS = [0.5, 2, 8, 20].map((seconds) => seconds * SECOND);
/**
 * A busy server gets every retry. An unreachable server, or a reply that breaks off and is still billed, gets only this
 * many tries.
 */
const TRIES_UNLESS_BUSY = 3;

/** Tokens that a provider adds: a preamble about tools, and markers around each turn. */
const PREAMBLE_TOKENS = 600;
const TOKENS_PER_TURN = 20;

type RequestInput = Omit<ModelRequest, 'maxOutput'>;

/**
 * An upper bound on a request's input tokens. Steward's prompts are plain English, but other text may cost one token
 * per byte.
 */
export function inputBound({ system, rules = '', tools, turns }: RequestInput): number {
  const promptCharacters = system.length + (tools.length > 0 ? JSON.stringify(tools).length + 3 * PREAMBLE_TOKENS : 0);
  return Math.ceil(promptCharacters / 3) + Buffer.byteLength(rules) + turnsBound(turns);
}

function turnsBound(turns: ModelRequest['turns']): number {
  return turns.reduce((sum, turn) => sum + Buffer.byteLength(JSON.stringify(turn)) + TOKENS_PER_TURN, 0);
}

/** Makes the calls of one conversation. A call is made only if its worst-case usage fits the remaining allowance. */
export class Meter {
  /** The conversation's true size in tokens, when it was last measured. */
  private lastMeasured: { turns: number; tokens: number } | null = null;

  constructor(
    private readonly model: Model,
    readonly allowance: Allowance,
  ) {}

  /** Discards the measured size. Call this when earlier turns have changed. */
  forget(): void {
    this.lastMeasured = null;
  }

  /** Returns null if the call does not fit the allowance. Retries after a temporary fault. */
  async call(request: ModelRequest, signal: AbortSignal): Promise<ModelReply | ModelFailure | null> {
    for (let tries = 0; ; tries += 1) {
      const result = await this.callOnce(request, signal);
      const wait = RETRY_DELAYS[tries];
      if (result?.kind !== 'fault' || result.fault.class !== 'passing' || wait === undefined) return result;
      if (tries + 1 >= TRIES_UNLESS_BUSY && !isBusy(result.fault.message)) return result;
      const hasWaited = await delay(result.fault.retryAfterMs ?? wait, true, { signal }).catch(() => false);
      if (!hasWaited) return result;
    }
  }

  private async callOnce(request: ModelRequest, signal: AbortSignal): Promise<ModelReply | ModelFailure | null> {
    const { allowance } = this;
    const measured = this.lastMeasured;
    const input = measured ? measured.tokens + turnsBound(request.turns.slice(measured.turns)) : inputBound(request);
    const maxOutput = Math.min(request.maxOutput, allowance.outputRoom(input));
    if (maxOutput < Math.min(request.maxOutput, MIN_OUTPUT_TOKENS)) return null;

    const result = await this.model({ ...request, maxOutput }, signal);
    const worstCase = worstUsage(input, maxOutput, allowance.price);
    const label = result.replayed && { replayed: true };
    if (result.kind === 'fault') {
      const known = result.begun ? result.usage : NO_USAGE;
      allowance.charge({ served: null, usage: known ?? worstCase, basis: known ? 'measured' : 'cut-off', ...label });
      return result;
    }
    const { usage, served } = result;
    allowance.charge({
      served: [...new Set(served)],
      usage: usage ?? worstCase,
      basis: usage ? 'measured' : 'unreported',
      ...label,
    });
    if (usage) {
      const tokens = usage.input + usage.cacheRead + usage.cacheWrite + usage.output + TOKENS_PER_TURN;
      this.lastMeasured = { turns: request.turns.length + 1, tokens };
    }
    return result;
  }
}
