import { html, raw } from 'hono/html';
import { Marked, type Token } from 'marked';
import sanitizeHtml from 'sanitize-html';
import { hasAudio, type Report } from '../core/records/report.js';
import { STYLE } from './style.js';

/** A page may load its own audio and nothing else, and runs no script. */
export const CONTENT_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; media-src 'self' file:; img-src data:; base-uri 'none'; form-action 'none'";

// A bare address in an item's title stays text, and does not become a link.
const marked = new Marked({ tokenizer: { url: () => undefined } });

/** marked lets scripts and `javascript:` links through, so all that it makes is sanitized. */
function render(tokens: Token[]): string {
  return sanitizeHtml(marked.parser(tokens), { allowedAttributes: { a: ['href'], ol: ['start'] } });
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

/** The frame of every page. `nav` and `body` are HTML that is already safe. */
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

/** A report as a page. `media` is where its narration is, as seen from the page. */
export function reportPage(report: Report, media: { audio: string; transcript: string }, nav = ''): string {
  const [opening, ...sections] = splitAt(2, marked.lexer(report.markdown));
  const whole = Math.round(report.seconds ?? 0);
  const length = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
  const player = !hasAudio(report)
    ? html`<p class="listen">${report.seconds === null ? 'This report has not been narrated.' : 'This report is old, and its narration has been removed.'}</p>`
    : html`<figure class="listen">
<audio controls preload="metadata" src="${media.audio}" aria-label="Narration"></audio>
<figcaption>Listen, ${length} · <a href="${media.transcript}">Transcript</a></figcaption>
</figure>`;

  const body = sections.map((section) => {
    const [lead, ...entries] = splitAt(3, section);
    return `<section>${render(lead)}${entries.map((entry) => `<article>${render(entry)}</article>`).join('')}</section>`;
  });
  return layout(report.title, nav, `<header>${render(opening)}${player}</header>${body.join('\n')}`);
}
