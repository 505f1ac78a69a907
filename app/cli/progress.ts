import type { Progress } from '../../core/progress.js';
import { clip, oneLine, printable } from '../../core/text/text.js';

const SPINNER_FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\x1b[K';

/** Prints progress to standard error. A terminal also gets a spinner. A log gets only the finished steps. */
export class TerminalProgress implements Progress {
  private readonly hasSpinner = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private timer: NodeJS.Timeout | null = null;
  private text = '';
  private frame = 0;

  doing(text: string): void {
    if (!this.hasSpinner) return;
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
    this.frame = (this.frame + 1) % SPINNER_FRAMES.length;
    process.stderr.write(
      `${CLEAR_LINE}${SPINNER_FRAMES[this.frame]} ${clip(this.text, (process.stderr.columns || 80) - 3)}`,
    );
  }
}
