import { Lexer, type Token } from 'marked';
import { messageOf } from '../core/errors.js';
import type { Clause } from '../core/records/clause.js';
import type { Provision } from '../core/records/rule.js';
import { asTitle, sha256, splitLines } from '../core/text/text.js';
import { CONSTITUTION_FILE } from '../core/workspace.js';
import { PROVISION_LINE, readBlock } from './block.js';

/** A clause as it is currently written in the file. A draft with a fault cannot be ratified. */
export interface DraftClause extends Clause {
  fault: string | null;
}

interface Section {
  title: string;
  depth: number;
  line: number;
  tokens: Token[];
}

/** Every heading starts a clause, except the file's title and headings that only group deeper headings. */
export function readClauses(markdown: string): DraftClause[] {
  const [preamble, ...sections] = sectionsOf(markdown);
  const [first] = sections;
  const startsWithTitle = hasTitle(sections);
  const drafts = new Map<string, DraftClause>();

  for (const section of [preamble, ...sections]) {
    const draft = draftOf(section);
    const isOpening = section === preamble || (section === first && startsWithTitle);
    const fault = (cause: string): string => `${CONSTITUTION_FILE}:${section.line}: ${cause}.`;
    const nextDepth = sections[sections.indexOf(section) + 1]?.depth ?? 0;
    const isGroupHeading = draft.text === '' && nextDepth > section.depth;
    const isIntroduction = isOpening && draft.provisions.length === 0 && !draft.fault;
    if (isGroupHeading || isIntroduction) continue;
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

function hasTitle([first, ...rest]: readonly Section[]): boolean {
  if (!first) return false;
  if (/constitution/i.test(first.title)) return true;
  return first.depth === 1 && rest.length > 0 && rest.every(({ depth }) => depth > 1);
}

function sectionsOf(markdown: string): [Section, ...Section[]] {
  const sections: [Section, ...Section[]] = [{ title: '', depth: 0, line: 1, tokens: [] }];
  let line = 1;
  // People often leave out the space after the # signs.
  const normalized = splitLines(markdown)
    .join('\n')
    .replace(/^(#{2,6})(?=\p{L})/gmu, '$1 ');
  // Only the blocks matter, and parsing what is inside them would slow every command.
  for (const token of new Lexer().blockTokens(normalized, [])) {
    if (token.type === 'heading') sections.push({ title: asTitle(token.text), depth: token.depth, line, tokens: [] });
    else sections.at(-1)?.tokens.push(token);
    line += token.raw.split('\n').length - 1;
  }
  return sections;
}

function draftOf({ title, tokens }: Section): DraftClause {
  // Editors change line endings and extra blank lines, so these must not count as an amendment.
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
  if (token.type === 'code') {
    const language = String(token.lang ?? '')
      .trim()
      .toLowerCase();
    if (/^effects?$/.test(language) || PROVISION_LINE.test(token.text)) return readBlock(token.text);
  }
  if (token.type === 'html' || !PROVISION_LINE.test(token.raw)) return [];
  throw new Error('an "allow" or "deny" line is not enforced outside a block. Put ```effects above it and ``` below');
}

export function clauseId(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join('-');
}
