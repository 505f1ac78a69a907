import { existsSync } from 'node:fs';
import { sayBytes } from '../../../core/limits.js';
import { WITHHELD } from '../../../core/records/entry.js';
import { formatNumber } from '../../../core/text/words.js';
import { contextFor } from '../../usecases/path-context.js';
import * as recall from '../../usecases/recall.js';
import type { Invocation } from '../invocation.js';
import { indented, paragraphs, wrapParagraph } from '../layout.js';
import type { Output } from '../output.js';

export function search({ session }: Invocation, words: string[], options: { open?: boolean; limit?: number }): Output {
  const text = words.join(' ');
  if (options.open) {
    const entry = recall.open(session, text);
    return {
      json: { ...entry, withheld: entry.text === null },
      text: paragraphs(`${entry.id}: ${entry.title}`, entry.text ?? WITHHELD),
    };
  }
  const results = recall.search(session, text, options.limit);
  const hits = results.hits.map(({ id, title, standing, excerpt }) =>
    [`${id}  ${standing ? `(${standing})` : title}`, ...(excerpt === title ? [] : [wrapParagraph(excerpt, '  ')])].join(
      '\n',
    ),
  );
  const hint = hits.length > 0 ? ' To read one whole: steward recall --open ID' : '';
  return { json: results, text: paragraphs(...hits, wrapParagraph(results.summary + hint)) };
}

export async function context(
  invocation: Invocation,
  path: string | undefined,
  options: { bytes?: number },
): Promise<Output> {
  const { session } = invocation;
  const absolutePath = path === undefined ? session.workspace.root : invocation.resolvePath(path);
  const pathContext = await contextFor(session, absolutePath, options.bytes);
  const headings = {
    instructions: 'Instructions',
    ruling: 'Rulings in force',
    check: 'Checks',
    git: 'Git',
    item: 'Open items',
  };
  const sections = Object.entries(headings).map(([kind, heading]) => {
    const entries = pathContext.hits
      .filter((hit) => hit.kind === kind)
      .map(
        ({ id, source, excerpt }) =>
          `${id} (${source}):${excerpt.includes('\n') ? `\n${indented(excerpt)}` : ` ${excerpt}`}`,
      );
    const omitted = pathContext.leftOut
      .filter((part) => part.kind === kind)
      .map(
        ({ count: n, bytes, see }) =>
          `Left out: ${formatNumber(n)}${bytes === null ? '' : ` (${sayBytes(bytes)})`}. See ${see}.`,
      );
    return `## ${heading}\n${[...entries, ...omitted].join('\n') || 'None.'}`;
  });
  return {
    json: pathContext,
    text: paragraphs(
      `# Context for ${pathContext.path}: ${formatNumber(pathContext.bytes)} of at most ${formatNumber(pathContext.limit)} bytes`,
      ...sections,
    ),
    warnings: existsSync(absolutePath) ? [] : [`${path} does not exist. This is what would bear on it.`],
  };
}
