import { html } from 'hono/html';
import { count, formatNumber, listOf } from '../../../core/text/words.js';
import type { Change, ReviewedFile } from '../../usecases/review-change.js';
import { barWith, changeAddress, changeBar, fileLines } from './change-file.js';
import { fileSummary, lineCounts, ROLE_LABELS } from './change-words.js';
import { workLink } from './components.js';
import type { Markup, Page } from './layout.js';
import { visibleName } from './visible-text.js';

export const FILES_A_PAGE = 500;

export interface ChangeViewOptions {
  /** The id of the element on this page that holds the buttons. */
  buttons?: string;
  /** The card that a file's own page leads back to. Without one, it leads to the work. */
  card?: string | null;
  page?: number;
}

/** Every file of a change, with its heading. Put it below the proof and the buttons, once on a page. */
export function changeView(change: Change, options: ChangeViewOptions = {}): Markup {
  const { buttons } = options;
  const bar = buttons && barWith(html`<a href="#${buttons}">Back to the buttons</a>`, '#diff');
  // The id keeps files that the script has opened from staying on under another change.
  return html`<section id="change-${change.attempt}-${change.commit}" class="change"><h2 id="diff">The change</h2>${bar}${changeBody(change, options)}</section>`;
}

export function changePage(change: Change, card: string | null, page: number): Page {
  const title = `The change of ${change.attempt}`;
  const bar = changeBar(change.commission, card, '#diff');
  return {
    title,
    body: html`<section class="change">${bar}<h1 id="diff">${title}</h1>${changeBody(change, { card, page })}</section>`,
  };
}

function changeBody(change: Change, { card = null, page = 1 }: ChangeViewOptions): Markup {
  const { attempt, commission, files, diffs, lost } = change;
  if (lost)
    return html`<p>This change cannot be shown. ${lost.cause} It changed:</p>
<ul class="files">${lost.paths.map((path) => html`<li class="file"><span class="path">${visibleName(path)}</span></li>`)}</ul>`;
  const rows = files.slice((page - 1) * FILES_A_PAGE, page * FILES_A_PAGE).map((file) => {
    const address = diffs ? `#file-${file.key}` : changeAddress(attempt, file, { card });
    return html`<li><a class="file" href="${address}">${fileSummary(file)}</a></li>`;
  });
  const rest = files.length - page * FILES_A_PAGE;
  const opened = files.map((file, index) => {
    const diff = diffs?.[index];
    const lines = diff && fileLines({ attempt, commission, file, diff }, { card, page: 1, asText: false });
    return (
      lines && html`<p class="file" id="file-${file.key}">${fileSummary(file)}</p><div class="lines">${lines}</div>`
    );
  });
  const isOneOpenFile = diffs?.length === 1;
  return html`${overview(change)}
${!isOneOpenFile && html`<ul class="files">${rows}</ul>`}
${rest > 0 && html`<a class="more" href="${changeAddress(attempt, null, { card, page: page + 1 })}">${count(rest, 'more file')}</a>`}
${opened}`;
}

function overview({ attempt, commission, commit, brings, files }: Change): Markup {
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, { lines }) => sum + (lines?.[side] ?? 0), 0);
  const hasRename = files.some(({ how }) => how === 'renamed');
  const links = brings.map((id, index) => html`${index > 0 && ', '}${workLink(id)}`);
  return html`<p class="aside">${count(files.length, 'file')}, ${lineCounts({ added: total('added'), removed: total('removed') })}, from ${workLink(commission, attempt)}${commit && html` at <code>${commit.slice(0, 10)}</code>`}. ${hasRename && 'A renamed file counts once. '}${sayRoles(files)}</p>
${brings.length > 0 && html`<p class="brings">It is built on other work, which lands with it: ${links}. Those files are listed here too.</p>`}
${commit === null && html`<p class="aside">This workspace has no git, so the work is compared with your files as they are now.</p>`}`;
}

function sayRoles(files: readonly ReviewedFile[]): string {
  const marked = Object.entries(ROLE_LABELS).flatMap(([role, label]) => {
    const found = files.filter((file) => file.role === role).length;
    return found > 0 ? `${label} (${formatNumber(found)})` : [];
  });
  return marked.length > 0 ? `Marked: ${listOf(marked)}.` : '';
}
