import { html } from 'hono/html';
import { sayStepPlace } from '../../../core/records/plan.js';
import { standingAttempt } from '../../../core/records/standing-attempt.js';
import { clip } from '../../../core/text/text.js';
import { asSentence, formatNumber } from '../../../core/text/words.js';
import type { Session } from '../../session.js';
import { listByUrgency, type WorkGroup } from '../../usecases/commission-status.js';
import type { CommissionWithAttempts } from '../../usecases/details.js';
import type { ReportPeriod } from '../../usecases/report-period.js';
import { recentWork, reportedWork } from '../../usecases/timeline.js';
import { sayState } from '../../views/commission-facts.js';
import { badge, emptyState } from './components.js';
import type { Markup, Page } from './layout.js';
import { timelineView } from './timeline.js';

const PAGE_SIZE = 30;
const HEADINGS: [WorkGroup, string][] = [
  ['needs-you', 'Waiting for you'],
  ['under-way', 'In line and running'],
  ['ended', 'Finished'],
];

function entry(commission: CommissionWithAttempts): Markup {
  const { id, title, state, terms, attempts } = commission;
  const facts = [id, terms.kind, sayStepPlace(commission)].filter(Boolean).join(' · ');
  const hasNotPassed = state === 'failed' || state === 'unverified';
  const reason = hasNotPassed && standingAttempt(commission, attempts)?.verdict?.reasons[0]?.message;
  return html`<li id="${id}"><a href="/work/${id}"><span>${clip(title, 200)}</span> ${badge(state, sayState(commission))}
${reason && html`<small>${asSentence(clip(reason, 160))}</small>`}<small>${facts}</small></a></li>`;
}

function pager(number: number, total: number): Markup | false {
  const last = Math.ceil(total / PAGE_SIZE);
  const previous = Math.min(number - 1, last);
  return (
    (last > 1 || number > 1) &&
    html`<nav class="work-pages" aria-label="Pages">${previous > 0 && html`<a href="/work?page=${previous}" rel="prev">Newer</a>`}
<span>Page ${formatNumber(number)} of ${formatNumber(last)}</span>${number < last && html`<a href="/work?page=${number + 1}" rel="next">Older</a>`}</nav>`
  );
}

/** One page of the list. The open first page polls for it. */
export function workFragment(session: Session, number: number): Markup {
  const { total, listed } = listByUrgency(session, (number - 1) * PAGE_SIZE, PAGE_SIZE);
  if (total === 0)
    return emptyState(
      'No work has been ordered yet.',
      html`Put <a href="/items">an item</a> up for tonight, or run <code>steward commission add</code>.`,
    );
  const groups = HEADINGS.map(([group, heading]) => {
    const entries = listed.filter((each) => each.group === group).map(({ commission }) => entry(commission));
    return (
      entries.length > 0 &&
      html`<section id="${group}"><h2>${heading}</h2><ul class="list work">${entries}</ul></section>`
    );
  });
  const recent = number === 1 ? recentWork(session) : null;
  return html`${groups}${pager(number, total)}
${recent && recent.attempts.length > 0 && html`<section id="lately"><h2>What ran lately</h2>${timelineView(recent, session.config.timezone)}</section>`}`;
}

export function workPage(session: Session, number: number): Page {
  const list = workFragment(session, number);
  return {
    title: 'Work',
    body: html`<h1>Work</h1>${number === 1 ? html`<div data-live="/work?part=live">${list}</div>` : list}`,
  };
}

/** The work that a report covers, with the verdicts that it had then. */
export function reportedWorkPage(session: Session, period: ReportPeriod): Page {
  const { id, title } = period.report;
  const work = reportedWork(session, period);
  return {
    title: `Work: ${title}`,
    body: html`<h1>Work</h1><h2>${title}</h2>
${work.attempts.length > 0 ? timelineView(work, session.config.timezone) : emptyState('No work ran in that time.', 'Work that was already waiting is in the full list.')}
<nav class="work-pages" aria-label="Related pages"><a href="/reports/${id}">Back to the report</a><a href="/work">All work, as it is now</a></nav>`,
  };
}
