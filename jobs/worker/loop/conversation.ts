import type { Room } from '../../../core/records/room.js';
import { BYTES_A_TOKEN, LEAST_WINDOW, roomIn } from '../../../core/records/room.js';
import type { Usage } from '../../../core/records/spend.js';
import type { Part, ToolResult, Turn } from '../../../models/model.js';
import { callsOf, textOf } from '../../../models/model.js';
import type { Archive, Step } from '../archive.js';
/** One reply of the model's, and what it was told in return. They are never parted. */
export interface Exchange {
  parts: Part[];
  results: (ToolResult & Step)[];
  /** What Steward said, in place of results. */
  remark?: string;
}

const SUPERSEDED = 'This failed, and has been tried again since. Its output is in the chapters.';
const LEFT_OUT: Exchange = {
  parts: [{ type: 'text', text: '[This turn was too large to keep here.]' }],
  results: [],
  remark:
    'That turn was carried out. It and its results end the last chapter, where "open" can find a line. Ask for less at a time, and keep your checkpoint short.',
};
const OUTPUT_KEPT = 200;
/** What an API puts around a call and its result, beyond what a turn has. */
const WRAPPING = 100;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/**
 * The turns that a request holds: a head, and the exchanges since. Between cuts it only grows at its end, so that the
 * provider's cache holds.
 */
export class Conversation {
  room: Room;
  private exchanges: Exchange[] = [];
  /** How many of those are in a chapter already, and how many exchanges all the chapters hold. */
  private kept = 0;
  private archived = 0;
  /** Tokens a byte. It rises if the provider counts more. */
  private density = 1 / BYTES_A_TOKEN;

  /** `fixed` is the bytes of a request that are not turns. */
  constructor(
    private head: string,
    private window: number,
    private readonly fixed: number,
  ) {
    this.room = roomIn(window);
  }

  get turns(): Turn[] {
    return [{ role: 'user', text: this.head }, ...this.exchanges.flatMap(turnsOf)];
  }

  get fits(): boolean {
    return this.tokens <= this.room.input;
  }

  /** It is too large, or a quarter of its room has gone to failures that no longer matter. */
  get needsCut(): boolean {
    const stale = bytesOf(this.exchanges) - bytesOf(withoutSuperseded(this.exchanges));
    return this.exchanges.length > 0 && (!this.fits || stale * this.density > this.room.input / 4);
  }

  add(exchange: Exchange): void {
    this.exchanges.push(exchange);
  }

  /** Takes the provider's count of the request as it now stands. */
  measure({ input, cacheRead, cacheWrite }: Usage): void {
    this.density = Math.min(1, Math.max(1 / BYTES_A_TOKEN, (input + cacheRead + cacheWrite) / this.bytes));
  }

  /** The provider's window is smaller than the seat says. False if no cut could help. */
  shrink(): boolean {
    this.window = Math.floor(0.75 * Math.min(this.window, this.tokens + this.room.output));
    this.room = roomIn(this.window);
    return this.exchanges.length > 0 && this.window >= LEAST_WINDOW / 2;
  }

  /** Puts every exchange that is in no chapter into a new one. */
  async archiveIn(archive: Archive): Promise<void> {
    const [fresh, first] = [this.exchanges.slice(this.kept), this.archived + 1];
    if (fresh.length === 0) return;
    await archive.chapter(
      fresh.length > 1 ? `Turns ${first} to ${first + fresh.length - 1}` : `Turn ${first}`,
      fresh.flatMap(({ results }) => results),
      fresh.map((exchange, index) => `## Turn ${first + index}\n\n${textFor(exchange)}`).join('\n\n'),
    );
    [this.kept, this.archived] = [this.exchanges.length, this.archived + fresh.length];
  }

  /** Begins again from a new head. The latest exchanges stay, as far as they leave most of the room free. */
  restart(head: string): void {
    // Reasoning is signed for the turns that came before it, which are gone.
    const earlier = withoutSuperseded(this.exchanges)
      .map((exchange) => ({
        ...exchange,
        parts: exchange.parts.filter(({ type }) => type === 'text' || type === 'call'),
      }))
      .filter(({ parts }) => parts.length > 0);
    [this.head, this.exchanges] = [head, []];
    const most = this.tokens + (this.room.input - this.tokens) / 4;
    for (const exchange of earlier.reverse()) {
      this.exchanges.unshift(exchange);
      // The very latest holds results that the model has yet to see.
      if (this.exchanges.length === 1 ? this.fits : this.tokens <= most) continue;
      this.exchanges.shift();
      break;
    }
    if (earlier.length > 0 && this.exchanges.length === 0) this.exchanges = [LEFT_OUT];
    this.kept = this.exchanges.length;
  }

  private get bytes(): number {
    return (
      this.fixed + bytesOf(this.turns) + this.exchanges.reduce((sum, { results }) => sum + WRAPPING * results.length, 0)
    );
  }

  private get tokens(): number {
    return Math.ceil(this.bytes * this.density);
  }
}

function turnsOf({ parts, results, remark }: Exchange): Turn[] {
  const turns: Turn[] = [{ role: 'model', parts }];
  if (results.length > 0)
    turns.push({ role: 'tools', results: results.map(({ id, text, isError }) => ({ id, text, isError })) });
  return remark ? [...turns, { role: 'user', text: remark }] : turns;
}

function withoutSuperseded(exchanges: readonly Exchange[]): Exchange[] {
  const keyOf = ({ tool, target }: Step): string => `${tool} ${target}`;
  const latest = new Map(exchanges.flatMap(({ results }) => results.map((result) => [keyOf(result), result])));
  return exchanges.map((exchange) => ({
    ...exchange,
    results: exchange.results.map((result) =>
      result.failed && result.text.length > OUTPUT_KEPT && latest.get(keyOf(result)) !== result
        ? { ...result, text: SUPERSEDED }
        : result,
    ),
  }));
}

function textFor({ parts, results, remark }: Exchange): string {
  const uses = callsOf(parts).flatMap(({ name, input }, index) => [`> ${name} ${input}`, results[index]?.text]);
  return [textOf(parts), ...uses, remark].filter(Boolean).join('\n\n');
}
