import { count } from '../text/words.js';

const MAX_PARTIAL_LINE_BYTES = 4096;

/** Takes any amount of output, and keeps at most its first and last `keep` bytes. */
export class Capture {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private headBytes = 0;
  private tailBytes = 0;
  private total = 0;

  constructor(private readonly keep: number) {}

  add(chunk: Buffer): void {
    this.total += chunk.length;
    const forHead = chunk.subarray(0, this.keep - this.headBytes);
    if (forHead.length > 0) this.head.push(forHead);
    this.headBytes += forHead.length;

    const forTail = chunk.subarray(forHead.length);
    if (forTail.length > 0) this.tail.push(forTail);
    this.tailBytes += forTail.length;
    while (this.tail[0] && this.tailBytes - this.tail[0].length >= this.keep) {
      this.tailBytes -= this.tail[0].length;
      this.tail.shift();
    }
  }

  get cut(): boolean {
    return this.total > 2 * this.keep;
  }

  /** The kept output. If the middle was dropped, a line in its place says how many bytes are missing. */
  text(): string {
    if (!this.cut) return Buffer.concat([...this.head, ...this.tail]).toString();
    const head = Buffer.concat(this.head);
    const tail = Buffer.concat(this.tail).subarray(-this.keep);
    const reach = Math.min(MAX_PARTIAL_LINE_BYTES, Math.floor(this.keep / 4));
    const start = head.subarray(
      0,
      head.length - partialLength(Buffer.from(head.subarray(head.length - reach)).reverse()),
    );
    const end = tail.subarray(partialLength(tail.subarray(0, reach)));
    return `${start}\n[${count(this.total - start.length - end.length, 'byte')} left out]\n${end}`;
  }
}

/**
 * How many bytes beside a cut belong to the line, or else the word, that it split. They are dropped too, since half a
 * secret could no longer be redacted. `bytes` run away from the cut.
 */
function partialLength(bytes: Buffer): number {
  const lineBreak = bytes.indexOf('\n');
  return lineBreak >= 0 ? lineBreak + 1 : Math.max(0, bytes.toString('latin1').search(/[\s"',]/));
}

/** Shortens a text to about `bytes` by dropping its middle. */
export function headAndTailOf(text: string, bytes: number): string {
  const capture = new Capture(Math.floor(bytes / 2));
  capture.add(Buffer.from(text));
  return capture.text();
}

export function hasGap(text: string): boolean {
  return /^\[[\d,]+ bytes? left out\]$/m.test(text);
}
