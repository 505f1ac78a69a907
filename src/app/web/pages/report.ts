import { html, raw } from 'hono/html';
import { localStamp } from '../../../core/calendar.js';
import { MORNING_CARDS } from '../../../core/records/card.js';
import type { Report } from '../../../core/records/report.js';
import { hasAudio } from '../../../core/records/report.js';
import { capital, count, several } from '../../../core/words.js';
import { rankedCards } from '../../../decisions/rank.js';
import { captionsOf, sayLength } from '../../../reports/captions.js';
import { FILE_NAMES } from '../../../reports/files.js';
import { renderReport, whyUnvoiced } from '../../../reports/page.js';
import { latestReport, listReports } from '../../../store/reports.js';
import type { Session } from '../../session.js';
import { problemsIn } from '../../status.js';
import { cardForm } from './card.js';
import { badge, empty } from './parts.js';
import type { Markup, Page } from './shell.js';

/** The browser's own controls, which work with no script. The script adds speed, resuming and the lock screen. */
function player(report: Report): Markup {
  const { id, title, seconds } = report;
  if (!hasAudio(report)) return html`<p class="aside">${whyUnvoiced(report)}</p>`;
  return html`<div class="player" data-report="${id}" data-title="${title}">
<audio controls preload="metadata" src="/reports/${id}/${FILE_NAMES.audio}" aria-label="Narration, ${sayLength(seconds ?? 0)}">
<track kind="metadata" src="/reports/${id}/${FILE_NAMES.transcript}" default></audio>
<button class="speed" aria-label="Speed" hidden>1×</button>
<p class="caption" hidden></p>
</div>`;
}

export function morningPage({ store, workspace, config }: Session): Page {
  const [report, cards, problems] = [latestReport(store), rankedCards(store), problemsIn(store, config)];
  const [short] = report ? renderReport(report.markdown, captionsOf(workspace, report).cues).sections : [];
  const more = cards.length - MORNING_CARDS;
  const head = report
    ? html`<h1>${report.title}</h1>
<p class="aside">Written at ${localStamp(report.stagedAt, config.timezone)} · <a href="/reports/${report.id}">Read it all</a></p>
${player(report)}${raw(short ?? '')}`
    : html`<h1>Good morning</h1>${empty('There is no report yet.', html`Run <code>steward night</code>, or leave <code>steward up</code> running overnight.`)}`;
  return {
    title: 'This morning',
    body: html`${problems.map((problem) => html`<p class="flash wary">${problem}</p>`)}${head}
<h2>Needs you</h2>
${cards.length > 0 ? cards.slice(0, MORNING_CARDS).map((card) => cardForm(store, card, '/')) : empty('Nothing needs you.', 'No question is waiting.')}
${more > 0 && html`<p class="aside"><a href="/cards">${capital(several(more, 'more card waits', 'more cards wait'))}</a></p>`}`,
  };
}

const REPORTS_SHOWN = 100;

export function reportsPage({ store, config }: Session): Page {
  const all = listReports(store);
  const entries = all.slice(0, REPORTS_SHOWN).map(
    (
      report,
    ) => html`<li><a href="/reports/${report.id}">${report.title}</a> ${report.readAt === null && badge('unread')}
<small>${report.headline}</small>
<small>${localStamp(report.stagedAt, config.timezone)} · ${hasAudio(report) ? sayLength(report.seconds ?? 0) : 'no narration'}</small></li>`,
  );
  return {
    title: 'Reports',
    body: html`<h1>Reports</h1>
${all.length > 0 ? html`<ul class="list">${entries}</ul>` : empty('There are none yet.', 'Every night ends with one.')}
${all.length > REPORTS_SHOWN && html`<p class="aside">${count(all.length - REPORTS_SHOWN, 'older report is', 'older reports are')} in <code>steward report list</code>.</p>`}`,
  };
}

export function reportView({ workspace }: Session, report: Report): Page {
  const { cues } = captionsOf(workspace, report);
  const { opening, sections } = renderReport(report.markdown, cues);
  const transcript = cues.map(
    ({ text, start }) => html`<button data-at="${start}"><small>${sayLength(start)}</small> ${text}</button>`,
  );
  return {
    title: report.title,
    body: html`<header>${raw(opening)}</header>${player(report)}${raw(sections.join('\n'))}
${cues.length > 0 && html`<details class="transcript"><summary>What is read aloud</summary>${transcript}</details>`}`,
  };
}
