import { html } from 'hono/html';
import { Marked, type Token, type TokenizerAndRendererExtension } from 'marked';
import sanitizeHtml from 'sanitize-html';
import type { Report } from '../../core/records/report.js';
import type { Captions } from './captions.js';

/**
 * The web app's paths. Any other absolute path comes from someone else's text, refers to their site, and would not work
 * here.
 */
const RECORD_PATH = /^\/(work|cards|items|reports|trials|changes|constitution|findings|jobs|log|seats)(?:[/?#]|$)/;

/** The pages whose content moves on. A link to one names its report, so that the page can show that report's time. */
const TIME_BOUND_PATH = /^\/(work|log|jobs|seats|findings)$/;

const MAX_PIECE_LENGTH = 3000;

/** marked takes quadratic time on one long paragraph, so this extension splits such a paragraph into pieces. */
const pieces: TokenizerAndRendererExtension = {
  name: 'piece',
  level: 'inline',
  tokenizer(text) {
    if (text.length <= MAX_PIECE_LENGTH) return undefined;
    const raw = /^[\s\S]*[^\s\\](?=\s)/.exec(text.slice(0, MAX_PIECE_LENGTH))?.[0] ?? text.slice(0, MAX_PIECE_LENGTH);
    return { type: 'piece', raw, tokens: this.lexer.inlineTokens(raw) };
  },
  renderer({ tokens = [] }) {
    return this.parser.parseInline(tokens);
  },
};

const marked = new Marked({
  extensions: [pieces],
  // HTML tags stay plain text, and so does a bare URL in an item's title.
  tokenizer: { html: () => undefined, tag: () => undefined, url: () => undefined },
  renderer: {
    // Nothing is loaded from other sites, so a picture is shown as its alt text.
    image: ({ text }) => String(html`[picture${text && `: ${text}`}]`),
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});

/** Wraps each narrated sentence that appears word for word on the page in a span that gives its start time. */
function sentenceMarker(cues: Captions['cues']): (escaped: string) => string {
  const waiting = cues.map(({ text, start }) => ({ start, text: sanitizeHtml(String(html`${text}`)) }));
  return (escaped) => {
    let done = '';
    let rest = escaped;
    for (let index = 0; index < waiting.length && rest.trim() !== ''; index += 1) {
      const cue = waiting[index];
      const at = cue ? rest.indexOf(cue.text) : -1;
      // A short cue, such as a heading, could match part of another sentence, so it must match at the start.
      if (!cue || at < 0 || (cue.text.length < 25 && rest.slice(0, at).trim() !== '')) continue;
      done += `${rest.slice(0, at)}<span data-at="${cue.start}">${cue.text}</span>`;
      rest = rest.slice(at + cue.text.length);
      waiting.splice(index, 1);
      index -= 1;
    }
    return done + rest;
  };
}

/**
 * Renders a report's Markdown as HTML: the part before the first section, and each section. `app` is the base URL for
 * links to records, on a page that the web app does not serve.
 */
export function renderReport(
  { id, markdown, kind }: Pick<Report, 'markdown' | 'kind'> & { id?: string },
  cues: Captions['cues'] = [],
  app = '',
): { opening: string; sections: string[] } {
  const linkAttributes = (href: string): sanitizeHtml.Attributes => {
    const period = id && kind !== 'work' && TIME_BOUND_PATH.test(href) ? `?report=${id}` : '';
    if (RECORD_PATH.test(href)) return { href: app + href + period, class: 'record' };
    return href.startsWith('/') ? {} : { href };
  };
  const options: sanitizeHtml.IOptions = {
    allowedTags: [...sanitizeHtml.defaults.allowedTags, 'del'],
    allowedAttributes: { a: ['href', 'class'], ol: ['start'] },
    transformTags: {
      a: (tagName, { href = '' }): sanitizeHtml.Tag => ({ tagName, attribs: linkAttributes(href) }),
    },
    textFilter: sentenceMarker(cues),
  };
  // marked allows `javascript:` links, so all of its output is sanitized.
  const render = (tokens: Token[]): string => sanitizeHtml(marked.parser(tokens), options);
  const tokens = marked.lexer(markdown);
  if (kind === 'work') {
    const rule = tokens.findIndex(({ type }) => type === 'hr');
    return {
      opening: render(tokens.slice(0, rule)),
      sections: [`<div class="document">${render(tokens.slice(rule + 1))}</div>`],
    };
  }
  const [opening, ...sections] = splitAt(2, tokens);
  return {
    opening: render(opening),
    sections: sections.map((section) => {
      const [lead, ...entries] = splitAt(3, section);
      return `<section>${render(lead)}${entries.map((entry) => `<article>${render(entry)}</article>`).join('')}</section>`;
    }),
  };
}

/**
 * Splits the tokens before each heading of the given depth. The first piece holds the tokens before the first heading.
 */
function splitAt(depth: number, tokens: Token[]): [Token[], ...Token[][]] {
  const runs: [Token[], ...Token[][]] = [[]];
  for (const token of tokens) {
    if (token.type === 'heading' && token.depth === depth) runs.push([]);
    runs.at(-1)?.push(token);
  }
  return runs;
}
