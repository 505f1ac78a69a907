import { LIMITS, sayBytes } from '../../core/limits.js';
import { hasGap, headAndTailOf } from '../../core/process/capture.js';
import type { Chapter } from '../../core/records/entry.js';
import { chapterPrefixOf } from '../../core/records/entry.js';
import type { Receipt } from '../../core/records/receipt.js';
import { clip, oneLine, sha256 } from '../../core/text/text.js';
import { untrusted } from '../../models/prompt.js';
import type { AttemptContext } from './attempt-context.js';
import { MIN_SECRET_LENGTH, withoutSecrets } from './redact.js';
import { scanForSecrets } from './secrets.js';

/** One tool use, as listed in a chapter's title. */
export interface Step {
  tool: string;
  target: string;
  failed: boolean;
}

const MAX_TITLE_LENGTH = 400;
/** Tools that change something are listed before tools that only read. */
const TOOL_ORDER = ['edit', 'run', 'fetch', 'read'];

/** Stores an attempt's chapters and artifacts as soon as they are made, so that they survive if the worker dies. */
export class Archive {
  readonly chapters: Chapter[] = [];
  private artifactBytes = 0;

  constructor(
    private readonly attempt: string,
    private readonly context: Pick<AttemptContext, 'records' | 'secrets'>,
    private readonly receipts: Receipt[],
  ) {}

  /** Stores a chapter, with secrets redacted. `span` says which part of the work it covers. */
  async chapter(span: string, steps: readonly Step[], text: string): Promise<void> {
    const redact = await this.redactorFor(text);
    const id = `${chapterPrefixOf(this.attempt)}${this.chapters.length + 1}`;
    const redactedSteps = steps.map((step) => ({ ...step, target: redact(step.target) }));
    const title = clip(`${span}: ${summarizeSteps(redactedSteps)}`, MAX_TITLE_LENGTH);
    await this.context.records.save({ kind: 'chapter', id, title, text: redact(text) });
    this.chapters.push({ id, title });
    this.receipts.push({ type: 'chapter', id, title });
  }

  /**
   * Stores a large text and returns a stub for the conversation. The stub has the start and end of the text, in about
   * `bytes`, and says where the rest is.
   */
  async artifact(source: string, text: string, bytes: number): Promise<string> {
    const id = `artifact-${sha256(text).slice(0, 16)}`;
    const size = Buffer.byteLength(text);
    const redact = await this.redactorFor(text);
    const redacted = redact(text);
    const keptNote = hasGap(text)
      ? 'Its middle was too large to keep, so send it to a file to search all of it. The rest is'
      : 'It is kept whole as';
    let rest = `${keptNote} ${id}: use "open" to find a line in it, or to read a part.`;
    if (redacted !== text) rest = `It holds a secret, so ${id} is withheld. Ask for less at a time.`;
    this.artifactBytes += size;
    if (this.artifactBytes > LIMITS.artifactBytes)
      rest = `The rest is not kept: one attempt may have ${sayBytes(LIMITS.artifactBytes)} of artifacts. Ask for less at a time.`;
    else {
      const title = clip(oneLine(redact(source)), MAX_TITLE_LENGTH);
      await this.context.records.save({ kind: 'artifact', id, title, text: redacted === text ? text : null });
    }
    return `${untrusted('excerpt', headAndTailOf(redacted, bytes))}\nThat is the start and end of ${sayBytes(size)}. ${rest}`;
  }

  /** Scans `text` and adds its secrets to the attempt's list, so that they are redacted from the receipts too. */
  private async redactorFor(text: string): Promise<(text: string) => string> {
    const { secrets } = this.context;
    const { values } = await scanForSecrets(new Map([['text', text]]), []);
    const allSecrets = new Set([...secrets, ...values.filter(({ length }) => length >= MIN_SECRET_LENGTH)]);
    secrets.splice(0, secrets.length, ...allSecrets);
    return (unredacted) => withoutSecrets(secrets, unredacted);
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
