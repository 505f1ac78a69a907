import { html } from 'hono/html';
import { nextSlot } from '../../../core/records/job.js';
import { localStamp } from '../../../core/time/calendar.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import type { Session } from '../../session.js';
import * as jobs from '../../usecases/jobs.js';
import { badge, colorClassOf, definitionList, emptyState } from './components.js';
import type { Page } from './layout.js';

const SLOTS_SHOWN = 24;

export function jobsPage(session: Session): Page {
  const stamp = (at: number): string => localStamp(at, session.config.timezone);
  const entries = jobs.list(session).map((job) => {
    const { name, schedule, paused, lastRun } = job;
    const slots = jobs.latestSlots(session, name, SLOTS_SHOWN);
    const next = nextSlot(job);
    const scores = Object.entries(job.scores).flatMap(([aspect, score]) =>
      score === null ? [] : `${aspect} ${Math.round(100 * score)}%`,
    );
    const marks = slots.map(
      ({ at, state }) => html`<i class="${colorClassOf(state)}" title="${stamp(at)}: ${state}"></i>`,
    );
    return html`<article><h2 class="name">${name} ${paused ? badge('paused') : lastRun && badge(lastRun.state)}</h2>
${slots.length > 0 && html`<div class="slots" role="img" aria-label="Its latest slots: ${slots.map(({ state }) => state).join(', ')}">${marks}</div>`}
${definitionList([
  ['Schedule', schedule && html`<code>${schedule.cron}</code>`],
  ['Next', next !== null && stamp(next)],
  ['Last run', lastRun ? `${stamp(lastRun.at)}${lastRun.note ? `: ${lastRun.note}` : ''}` : 'never'],
  ['Scores', scores.join(', ')],
])}</article>`;
  });
  return {
    title: 'Jobs',
    body: html`<h1>Jobs</h1>${entries.length > 0 ? entries : emptyState('There are no jobs.', html`List them under <code>jobs</code> in ${CONFIG_FILE}.`)}`,
  };
}
