import type { Objection } from '../../../core/records/objection.js';
import type { Changes } from '../../../core/records/order.js';
import { oneLine, splitLines } from '../../../core/text/text.js';
import { count, someOf } from '../../../core/text/words.js';
import { untrusted } from '../../../models/prompt.js';
import type { AttemptContext } from '../attempt-context.js';

const CONTEXT_LINES = 3;
/** Each file's patch costs a run of git. */
const MAX_FILES_SHOWN = 100;
/** A shorter part of a line could be found in any diff. */
const MIN_PART_CHARACTERS = 8;
const HUNK_HEADER = /^@@ -\d+(?:,\d+)? \+(\d+)/;

/** A change's diff, as the reviewer sees it. */
export class Diff {
  constructor(
    private readonly files: Changes['files'],
    private readonly context: Pick<AttemptContext, 'checkouts' | 'redactor'>,
  ) {}

  /** The patches that fit in `bytes`, and the names of the rest. The largest go first, such as a lockfile's. */
  async forBrief(bytes: number): Promise<string> {
    const patches: { path: string; text: string }[] = [];
    for (const { path } of this.files.slice(0, MAX_FILES_SHOWN)) patches.push({ path, text: await this.patchOf(path) });
    const shown = new Set<string>();
    let left = bytes;
    for (const { path, text } of patches.toSorted((a, b) => a.text.length - b.text.length)) {
      left -= Buffer.byteLength(text);
      if (left >= 0) shown.add(path);
    }
    const diff = untrusted('diff', patches.flatMap(({ path, text }) => (shown.has(path) ? text : [])).join('\n'));
    const withheld = this.files.flatMap(({ path }) => (shown.has(path) ? [] : path));
    if (withheld.length === 0) return diff;
    return `${diff}\n\nThere was no room for ${count(withheld.length, 'more changed file')}. Read them with "git show HEAD -- FILE".\n${untrusted('files', someOf(withheld, MAX_FILES_SHOWN))}`;
  }

  /** Where a quotation is in the diff of a file. Null if it is not there. White space and the diff's signs do not count. */
  async find(citedPath: string, quote: string): Promise<Objection['place']> {
    const named = citedPath.trim().replace(/:\d+(-\d+)?$/, '');
    const path = [named, named.replace(/^(\.|a|b)\//, '')].find((name) =>
      this.files.some((file) => file.path === name),
    );
    if (!path) return null;
    const lines = linesOf(await this.patchOf(path));
    const lineWith = (text: string): DiffLine | undefined => {
      const holding = lines.filter((line) =>
        [text, text.replace(/^[+-] ?/, '')].some((form) =>
          form.length < MIN_PART_CHARACTERS ? line.text === form : line.text.includes(form),
        ),
      );
      return holding.find(({ isChanged }) => isChanged) ?? holding[0];
    };
    // A bracket alone is in every diff, so it is no quotation.
    const quoted = splitLines(quote)
      .map(oneLine)
      .filter((text) => /[\p{L}\p{N}]{2}/u.test(text));
    const found = quoted.map(lineWith);
    const first = found.find((line) => line?.isChanged) ?? found[0];
    return first && found.every(Boolean) ? { path, line: first.number, quote: quote.trim() } : null;
  }

  private async patchOf(path: string): Promise<string> {
    const { checkouts, redactor } = this.context;
    return redactor.redact(await checkouts.patch(path, CONTEXT_LINES));
  }
}

interface DiffLine {
  text: string;
  number: number;
  isChanged: boolean;
}

/** A patch with no hunk, as for a binary file or a change of mode, can be cited by its header. */
function linesOf(patch: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let number: number | null = null;
  for (const line of patch.split('\n')) {
    const header = HUNK_HEADER.exec(line);
    if (header) number = Number(header[1]);
    if (header || number === null) continue;
    lines.push({ text: oneLine(line.slice(1)), number: Math.max(1, number), isChanged: /^[+-]/.test(line) });
    if (/^[+ ]/.test(line)) number += 1;
  }
  return number === null
    ? patch.split('\n').map((line) => ({ text: oneLine(line), number: 1, isChanged: true }))
    : lines;
}
