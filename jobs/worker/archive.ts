import { LIMITS, sayBytes } from '../../core/limits.js';
import { hasGap, headAndTailOf } from '../../core/process/capture.js';
import type { Chapter } from '../../core/records/entry.js';
import { chapterPrefixOf } from '../../core/records/entry.js';
import { importantLines, mentionsFailure } from '../../core/records/failure.js';
import type { Receipt } from '../../core/records/receipt.js';
import { clip, oneLine, sha256 } from '../../core/text/text.js';
import { untrusted } from '../../models/prompt.js';
import type { AttemptContext } from './attempt-context.js';

/** One tool use, as listed in a chapter's title. */
export interface Step {
  tool: string;
  target: string;
  failed: boolean;
}

/** In a log, the failures matter most, and they may be anywhere. */
export type TextKind = 'log' | 'other';

const MAX_TITLE_LENGTH = 400;
/** Tools that change something are listed before tools that only read. */
const TOOL_ORDER = ['edit', 'run', 'fetch', 'read'];

/** Stores an attempt's chapters and artifacts as soon as they are made, so that they survive if the worker dies. */
export class Archive {
  readonly chapters: Chapter[] = [];
  private artifactBytes = 0;

  constructor(
    private readonly attempt: string,
    private readonly context: Pick<AttemptContext, 'records' | 'redactor'>,
    private readonly receipts: Receipt[],
  ) {}

  /** Stores a chapter, with secrets redacted. `span` says which part of the work it covers. */
  async chapter(span: string, steps: readonly Step[], text: string): Promise<void> {
    const { records, redactor } = this.context;
    const id = `${chapterPrefixOf(this.attempt)}${this.chapters.length + 1}`;
    const redactedSteps = steps.map((step) => ({ ...step, target: redactor.redact(step.target) }));
    const title = clip(`${span}: ${summarizeSteps(redactedSteps)}`, MAX_TITLE_LENGTH);
    await records.save({ kind: 'chapter', id, title, text: redactor.redact(text) });
    this.chapters.push({ id, title });
    this.receipts.push({ type: 'chapter', id, title });
  }

  /**
   * Stores a large text, with secrets redacted, and returns a stub for the conversation. The stub has an excerpt of about
   * `bytes`, and says where the rest is.
   */
  async artifact(source: string, unredacted: string, bytes: number, kind: TextKind = 'other'): Promise<string> {
    const { records, redactor } = this.context;
    const text = redactor.redact(unredacted);
    const id = `artifact-${sha256(text).slice(0, 16)}`;
    const size = Buffer.byteLength(text);
    const keptNote = hasGap(text)
      ? 'Its middle was too large to keep, so send it to a file to search all of it. The rest is'
      : 'It is kept whole as';
    let rest = `${keptNote} ${id}: use "open" to find a line in it, or to read a part.`;
    this.artifactBytes += size;
    if (this.artifactBytes > LIMITS.artifactBytes)
      rest = `The rest is not kept: one attempt may have ${sayBytes(LIMITS.artifactBytes)} of artifacts. Ask for less at a time.`;
    else {
      const title = clip(oneLine(redactor.redact(source)), MAX_TITLE_LENGTH);
      await records.save({ kind: 'artifact', id, title, text });
    }
    if (kind === 'log' && mentionsFailure(text)) {
      const excerpt = headAndTailOf(importantLines(text, bytes), bytes);
      return `${untrusted('excerpt', excerpt)}\nThose are the first failures and the end of ${sayBytes(size)}. ${rest}`;
    }
    return `${untrusted('excerpt', headAndTailOf(text, bytes))}\nThat is the start and end of ${sayBytes(size)}. ${rest}`;
  }
}

/** Lists each tool with its targets, and marks the targets on which the last use failed. */
function summarizeSteps(steps: readonly Step[]): string {
  const tools = [...new Set([...TOOL_ORDER, ...steps.map(({ tool }) => tool)])];
  const summaries = tools.flatMap((tool) => {
    const latest = new Map(steps.filter((step) => step.tool === tool).map(({ target, failed }) => [target, failed]));
    const targets = [...latest].map(([target, failed]) => `${clip(oneLine(target), 40)}${failed ? ' (failed)' : ''}`);
    const listed =
      targets.length > 4 ? [...targets.slice(0, 2), `${targets.length - 3} more`, ...targets.slice(-1)] : targets;
    return latest.size > 0 ? `${tool} ${listed.join(', ')}`.trim() : [];
  });
  return summaries.join('; ') || 'no tool was used';
}
