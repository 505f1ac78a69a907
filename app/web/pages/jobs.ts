import { html } from 'hono/html';
import { nextSlot } from '../../../core/records/job.js';
import { sha256 } from '../../../core/text/text.js';
import { asSentence, listOf } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import type { Session } from '../../session.js';
import * as jobs from '../../usecases/jobs.js';
import { errorOf, type JobState, jobState, sayNotRun } from '../../views/job-text.js';
import { badge, colorClassOf, definitionList, emptyState } from './components.js';
import { actionForm } from './forms.js';
import type { Markup, Page, Visit } from './layout.js';

const SLOTS_SHOWN = 24;

const LABELS: Partial<Record<JobState, string>> = {
  waiting: 'waits for your answer',
  missed: 'missed runs',
  unknown: 'cut off',
  new: 'not run yet',
};

export function jobPath(name: string): string {
  return `/jobs/${encodeURIComponent(name)}`;
}

export function jobBadge(job: jobs.JobDetails): Markup {
  const state = jobState(job);
  return badge(state === 'overdue' ? 'failed' : state, LABELS[state] ?? state);
}

export function jobsPage(session: Session, visit: Visit): Page {
  const entries = jobs.list(session).map(
    (job) =>
      html`<article class="job"><h2 class="name"><a href="${jobPath(job.name)}">${job.name}</a> ${jobBadge(job)}</h2>
${jobSummary(session, job, visit)}</article>`,
  );
  return {
    title: 'Jobs',
    body: html`<h1>Jobs</h1>${entries.length > 0 ? entries : emptyState('There are no jobs.', html`List them under <code>jobs</code> in ${CONFIG_FILE}.`)}`,
  };
}

/** The buttons come first, so that a result which changes the text does not move them. */
export function jobSummary(session: Session, job: jobs.JobDetails, visit: Visit): Markup {
  const stamp = (at: number): string => localStamp(at, session.config.timezone);
  const slots = jobs.latestSlots(session, job.name, SLOTS_SHOWN);
  const marks = slots.map(
    ({ at, state }) => html`<i class="${colorClassOf(state)}" title="${stamp(at)}: ${state}"></i>`,
  );
  const next = nextSlot(job);
  const notRun = sayNotRun(job, session.clock.now());
  const lastRun = jobs.lastRun(session, job);
  const error = lastRun && errorOf(lastRun);
  return html`${jobButtons(job, visit)}
${slots.length > 0 && html`<div class="slots" role="img" aria-label="Its latest slots: ${slots.map(({ state }) => state).join(', ')}">${marks}</div>`}
${notRun.length > 0 && html`<p class="flash wary">${asSentence(listOf(notRun))} ${job.overdueSince !== null && remedyFor(job)}</p>`}
${definitionList([
  ['Schedule', job.schedule ? html`<code>${job.schedule.cron}</code>` : 'none'],
  [job.overdueSince === null ? 'Next' : 'Was due', next !== null && stamp(next)],
  ['Last run', lastRun ? `${stamp(lastRun.at)}, ${lastRun.state}${lastRun.note ? `: ${lastRun.note}` : ''}` : 'never'],
])}
${error && html`<pre class="output">${error}</pre>`}`;
}

function remedyFor({ config }: jobs.JobDetails): Markup {
  return config.wrapped
    ? html`Check the scheduler that starts it.`
    : html`Keep <code>steward up</code> running, or run <code>steward tick</code>.`;
}

function jobButtons({ name, config, schedule, paused }: jobs.JobDetails, visit: Visit): Markup {
  // A job's name can hold characters that a form's id cannot.
  const id = `job-${sha256(name).slice(0, 8)}`;
  const button = (form: string, action: string, label: string): Markup =>
    actionForm(visit, `${id}-${form}`, `${jobPath(name)}/${action}`, html`<button class="quiet">${label}</button>`);
  const canRun = (config.run ?? config.brief) !== undefined;
  const pause = paused ? button('pause', 'resume', 'Resume') : schedule && button('pause', 'pause', 'Pause');
  return html`<div class="job-buttons">${canRun && button('run', 'run', 'Run now')}${pause}</div>`;
}
