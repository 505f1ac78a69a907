import { html } from 'hono/html';
import { Marked, type Token, type TokenizerAndRendererExtension } from 'marked';
import sanitizeHtml from 'sanitize-html';
import type { Report } from '../../core/records/report.js';
import type { Captions } from './captions.js';

/** Any other path from the root is one that someone else's text meant for their own site, and leads nowhere here. */
const RECORD_PATH = /^\/(work|cards|items|reports|trials|changes|constitution|findings|jobs|log|seats)(?:[/?#]|$)/;

const LONGEST_RUN = 3000;

/** marked takes quadratic time over one long paragraph, so it is given such a one in pieces. */
const pieces: TokenizerAndRendererExtension = {
  name: 'piece',
  level: 'inline',
  tokenizer(text) {
    if (text.length <= LONGEST_RUN) return undefined;
    const raw = /^[\s\S]*[^\s\\](?=\s)/.exec(text.slice(0, LONGEST_RUN))?.[0] ?? text.slice(0, LONGEST_RUN);
    return { type: 'piece', raw, tokens: this.lexer.inlineTokens(raw) };
  },
  renderer({ tokens = [] }) {
    return this.parser.parseInline(tokens);
  },
};

const marked = new Marked({
  extensions: [pieces],
  // Tags stay text, and so does a bare address in an item's title.
  tokenizer: { html: () => undefined, tag: () => undefined, url: () => undefined },
  renderer: {
    // Nothing is loaded from elsewhere, so a picture is shown as its words.
    image: ({ text }) => String(html`[picture${text && `: ${text}`}]`),
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});

/** Wraps each sentence that is read aloud, where the page has it in the same words, in a mark that gives its time. */
function sentenceMarker(cues: Captions['cues']): (escaped: string) => string {
  const waiting = cues.map(({ text, start }) => ({ start, text: sanitizeHtml(String(html`${text}`)) }));
  return (escaped) => {
    let [done, rest] = ['', escaped];
    for (let index = 0; index < waiting.length && rest.trim() !== ''; index += 1) {
      const cue = waiting[index];
      const at = cue ? rest.indexOf(cue.text) : -1;
      // A short one, such as a heading, could be a mere part of some other sentence.
      if (!cue || at < 0 || (cue.text.length < 25 && rest.slice(0, at).trim() !== '')) continue;
      done += `${rest.slice(0, at)}<span data-at="${cue.start}">${cue.text}</span>`;
      rest = rest.slice(at + cue.text.length);
      waiting.splice(index--, 1);
    }
    return done + rest;
  };
}

/**
 * A report's Markdown as HTML: what stands before its first section, and each section. `app` is where the
 * links to records lead, for a page that the web app does not serve.
 */
export function renderReport(
  { markdown, kind }: Pick<Report, 'markdown' | 'kind'>,
  cues: Captions['cues'] = [],
  app = '',
): { opening: string; sections: string[] } {
  const options: sanitizeHtml.IOptions = {
    allowedTags: [...sanitizeHtml.defaults.allowedTags, 'del'],
    allowedAttributes: { a: ['href', 'class'], ol: ['start'] },
    transformTags: {
      a: (tagName, { href = '' }): sanitizeHtml.Tag => ({
        tagName,
        attribs: RECORD_PATH.test(href) ? { href: app + href, class: 'record' } : href.startsWith('/') ? {} : { href },
      }),
    },
    textFilter: sentenceMarker(cues),
  };
  // marked lets `javascript:` links through, so all that it makes is sanitized.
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

/** Cuts a run of tokens before each heading of the given depth. The first piece is what came before any. */
function splitAt(depth: number, tokens: Token[]): [Token[], ...Token[][]] {
  const runs: [Token[], ...Token[][]] = [[]];
  for (const token of tokens) {
    if (token.type === 'heading' && token.depth === depth) runs.push([]);
    runs.at(-1)?.push(token);
  }
  return runs;
}
