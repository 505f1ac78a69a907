import { html } from 'hono/html';
import type { DiffLine, TextDiff } from '../../../core/diff/lines.js';
import { sayBytes } from '../../../core/limits.js';
import { REDACTED } from '../../../core/secrets/redactor.js';
import { hasHiddenCharacters } from '../../../core/text/hidden-characters.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { formatNumber } from '../../../core/text/words.js';
import { MOST_FILE_BYTES } from '../../usecases/file-diffs.js';
import type { OpenedFile, ReviewedFile } from '../../usecases/review-change.js';
import { fileSummary } from './change-words.js';
import type { Markup, Page } from './layout.js';
import { visibleLine } from './visible-text.js';

/** Where the reader is in a change. `card` is the card that they came from, if any. */
export interface Place {
  card: string | null;
  page: number;
  asText: boolean;
}

export function changeAddress(
  attempt: string,
  file: ReviewedFile | null,
  { card, page = 1, asText }: Partial<Place>,
): string {
  const query = [card && `card=${card}`, page > 1 && `page=${page}`, asText && 'text=1'].filter(Boolean).join('&');
  return `/attempts/${attempt}/files${file ? `/${file.key}` : ''}${query && `?${query}`}`;
}

/** It keeps its own place at the top of the change, so it covers nothing that cannot be scrolled into view. */
export function changeBar(commission: string, card: string | null, list: string): Markup {
  const back = card
    ? html`<a href="/cards/${card}#${card}-buttons">Back to the buttons</a>`
    : html`<a href="/work/${commission}">Back to the work</a>`;
  return barWith(back, list);
}

export function barWith(back: Markup, list: string): Markup {
  return html`<p class="change-bar">${back}<a href="${list}">All files</a></p>`;
}

const NOTES: Record<TextDiff['notes'][number], string> = {
  'only-line-endings': 'Only the line endings change. CR marks a line that ends in CRLF.',
  crlf: 'Its lines end in CRLF.',
  'not-utf8': 'It is not UTF-8, so each byte is shown as one character.',
  redacted: `What looks like a secret is shown as ${REDACTED}. The file holds the real text.`,
};

/** One page of a file's diff, with a link to the next. */
export function fileLines({ attempt, commission, file, diff }: Omit<OpenedFile, 'files'>, place: Place): Markup {
  const address = (to: Partial<Place>): string => changeAddress(attempt, file, { ...place, ...to });
  if (diff.kind !== 'text') {
    return diff.kind === 'binary'
      ? html`<p class="aside">It is a binary file.</p><a class="more" href="${address({ asText: true })}">Show its bytes as text</a>`
      : html`<p class="aside">It is over ${sayBytes(MOST_FILE_BYTES)}, so its lines are not shown here. Read it with <code>steward commission diff ${commission}</code>.</p>`;
  }
  const { page } = place;
  const lines = diff.pages[page - 1] ?? [];
  const isHiding = lines.some(({ kind, text }) => kind !== 'same' && hasHiddenCharacters(text));
  const notes = [
    ...(page === 1 ? diff.notes.map((note) => NOTES[note]) : []),
    ...(isHiding ? ['It has characters that cannot be seen. Each is shown by its number.'] : []),
    ...(lines.length === 0 ? ['No line changes.'] : []),
  ];
  const next = page < diff.pages.length && `Part ${formatNumber(page + 1)} of ${formatNumber(diff.pages.length)}`;
  return html`${notes.map((note) => html`<p class="aside">${note}</p>`)}
${lines.length > 0 && html`<div class="diff">${lines.map(lineView)}</div>`}
${next && html`<a class="more" href="${address({ page: page + 1 })}">Read on: ${next.toLowerCase()}</a>`}`;
}

const SIGNS = { added: '+', removed: '−', same: '', gap: '' };

function lineView({ kind, number, text, isUnterminated }: DiffLine): Markup {
  if (kind === 'gap') return html`<div class="gap">⋯</div>`;
  return html`<div class="${kind}"><i>${number}</i><b>${SIGNS[kind]}</b><span>${visibleLine(text)}${isUnterminated && html`<mark class="note">no final newline</mark>`}</span></div>`;
}

export function filePage(opened: OpenedFile, place: Place): Page {
  const { attempt, commission, file, files } = opened;
  const { card, page } = place;
  const index = files.indexOf(file);
  const link = (label: string, to: ReviewedFile | undefined, at: Partial<Place> = { card }): Markup =>
    to ? html`<a class="quiet" href="${changeAddress(attempt, to, at)}">${label}</a>` : html`<span></span>`;
  const previous =
    page > 1 ? link('Previous part', file, { ...place, page: page - 1 }) : link('Previous file', files[index - 1]);
  const steps = html`<p class="steps">${previous}${link('Next file', files[index + 1])}</p>`;
  return {
    title: clip(oneLine(file.path), 80),
    body: html`<section class="change">
${changeBar(commission, card, changeAddress(attempt, null, { card }))}
<h1>File ${formatNumber(index + 1)} of ${formatNumber(files.length)}${page > 1 && `, part ${formatNumber(page)}`}</h1>
${steps}
<p class="file">${fileSummary(file)}</p>
<div class="lines">${fileLines(opened, place)}</div>
${steps}
</section>`,
  };
}
