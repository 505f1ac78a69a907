import { decodeHTMLStrict } from 'entities';
import type { Token } from 'marked';
import { oneLine } from '../core/text/text.js';

/** The words of a block, with what is struck out kept apart. */
export interface BlockText {
  live: string;
  struck: string[];
}

const COMMENT = /<!--[\s\S]*?(?:-->|$)|(?<!\S)%%(?!%)[^%]*%%/g;
const HIDDEN = /<(script|style|pre)\b(?:(?!<\1\b)[\s\S])*?<\/\1>|<![A-Z[][^<>]*>/gi;
const STRUCK = /<(del|s|strike)(?:\s[^<>]*)?>((?:(?!<\1\b)[\s\S])*?)<\/\1>/gi;
/** Plain text is struck out with a combining stroke on each character. */
const OVERSTRUCK = /(?:.\u0336)+/gu;
const CHECKBOX = /<input\b[^<>]*\bcheckbox\b[^<>]*>/gi;
const INLINE_TAG = /<\/?(?:a|abbr|b|code|em|font|i|ins|kbd|mark|small|span|strong|sub|tt|u)(?:\s[^<>]*=[^<>]*)?>/gi;
/** Anything else in angle brackets is text, as in `Vec<String>` or `a <b and c> d`. */
const OTHER_TAG =
  /<\/?(?:article|aside|blockquote|body|br|caption|center|d[dlt]|del|details|div|figcaption|figure|footer|h[1-6r]|head|header|html|li|main|nav|ol|p|picture|s|section|strike|summary|sup|t[dhr]|table|tbody|thead|title|ul)(?: open)?\s*\/?>|<[a-z][\w-]*\s+[\w-]+=[^<>]*>|<\/[a-z][\w-]*>/gi;

export function inlineText(tokens: readonly Token[]): BlockText {
  return htmlText(asHtml(tokens));
}

export function htmlText(html: string): BlockText {
  const struck: string[] = [];
  const live = html
    .replace(COMMENT, ' ')
    .replace(HIDDEN, ' ')
    .replace(OVERSTRUCK, (letters) => `<del>${letters.replaceAll('\u0336', '')}</del>`)
    .replace(STRUCK, (_, _tag, content: string) => {
      struck.push(withoutTags(content));
      return '';
    });
  return { live: withoutTags(live), struck: struck.filter(Boolean) };
}

function withoutTags(html: string): string {
  const text = html
    .replace(CHECKBOX, (box) => (/\bchecked\b/i.test(box) ? ' ☑ ' : ' ☐ '))
    .replace(/(?<=\d)<sup>(?=[-−]?\d)/gi, '^')
    .replace(INLINE_TAG, '')
    .replace(OTHER_TAG, ' ');
  return oneLine(decodeHTMLStrict(text));
}

/** Markdown's inline HTML comes as separate opening and closing tokens, so a block is read as one piece of HTML. */
function asHtml(tokens: readonly Token[]): string {
  return tokens.map((token, index) => tokenAsHtml(token, tokens[index - 1])).join('');
}

function tokenAsHtml(token: Token, previous: Token | undefined): string {
  if (isArithmetic(token, previous)) return escaped(token.raw);
  if (token.type === 'del') return `<del>${asHtml(token.tokens ?? [])}</del>`;
  if ('tokens' in token && token.tokens) return asHtml(token.tokens);
  if (token.type === 'html') return token.text;
  if (token.type === 'text') return token.text.replaceAll('<', '&lt;');
  return 'text' in token ? escaped(String(token.text)) : ' ';
}

/** Markdown takes the middle of 2*3*4 for emphasis, and the start of ~5-~10 for struck text. */
function isArithmetic({ type, raw }: Token, previous: Token | undefined): boolean {
  if (type === 'del') return /^~[-−\p{Sc}\d]/u.test(raw);
  return (type === 'em' || type === 'strong') && /^\*+\w/.test(raw) && /(?:\d|\b[a-z])$/i.test(previous?.raw ?? '');
}

function escaped(text: string): string {
  return text.replace(/[&<>%]/g, (character) => `&#${character.charCodeAt(0)};`);
}
