import { html, raw } from 'hono/html';
import { Marked, type Token } from 'marked';
import sanitizeHtml from 'sanitize-html';
import { hasAudio, type Report } from '../core/records/report.js';
import { type Captions, sayLength } from './captions.js';
import { STYLE } from './style.js';

/** A page may load its own audio and nothing else, and runs no script. */
const CONTENT_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; media-src 'self' file:; img-src data:; base-uri 'none'; form-action 'none'";

// A bare address in an item's title stays text, and does not become a link.
const marked = new Marked({ tokenizer: { url: () => undefined } });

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

/** A report's Markdown as HTML: what stands before its first section, and then each section. */
export function renderReport(markdown: string, cues: Captions['cues'] = []): { opening: string; sections: string[] } {
  const textFilter = sentenceMarker(cues);
  // marked lets scripts and `javascript:` links through, so all that it makes is sanitized.
  const render = (tokens: Token[]): string =>
    sanitizeHtml(marked.parser(tokens), { allowedAttributes: { a: ['href'], ol: ['start'] }, textFilter });
  const [opening, ...sections] = splitAt(2, marked.lexer(markdown));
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
  const pieces: [Token[], ...Token[][]] = [[]];
  for (const token of tokens) {
    if (token.type === 'heading' && token.depth === depth) pieces.push([]);
    pieces.at(-1)?.push(token);
  }
  return pieces;
}

/** The frame of a page that opens from a folder. `nav` and `body` are HTML that is already safe. */
export function layout(title: string, nav: string, body: string): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
<link rel="icon" href="data:,">
<title>${title} · Steward</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<nav><span>Steward</span>${raw(nav)}</nav>
<main>${raw(body)}</main>
</body>
</html>
`);
}

export function whyUnvoiced({ seconds }: Report): string {
  return seconds === null
    ? 'This report has not been narrated.'
    : 'This report is old, and its narration has been removed.';
}

/** A report as a page that needs no server. `media` is where its narration is, as seen from the page. */
export function reportPage(report: Report, media: { audio: string; transcript: string }, nav = ''): string {
  const { opening, sections } = renderReport(report.markdown);
  const player = !hasAudio(report)
    ? html`<p class="listen">${whyUnvoiced(report)}</p>`
    : html`<figure class="listen">
<audio controls preload="metadata" src="${media.audio}" aria-label="Narration"></audio>
<figcaption>Listen, ${sayLength(report.seconds ?? 0)} · <a href="${media.transcript}">Transcript</a></figcaption>
</figure>`;
  return layout(report.title, nav, `<header>${opening}${player}</header>${sections.join('\n')}`);
}
