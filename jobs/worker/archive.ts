import { LIMITS, sayBytes } from '../../core/limits.js';
import { endsOf, hasGap } from '../../core/process/capture.js';
import type { Chapter } from '../../core/records/entry.js';
import { chaptersOf } from '../../core/records/entry.js';
import type { Receipt } from '../../core/records/receipt.js';
import { clip, oneLine, sha256 } from '../../core/text/text.js';
import { untrusted } from '../../models/prompt.js';
import type { AttemptContext } from './attempt-context.js';
import { SHORTEST_SECRET, withoutSecrets } from './blot.js';
import { scanForSecrets } from './secrets.js';

/** One use of a tool, as a table of contents tells it. */
export interface Step {
  tool: string;
  target: string;
  failed: boolean;
}

const LONGEST_TITLE = 400;
/** What changed something is listed before what only looked. */
const TELLING_ORDER = ['edit', 'run', 'fetch', 'read'];

/** Puts one attempt's chapters and artifacts on record as they are made, so that they outlast its worker. */
export class Archive {
  readonly chapters: Chapter[] = [];
  private artifactBytes = 0;

  constructor(
    private readonly attempt: string,
    private readonly workshop: Pick<AttemptContext, 'library' | 'secrets'>,
    private readonly receipts: Receipt[],
  ) {}

  /** Secrets are redact out of it. `span` says which part of the work it holds. */
  async chapter(span: string, steps: readonly Step[], text: string): Promise<void> {
    const blot = await this.blotterFor(text);
    const id = `${chaptersOf(this.attempt)}${this.chapters.length + 1}`;
    const title = clip(
      `${span}: ${contentsOf(steps.map((step) => ({ ...step, target: blot(step.target) })))}`,
      LONGEST_TITLE,
    );
    await this.workshop.library.shelve({ kind: 'chapter', id, title, text: blot(text) });
    this.chapters.push({ id, title });
    this.receipts.push({ type: 'chapter', id, title });
  }

  /** Returns the stub that stands for a text in the conversation: its start and end, in about `bytes`, and where the rest is. */
  async artifact(source: string, text: string, bytes: number): Promise<string> {
    const [id, size] = [`artifact-${sha256(text).slice(0, 16)}`, Buffer.byteLength(text)];
    const blot = await this.blotterFor(text);
    const shown = blot(text);
    const kept = hasGap(text)
      ? 'Its middle was too large to keep, so send it to a file to search all of it. The rest is'
      : 'It is kept whole as';
    let rest = `${kept} ${id}: use "open" to find a line in it, or to read a part.`;
    if (shown !== text) rest = `It holds a secret, so ${id} is withheld. Ask for less at a time.`;
    this.artifactBytes += size;
    if (this.artifactBytes > LIMITS.artifactBytes)
      rest = `The rest is not kept: one attempt may have ${sayBytes(LIMITS.artifactBytes)} of artifacts. Ask for less at a time.`;
    else {
      const title = clip(oneLine(blot(source)), LONGEST_TITLE);
      await this.workshop.library.shelve({ kind: 'artifact', id, title, text: shown === text ? text : null });
    }
    return `${untrusted('excerpt', endsOf(shown, bytes))}\nThat is the start and end of ${sayBytes(size)}. ${rest}`;
  }

  /** What it finds is redact out of the attempt's receipts too. */
  private async blotterFor(text: string): Promise<(text: string) => string> {
    const { secrets } = this.workshop;
    const { values } = await scanForSecrets(new Map([['text', text]]), []);
    const known = new Set([...secrets, ...values.filter(({ length }) => length >= SHORTEST_SECRET)]);
    secrets.splice(0, secrets.length, ...known);
    return (given) => withoutSecrets(secrets, given);
  }
}

/** Each tool with its targets, and whether the last use on each failed. */
function contentsOf(steps: readonly Step[]): string {
  const tools = [...new Set([...TELLING_ORDER, ...steps.map(({ tool }) => tool)])];
  const told = tools.flatMap((tool) => {
    const latest = new Map(steps.filter((step) => step.tool === tool).map(({ target, failed }) => [target, failed]));
    const targets = [...latest].map(([target, failed]) => `${clip(oneLine(target), 40)}${failed ? ' (failed)' : ''}`);
    const ends =
      targets.length > 4 ? [...targets.slice(0, 2), `${targets.length - 3} more`, ...targets.slice(-1)] : targets;
    return latest.size > 0 ? `${tool} ${ends.join(', ')}`.trim() : [];
  });
  return told.join('; ') || 'no tool was used';
}
