import type { Progress } from '../../core/progress.js';
import { clip, oneLine, printable } from '../../core/text/text.js';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\x1b[K';

/** Progress on standard error. A terminal gets a live line too; a log gets only what has ended. */
export class TerminalProgress implements Progress {
  private readonly live = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private timer: NodeJS.Timeout | null = null;
  private text = '';
  private frame = 0;

  doing(text: string): void {
    if (!this.live) return;
    this.text = oneLine(text);
    this.timer ??= setInterval(() => this.draw(), 100).unref();
    this.draw();
  }

  done(text: string): void {
    process.stderr.write(`${this.timer ? CLEAR_LINE : ''}${printable(text)}\n`);
  }

  clear(): void {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = null;
    process.stderr.write(CLEAR_LINE);
  }

  private draw(): void {
    this.frame = (this.frame + 1) % FRAMES.length;
    process.stderr.write(`${CLEAR_LINE}${FRAMES[this.frame]} ${clip(this.text, (process.stderr.columns || 80) - 3)}`);
  }
}
