import type { ContextLimits } from '../../../core/records/context-limits.js';
import { BYTES_PER_TOKEN, contextLimitsOf, MIN_WINDOW } from '../../../core/records/context-limits.js';
import type { Usage } from '../../../core/records/spend.js';
import { withoutSignedThinking } from '../../../models/chat-reasoning.js';
import type { Part, ToolResult, Turn } from '../../../models/model.js';
import { callsOf, textOf } from '../../../models/model.js';
import type { Archive, Step } from '../archive.js';

/** One model reply and the response to it. The two are always kept or dropped together. */
export interface Exchange {
  parts: Part[];
  results: (ToolResult & Step)[];
  /** A message from Steward, sent when there are no tool results. */
  remark?: string;
}

const SUPERSEDED = 'This failed, and has been tried again since. Its output is in the chapters.';
const OVERSIZED_TURN_STUB: Exchange = {
  parts: [{ type: 'text', text: '[This turn was too large to keep here.]' }],
  results: [],
  remark:
    'That turn was carried out. It and its results end the last chapter, where "open" can find a line. Ask for less at a time, and keep your checkpoint short.',
};
const MAX_SUPERSEDED_LENGTH = 200;
/** The bytes that an API adds around each tool call and its result. */
const CALL_OVERHEAD_BYTES = 100;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/**
 * The turns of a request: the first turn, and the exchanges after it. Between compactions it only grows at the end, so
 * that the provider's cache stays valid.
 */
export class Conversation {
  room: ContextLimits;
  private exchanges: Exchange[] = [];
  /** How many of `exchanges` are already in a chapter. */
  private alreadyArchived = 0;
  /** How many exchanges all the chapters hold. */
  private totalArchived = 0;
  /** An estimate. It rises if the provider counts more tokens. */
  private tokensPerByte = 1 / BYTES_PER_TOKEN;

  /** `fixedBytes` is the size of a request without its turns. */
  constructor(
    private firstTurn: string,
    private window: number,
    private readonly fixedBytes: number,
    private readonly maxOutput?: number,
  ) {
    this.room = contextLimitsOf(window, maxOutput);
  }

  get turns(): Turn[] {
    return [{ role: 'user', text: this.firstTurn }, ...this.exchanges.flatMap(turnsOf)];
  }

  get fits(): boolean {
    return this.tokens <= this.room.input;
  }

  /** True if the conversation is too large, or if superseded failures take up a quarter of the input limit. */
  get needsCompaction(): boolean {
    const supersededBytes = bytesOf(this.exchanges) - bytesOf(withoutSuperseded(this.exchanges));
    return this.exchanges.length > 0 && (!this.fits || supersededBytes * this.tokensPerByte > this.room.input / 4);
  }

  add(exchange: Exchange): void {
    this.exchanges.push(exchange);
  }

  /** Updates the token estimate from the provider's count for the current request. */
  measure({ input, cacheRead, cacheWrite }: Usage): void {
    this.tokensPerByte = Math.min(1, Math.max(1 / BYTES_PER_TOKEN, (input + cacheRead + cacheWrite) / this.bytes));
  }

  /**
   * Call this when the provider's window is smaller than the seat's setting. Returns false if compaction cannot help.
   */
  shrink(): boolean {
    this.window = Math.floor(0.75 * Math.min(this.window, this.tokens + this.room.output));
    this.room = contextLimitsOf(this.window, this.maxOutput);
    return this.exchanges.length > 0 && this.window >= MIN_WINDOW / 2;
  }

  /** Archives all exchanges that are not yet in a chapter as one new chapter. */
  async archiveIn(archive: Archive): Promise<void> {
    const unarchived = this.exchanges.slice(this.alreadyArchived);
    const archivedBefore = this.totalArchived;
    const first = archivedBefore + 1;
    if (unarchived.length === 0) return;
    await archive.chapter(
      unarchived.length > 1 ? `Turns ${first} to ${first + unarchived.length - 1}` : `Turn ${first}`,
      unarchived.flatMap(({ results }) => results),
      unarchived.map((exchange, index) => `## Turn ${first + index}\n\n${textFor(exchange)}`).join('\n\n'),
    );
    this.alreadyArchived = this.exchanges.length;
    this.totalArchived = archivedBefore + unarchived.length;
  }

  /** Restarts from a new first turn. The latest exchanges are kept, as long as most of the input limit stays free. */
  restart(firstTurn: string): void {
    const earlier = withoutSuperseded(this.exchanges)
      .map((exchange) => ({
        ...exchange,
        parts: exchange.parts.flatMap(keptAfterRestart),
      }))
      .filter(({ parts }) => parts.some(({ type }) => type === 'text' || type === 'call'));
    this.firstTurn = firstTurn;
    this.exchanges = [];
    const maxTokens = this.tokens + (this.room.input - this.tokens) / 4;
    for (const exchange of earlier.reverse()) {
      this.exchanges.unshift(exchange);
      // The latest exchange may use the whole limit, because the model has not yet seen its results.
      const canKeep = this.exchanges.length === 1 ? this.fits : this.tokens <= maxTokens;
      if (canKeep) continue;
      this.exchanges.shift();
      break;
    }
    if (earlier.length > 0 && this.exchanges.length === 0) this.exchanges = [OVERSIZED_TURN_STUB];
    this.alreadyArchived = this.exchanges.length;
  }

  private get bytes(): number {
    const overhead = this.exchanges.reduce((sum, { results }) => sum + CALL_OVERHEAD_BYTES * results.length, 0);
    return this.fixedBytes + bytesOf(this.turns) + overhead;
  }

  private get tokens(): number {
    return Math.ceil(this.bytes * this.tokensPerByte);
  }
}

function turnsOf({ parts, results, remark }: Exchange): Turn[] {
  const turns: Turn[] = [{ role: 'model', parts }];
  if (results.length > 0)
    turns.push({ role: 'tools', results: results.map(({ id, text, isError }) => ({ id, text, isError })) });
  return remark ? [...turns, { role: 'user', text: remark }] : turns;
}

/** Signed reasoning is dropped, because its signature covers earlier turns that are now gone. */
function keptAfterRestart(part: Part): Part[] {
  if (part.type === 'chat_reasoning') return [withoutSignedThinking(part)];
  return part.type === 'text' || part.type === 'call' ? [part] : [];
}

function withoutSuperseded(exchanges: readonly Exchange[]): Exchange[] {
  const keyOf = ({ tool, target }: Step): string => `${tool} ${target}`;
  const latest = new Map(exchanges.flatMap(({ results }) => results.map((result) => [keyOf(result), result])));
  const isSuperseded = (result: ToolResult & Step): boolean =>
    result.failed && result.text.length > MAX_SUPERSEDED_LENGTH && latest.get(keyOf(result)) !== result;
  return exchanges.map((exchange) => ({
    ...exchange,
    results: exchange.results.map((result) => (isSuperseded(result) ? { ...result, text: SUPERSEDED } : result)),
  }));
}

function textFor({ parts, results, remark }: Exchange): string {
  const uses = callsOf(parts).flatMap(({ name, input }, index) => [`> ${name} ${input}`, results[index]?.text]);
  return [textOf(parts), ...uses, remark].filter(Boolean).join('\n\n');
}
