import { decodeHTMLStrict } from 'entities';
import { Lexer, type Token, type Tokens } from 'marked';
import { StewardError } from '../core/errors.js';
import { oneLine } from '../core/text/text.js';

/** A block of plain text that is read aloud as a unit. */
export interface Passage {
  kind: 'heading' | 'paragraph' | 'row';
  text: string;
}

const FRONT_MATTER = /^---[ \t]*\n[\w-]+:[\s\S]*?\n---[ \t]*(?:\n|$)/;

/**
 * The parts of a Markdown text to read aloud. Fenced code is skipped. Indented text is read, because it is often prose.
 */
export function passagesOf(markdown: string): Passage[] {
  try {
    return Lexer.lex(markdown.replace(FRONT_MATTER, '')).flatMap(passagesIn);
  } catch (error) {
    if (error instanceof RangeError) throw new StewardError('bad-file', 'The text is nested too deeply to be read.');
    throw error;
  }
}

function passagesIn(token: Token): Passage[] {
  const passage = (kind: Passage['kind'], text: string): Passage[] => [{ kind, text: oneLine(text) }];
  switch (token.type) {
    case 'heading':
      return passage('heading', plainText(token));
    case 'paragraph':
    case 'text':
      return passage('paragraph', plainText(token));
    case 'list':
      return token.items.flatMap(passagesIn);
    case 'list_item':
    case 'blockquote':
      return (token.tokens ?? []).flatMap(passagesIn);
    case 'table':
      return token.rows.flatMap((row: Tokens.TableCell[]) => passage('row', rowText(token.header, row)));
    case 'code':
      return token.codeBlockStyle === 'indented' ? passage('paragraph', token.text) : [];
    case 'html':
      return /^\s*<(?:!|script|style|pre)/i.test(token.text)
        ? []
        : passage('paragraph', decodeHTMLStrict(token.text.replace(/<[^<>]*>/g, ' ')));
    default:
      return [];
  }
}

/** A listener cannot see the header row, so each cell is read with its column's title. */
function rowText(header: readonly Tokens.TableCell[], row: readonly Tokens.TableCell[]): string {
  const textOf = (cell?: Tokens.TableCell): string => (cell?.tokens ?? []).map(plainText).join('').trim();
  const cells = row.flatMap((cell, column) => {
    const title = textOf(header[column]);
    const value = textOf(cell);
    if (/^[-–—]?$/.test(value)) return [];
    return title ? `${title}: ${value}` : value;
  });
  return cells.join('; ');
}

function plainText(token: Token): string {
  if ('tokens' in token && token.tokens) return token.tokens.map(plainText).join('');
  if (token.type === 'text') return decodeHTMLStrict(token.text);
  return token.type !== 'html' && 'text' in token ? String(token.text) : ' ';
}
