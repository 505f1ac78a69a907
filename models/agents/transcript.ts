import { createReadStream } from 'node:fs';
import { z } from 'zod';
import type { ReceiptOf } from '../../core/records/receipt.js';
import type { Agent } from '../../core/records/seat.js';
import { type Account, blankAccount, type RecordReader } from './account.js';
import { readClaudeRecord } from './claude-records.js';
import { readCodexRecord } from './codex-records.js';

/** No type of record is in both, so nothing has to tell which agent wrote a file. */
const READERS: [Agent['name'], RecordReader][] = [
  ['claude-code', readClaudeRecord],
  ['codex', readCodexRecord],
];
const Typed = z.object({ type: z.string() });

/** In characters. A longer one is counted as torn, so that an agent that floods its output cannot fill the memory. */
const LONGEST_LINE = 16_000_000;

/** Reads an agent's JSON lines as they come. What it cannot read is counted, and never stops it. */
export class Transcript {
  readonly account: Account = blankAccount();
  readonly lines: ReceiptOf<'agent'>['lines'] = { read: 0, unknown: 0, torn: 0 };
  private readonly decoder = new TextDecoder();
  /** Null while the rest of a line that is too long is being passed over. */
  private partial: string | null = '';

  write(bytes: Uint8Array): void {
    for (const [index, piece] of this.decoder.decode(bytes, { stream: true }).split('\n').entries()) {
      if (index > 0) this.end();
      this.partial = this.partial === null || this.partial.length > LONGEST_LINE ? null : this.partial + piece;
    }
  }

  /** Takes what has come since the last line break as a line. */
  end(): this {
    const line = this.partial?.trim();
    this.partial = '';
    if (line === '') return this;
    try {
      if (!line?.startsWith('{')) this.lines.torn += 1;
      else this.lines[this.take(JSON.parse(line)) ? 'read' : 'unknown'] += 1;
    } catch {
      this.lines.torn += 1;
    }
    return this;
  }

  private take(record: unknown): boolean {
    const type = Typed.safeParse(record).data?.type ?? '';
    const [agent] = READERS.find(([, read]) => read(this.account, type, record)) ?? [];
    this.account.agent ??= agent ?? null;
    return agent !== undefined;
  }
}

export async function readTranscript(path: string): Promise<Transcript> {
  const transcript = new Transcript();
  for await (const chunk of createReadStream(path)) transcript.write(chunk);
  return transcript.end();
}
