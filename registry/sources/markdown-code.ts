import { sha256 } from '../../core/text/text.js';

/** The text under a checkbox, as it is read line by line. */
export class TaskBody {
  private readonly lines: string[] = [];
  private readonly prose: string[] = [];
  private readonly code: string[] = [];

  addProse(line: string): void {
    const text = line.replace(/^[\s>]*/, '').trimEnd();
    this.lines.push(text);
    this.prose.push(text);
  }

  /** Code keeps its own indentation. `margin` is the number of characters before its fence. */
  addCode(line: string, margin: number): void {
    const text = line.slice(Math.min(margin, /^[\s>]*/.exec(line)?.[0].length ?? 0)).trimEnd();
    this.lines.push(text);
    this.code.push(text);
  }

  get text(): string {
    return this.lines.join('\n').trimEnd();
  }

  /** The revision of a task with this body. The code has a part of its own, for `differsOnlyByCode`. */
  revisionOf(firstLine: string): string {
    const withoutCode = sha256(`${firstLine}\n${this.prose.join('\n')}`);
    return this.code.length > 0 ? `${withoutCode}+${sha256(this.code.join('\n').trimEnd())}` : withoutCode;
  }
}

export function differsOnlyByCode(withoutCode: string | null, revision: string): boolean {
  return revision.startsWith(`${withoutCode}+`);
}
