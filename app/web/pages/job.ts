import { html } from 'hono/html';
import { type ProcessRun, sayEnding } from '../../../core/records/receipt.js';
import { lastLinesWithError } from '../../../core/text/error-line.js';
import { clip, printable, splitLines } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import type { Session } from '../../session.js';
import type { SlotDetails } from '../../usecases/details.js';
import * as jobs from '../../usecases/jobs.js';
import { processesOf, sayScores, saySlot } from '../../views/job-text.js';
import { badge, definitionList, emptyState, workLink } from './components.js';
import { jobBadge, jobPath, jobSummary } from './jobs.js';
import type { Markup, Page, Visit } from './layout.js';
import { pageLinks } from './paging.js';

const PAGE_SIZE = 20;
const LINES_SHOWN = 100;
const LINE_LENGTH = 500;

const ORIGINS = { schedule: '', manual: ', started by you', wrapped: ', started by another scheduler' };

export function jobPage(session: Session, name: string, page: number, visit: Visit): Page {
  const { job, slots, earlier } = jobs.history(session, name, PAGE_SIZE, (page - 1) * PAGE_SIZE);
  const command = jobs.commandOf(session, job);
  const runs = slots.toReversed().map((slot) => runView(slot, slot.id === job.lastRun?.id, session.config.timezone));
  return {
    title: name,
    body: html`<h1>${name} ${jobBadge(job)}</h1>
${jobSummary(session, job, visit)}
${definitionList([
  [job.config.run ? 'Command' : 'Brief', command && html`<code>${printable(command)}</code>`],
  ['Scores', job.lastRun && sayScores(job)],
])}
<h2>Runs</h2>
${job.isRunning && html`<p class="aside page-links"><a href="${jobPath(name)}">It is running. Check again</a></p>`}
${runs.length > 0 ? runs : emptyState('There is no run to show.', 'Each run is listed here, with its output.')}
${pageLinks(jobPath(name), page, earlier > 0 && count(earlier, 'earlier run'))}`,
  };
}

function runView(slot: SlotDetails, isOpen: boolean, zone: string): Markup {
  const { state, at, origin, late, commission } = slot;
  const lateness = late && state !== 'missed' ? ', late' : '';
  return html`<details class="run" ${isOpen && 'open'}><summary>${localStamp(at, zone)}${ORIGINS[origin]}${lateness} ${badge(state, state === 'unknown' ? 'cut off' : state)}</summary>
<p class="aside">${saySlot('It', slot)} ${commission && workLink(commission.id, 'See its work')}</p>
${processesOf(slot).map(({ label, ran }) => processView(label, ran))}</details>`;
}

function processView(label: string, { ending, stdout, stderr, ms }: ProcessRun): Markup {
  const output = printable([stdout.trimEnd(), stderr.trimEnd()].filter(Boolean).join('\n'));
  const lines = lastLinesWithError(splitLines(output), LINES_SHOWN).map((line) => clip(line, LINE_LENGTH));
  const took = ending.kind === 'exited' ? `, in ${sayDuration(ms)}` : '';
  return html`<p class="aside">${label} ${sayEnding(ending)}${took}${output ? ':' : ', and printed nothing.'}</p>
${output && html`<pre class="output">${lines.join('\n')}</pre>`}`;
}
