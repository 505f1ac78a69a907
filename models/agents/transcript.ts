import { createReadStream } from 'node:fs';
import { z } from 'zod';
import type { ReceiptOf } from '../../core/records/receipt.js';
import type { Agent } from '../../core/records/seat.js';
import { Redactor } from '../../core/secrets/redactor.js';
import { readClaudeRecord } from './claude-records.js';
import { readCodexRecord } from './codex-records.js';
import { emptySummary, type RecordReader, type TranscriptSummary } from './summary.js';

/** The two agents share no record type, so the caller does not need to say which agent wrote a file. */
const READERS: [Agent['name'], RecordReader][] = [
  ['claude-code', readClaudeRecord],
  ['codex', readCodexRecord],
];
const TypedRecord = z.object({ type: z.string() });

/** A longer line is counted as `torn` (unreadable), so that an agent that floods its output cannot fill the memory. */
const MAX_LINE_CHARACTERS = 16_000_000;

/** Reads an agent's JSON lines as they arrive. Unreadable lines are counted and skipped. */
export class Transcript {
  readonly summary: TranscriptSummary;
  readonly lines: ReceiptOf<'agent'>['lines'] = { read: 0, unknown: 0, torn: 0 };
  private readonly decoder = new TextDecoder();
  /** The current incomplete line. Null while the rest of an overlong line is being skipped. */
  private partial: string | null = '';

  constructor(redactor = new Redactor()) {
    this.summary = emptySummary(redactor);
  }

  write(bytes: Uint8Array): void {
    for (const [index, piece] of this.decoder.decode(bytes, { stream: true }).split('\n').entries()) {
      if (index > 0) this.end();
      if (this.partial === null || this.partial.length > MAX_LINE_CHARACTERS) this.partial = null;
      else this.partial += piece;
    }
  }

  /** Reads the text since the last line break as a complete line. */
  end(): this {
    const line = this.partial?.trim();
    this.partial = '';
    if (line === '') return this;
    try {
      if (!line?.startsWith('{')) this.lines.torn += 1;
      else if (this.readRecord(JSON.parse(line))) this.lines.read += 1;
      else this.lines.unknown += 1;
    } catch {
      this.lines.torn += 1;
    }
    return this;
  }

  private readRecord(record: unknown): boolean {
    const type = TypedRecord.safeParse(record).data?.type ?? '';
    for (const [agent, read] of READERS) {
      const isRecognized = read(this.summary, type, record);
      if (!isRecognized) continue;
      this.summary.agent ??= agent;
      return true;
    }
    return false;
  }
}

export async function readTranscript(path: string): Promise<Transcript> {
  const transcript = new Transcript();
  for await (const chunk of createReadStream(path)) transcript.write(chunk);
  return transcript.end();
}
