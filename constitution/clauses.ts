import { Lexer, type Token } from 'marked';
import { messageOf } from '../core/errors.js';
import type { Clause } from '../core/records/clause.js';
import type { Provision } from '../core/records/rule.js';
import { asTitle, sha256, splitLines } from '../core/text/text.js';
import { CONSTITUTION_FILE } from '../core/workspace.js';
import { PROVISION_LINE, readBlock } from './block.js';

/** A clause as the file has it now. One with a fault cannot be ratified. */
export interface Draft extends Clause {
  fault: string | null;
}

interface Section {
  title: string;
  depth: number;
  line: number;
  tokens: Token[];
}

/** Every heading is a clause, except the file's own title and one that only gathers deeper headings. */
export function readClauses(markdown: string): Draft[] {
  const [preamble, ...sections] = sectionsOf(markdown);
  const [first] = sections;
  const isTitle =
    first &&
    (/constitution/i.test(first.title) ||
      (first.depth === 1 && sections.length > 1 && sections.slice(1).every(({ depth }) => depth > 1)));
  const drafts = new Map<string, Draft>();

  for (const section of [preamble, ...sections]) {
    const draft = draftOf(section);
    const isOpening = section === preamble || (section === first && isTitle);
    const fault = (cause: string): string => `${CONSTITUTION_FILE}:${section.line}: ${cause}.`;
    const isDivider = draft.text === '' && (sections[sections.indexOf(section) + 1]?.depth ?? 0) > section.depth;
    if (isDivider || (isOpening && draft.provisions.length === 0 && !draft.fault)) continue;
    if (section === preamble)
      drafts.set('preamble', {
        ...draft,
        id: 'preamble',
        title: 'Preamble',
        fault: fault('a clause needs a heading above it'),
      });
    else if (drafts.has(draft.id))
      drafts.set(draft.id, { ...draft, fault: fault(`an earlier clause is also headed “${draft.title}”`) });
    else drafts.set(draft.id, { ...draft, fault: draft.fault && fault(`in “${draft.title}”, ${draft.fault}`) });
  }
  return [...drafts.values()];
}

function sectionsOf(markdown: string): [Section, ...Section[]] {
  const sections: [Section, ...Section[]] = [{ title: '', depth: 0, line: 1, tokens: [] }];
  let line = 1;
  // People leave out the space after the hashes.
  for (const token of Lexer.lex(
    splitLines(markdown)
      .join('\n')
      .replace(/^(#{2,6})(?=\p{L})/gmu, '$1 '),
  )) {
    if (token.type === 'heading') sections.push({ title: asTitle(token.text), depth: token.depth, line, tokens: [] });
    else sections.at(-1)?.tokens.push(token);
    line += token.raw.split('\n').length - 1;
  }
  return sections;
}

function draftOf({ title, tokens }: Section): Draft {
  // Line ends and spare blank lines are an editor's doing, and amend nothing.
  const text = tokens
    .map(({ raw }) => raw)
    .join('')
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const hash = sha256(`${title}\n${text}`).slice(0, 12);
  const clause = { id: clauseId(title) || hash, title, text, hash };
  try {
    return { ...clause, provisions: tokens.flatMap(provisionsIn), fault: null };
  } catch (error) {
    return { ...clause, provisions: [], fault: messageOf(error) };
  }
}

function provisionsIn(token: Token): Provision[] {
  const language =
    token.type === 'code'
      ? String(token.lang ?? '')
          .trim()
          .toLowerCase()
      : null;
  if (token.type === 'code' && (/^effects?$/.test(language ?? '') || PROVISION_LINE.test(token.text)))
    return readBlock(token.text);
  if (token.type === 'html' || !PROVISION_LINE.test(token.raw)) return [];
  throw new Error('an "allow" or "deny" line is not enforced outside a block. Put ```effects above it and ``` below');
}

export function clauseId(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? ''
  );
}
