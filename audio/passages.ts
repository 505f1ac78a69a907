import { Lexer, type Token, type Tokens } from 'marked';
import { StewardError } from '../core/errors.js';
import { oneLine } from '../core/text/text.js';
import { type BlockText, htmlText, inlineText } from './inline-text.js';

/** A block of plain text that is read aloud as a unit. */
export interface Passage {
  kind: 'heading' | 'paragraph' | 'row';
  text: string;
  /** Said before the text: the state of a task's box. */
  label?: string;
}

const FRONT_MATTER = /^---[ \t]*\n[\w-]+:[\s\S]*?\n---[ \t]*(?:\n|$)/;
/** Obsidian's comment, which may span paragraphs. */
const BLOCK_COMMENT = /^%%[ \t]*\n(?:(?!```)[\s\S])*?^%%[ \t]*$/gm;
const STRIKE_START = /^\s*<(?:del|s|strike)(?:\s[^<>]*)?>\s*$/i;
const STRIKE_END = /<\/(?:del|s|strike)>\s*$/i;
/** Boxes that task lists use, though Markdown does not know them. */
const OTHER_BOXES: Record<string, string> = { '[-] ': 'Cancelled', '[/] ': 'In progress', '[>] ': 'Put off' };

/**
 * The parts of a Markdown text to read aloud. Fenced code is skipped. Indented text is read, because it is often prose.
 */
export function passagesOf(markdown: string): Passage[] {
  try {
    return passagesInAll(Lexer.lex(markdown.replace(FRONT_MATTER, '').replace(BLOCK_COMMENT, '')));
  } catch (error) {
    if (error instanceof RangeError) throw new StewardError('bad-file', 'The text is nested too deeply to be read.');
    throw error;
  }
}

/** A strike that spans blocks begins and ends with a tag on a line of its own. */
function passagesInAll(tokens: readonly Token[]): Passage[] {
  let isStruck = false;
  return tokens.flatMap((token) => {
    if (token.type === 'html' && STRIKE_START.test(token.raw)) isStruck = true;
    const passages = passagesIn(token);
    const said = isStruck
      ? passages.flatMap(({ kind, text }) => blockPassages(kind, { live: '', struck: [text] }))
      : passages;
    if (STRIKE_END.test(token.raw)) isStruck = false;
    return said;
  });
}

function passagesIn(token: Token): Passage[] {
  switch (token.type) {
    case 'heading':
      return blockPassages('heading', inlineText([token]));
    case 'paragraph':
    case 'text':
      return blockPassages('paragraph', inlineText([token]));
    case 'list':
      return token.items.flatMap(itemPassages);
    case 'blockquote':
      return passagesInAll(token.tokens ?? []);
    case 'table':
      return token.rows.flatMap((row: Tokens.TableCell[]) => blockPassages('row', rowText(token.header, row)));
    case 'code':
      return token.codeBlockStyle === 'indented' ? [{ kind: 'paragraph', text: oneLine(token.text) }] : [];
    case 'html':
      return blockPassages('paragraph', htmlText(token.text));
    default:
      return [];
  }
}

/** A listener cannot hear where a strike ends, so struck text is said after its block, as one line. */
function blockPassages(kind: Passage['kind'], { live, struck }: BlockText): Passage[] {
  const passages: Passage[] = live ? [{ kind, text: live }] : [];
  if (struck.length === 0) return passages;
  const text = `Crossed out: ${struck.join('; ').replace(/[.!?];? /g, '; ')}`;
  return [...passages, { kind: kind === 'heading' && !live ? kind : 'row', text }];
}

function itemPassages({ task, checked, tokens }: Tokens.ListItem): Passage[] {
  const [first, ...rest] = passagesInAll(tokens);
  if (!first) return [];
  if (task) return [{ ...first, label: checked ? 'Done' : 'Not done' }, ...rest];
  const label = OTHER_BOXES[first.text.slice(0, 4)];
  return [label ? { ...first, text: first.text.slice(4), label } : first, ...rest];
}

/** A listener cannot see the header row, so each cell is read with its column's title. */
function rowText(header: readonly Tokens.TableCell[], row: readonly Tokens.TableCell[]): BlockText {
  const cells = row.map((cell, column) => {
    const title = inlineText(header[column]?.tokens ?? []).live;
    const titled = (value: string): string => (title ? `${title}: ${value}` : value);
    const { live, struck } = inlineText(cell.tokens);
    return { live: /^[-–—]?$/.test(live) ? [] : [titled(live)], struck: struck.map(titled) };
  });
  return { live: cells.flatMap(({ live }) => live).join('; '), struck: cells.flatMap(({ struck }) => struck) };
}
