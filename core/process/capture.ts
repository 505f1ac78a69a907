import { count } from '../text/words.js';

/** Takes any amount of output, and keeps its first and last `keep` bytes. */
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
    const gap = `\n[${count(this.total - 2 * this.keep, 'byte')} left out]\n`;
    return `${Buffer.concat(this.head)}${gap}${Buffer.concat(this.tail).subarray(-this.keep)}`;
  }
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
