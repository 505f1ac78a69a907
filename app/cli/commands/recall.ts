import { existsSync } from 'node:fs';
import { sayBytes } from '../../../core/limits.js';
import { WITHHELD } from '../../../core/records/entry.js';
import { figure } from '../../../core/text/words.js';
import * as memory from '../../usecases/memory.js';
import { contextFor } from '../../usecases/path-context.js';
import type { Invocation } from '../invocation.js';
import { indented, paragraphs, wrapped } from '../layout.js';
import type { Output } from '../output.js';

export function search({ session }: Invocation, words: string[], options: { open?: boolean; limit?: number }): Output {
  const text = words.join(' ');
  if (options.open) {
    const entry = memory.open(session, text);
    return {
      json: { ...entry, withheld: entry.text === null },
      text: paragraphs(`${entry.id}: ${entry.title}`, entry.text ?? WITHHELD),
    };
  }
  const recalled = memory.search(session, text, options.limit);
  const hits = recalled.hits.map(({ id, title, standing, excerpt }) =>
    [`${id}  ${standing ? `(${standing})` : title}`, ...(excerpt === title ? [] : [wrapped(excerpt, '  ')])].join('\n'),
  );
  const hint = hits.length > 0 ? ' To read one whole: steward recall --open ID' : '';
  return { json: recalled, text: paragraphs(...hits, wrapped(recalled.summary + hint)) };
}

export async function context(
  invocation: Invocation,
  path: string | undefined,
  options: { bytes?: number },
): Promise<Output> {
  const { session } = invocation;
  const full = path === undefined ? session.workspace.root : invocation.path(path);
  const found = await contextFor(session, full, options.bytes);
  const headings = {
    instructions: 'Instructions',
    ruling: 'Rulings in force',
    check: 'Checks',
    git: 'Git',
    item: 'Open items',
  };
  const parts = Object.entries(headings).map(([kind, heading]) => {
    const pieces = found.hits
      .filter((hit) => hit.kind === kind)
      .map(
        ({ id, source, excerpt }) =>
          `${id} (${source}):${excerpt.includes('\n') ? `\n${indented(excerpt)}` : ` ${excerpt}`}`,
      );
    const left = found.leftOut
      .filter((part) => part.kind === kind)
      .map(
        ({ count: n, bytes, see }) =>
          `Left out: ${figure(n)}${bytes === null ? '' : ` (${sayBytes(bytes)})`}. See ${see}.`,
      );
    return `## ${heading}\n${[...pieces, ...left].join('\n') || 'None.'}`;
  });
  return {
    json: found,
    text: paragraphs(
      `# Context for ${found.path}: ${figure(found.bytes)} of at most ${figure(found.limit)} bytes`,
      ...parts,
    ),
    warnings: existsSync(full) ? [] : [`${path} does not exist. This is what would bear on it.`],
  };
}
