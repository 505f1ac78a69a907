import { html } from 'hono/html';
import { type CommissionAttempt, deliverableOf, spendOfAttempt } from '../../../core/records/attempt.js';
import { sayByline } from '../../../core/records/byline.js';
import { type Commission, PENDING_STATES } from '../../../core/records/commission.js';
import { failedRunIn, sayFailedRun } from '../../../core/records/failure.js';
import { sayStepPlace, saySteps } from '../../../core/records/plan.js';
import { sayComparison, sayProof } from '../../../core/records/proof.js';
import { accountIn, receiptsOf } from '../../../core/records/receipt.js';
import { reviewParts, sayReview } from '../../../core/records/review.js';
import { saySpend } from '../../../core/records/spend.js';
import { clip, printable } from '../../../core/text/text.js';
import { formatNumber } from '../../../core/text/words.js';
import { localStamp, localTime } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import type { Session } from '../../session.js';
import * as commissions from '../../usecases/commissions.js';
import * as reports from '../../usecases/reports.js';
import type { Timeline } from '../../usecases/timeline.js';
import { recentWork } from '../../usecases/timeline.js';
import { claimsView } from './claims.js';
import { badge, colorClassOf, definitionList, diffView, emptyState, itemLink, workLink } from './components.js';
import type { Markup, Page } from './layout.js';

/** One bar of the timeline. `to` is null while it is still running. */
interface TimelineBar {
  label: Markup | string;
  state: string;
  from: number;
  to: number | null;
}

const MAX_BARS = 200;
const COMMISSIONS_SHOWN = 50;

function stateOf({ state, verdict }: CommissionAttempt): string {
  return verdict?.result ?? (state === 'started' || state === 'finished' ? 'running' : state);
}

function timeline(recent: Timeline, zone: string): Markup {
  const { now } = recent;
  const attempts = recent.attempts.map((attempt): TimelineBar => {
    const { order, number, startedAt, finishedAt } = attempt;
    return {
      label: workLink(order.commission, `${clip(order.title, 80)}${number > 1 ? `, attempt ${number}` : ''}`),
      state: stateOf(attempt),
      from: startedAt ?? order.at,
      to: finishedAt,
    };
  });
  if (attempts.length === 0)
    return emptyState(
      'No work has run lately.',
      html`Order some with <code>steward commission add</code>, or tag an item #steward.`,
    );

  const from = Math.min(...attempts.map((bar) => bar.from));
  const to = Math.max(...attempts.map((bar) => bar.to ?? now));
  const generations = recent.generations
    .map(
      ({ generation, seat, startedAt, endedAt }): TimelineBar => ({
        label: `Generation ${generation}, ${seat === null ? 'caretaker' : `on ${seat}`}`,
        state: 'lease',
        from: startedAt,
        to: endedAt,
      }),
    )
    .filter((bar) => attempts.some((attempt) => bar.from <= (attempt.to ?? now) && (bar.to ?? now) >= attempt.from));
  const percent = (at: number): number => (100 * (Math.min(Math.max(at, from), to) - from)) / Math.max(to - from, 1);
  const bars = [...generations, ...attempts].map(
    (bar) => html`<li><span>${bar.label}</span>${bar.state !== 'lease' && badge(bar.state)}
<div class="track"><i class="${colorClassOf(bar.state)}" style="left:${Math.min(99, percent(bar.from)).toFixed(1)}%;width:${(percent(bar.to ?? now) - percent(bar.from)).toFixed(1)}%"></i></div></li>`,
  );
  return html`<p class="axis"><span>${localStamp(from, zone)}</span><span>${sayDuration(to - from)}</span><span>${localTime(to, zone)}</span></p><ul class="timeline">${bars}</ul>`;
}

/** The HTML fragment that the open page polls for. */
export function workFragment(session: Session): Markup {
  const recent = recentWork(session, MAX_BARS);
  const all = recent.commissions;
  const isPending = ({ state }: Commission): boolean => PENDING_STATES.includes(state);
  const pendingFirst = [...all.filter(isPending), ...all.filter((commission) => !isPending(commission))];
  const shown = pendingFirst.slice(0, COMMISSIONS_SHOWN);
  const entries = shown.map((commission) => {
    const { id, title, state, terms } = commission;
    const facts = [id, terms.kind, sayStepPlace(commission)].filter(Boolean).join(' · ');
    return html`<li>${workLink(id, title)} ${badge(state)}<small>${facts}</small></li>`;
  });
  return html`<h2>The night</h2>${timeline(recent, session.config.timezone)}
${all.length > 0 && html`<h2>Commissions</h2><ul class="list">${entries}</ul>`}
${all.length > shown.length && html`<p class="aside">${formatNumber(all.length - shown.length)} more are in <code>steward commission list</code>.</p>`}`;
}

export function workPage(session: Session): Page {
  return { title: 'Work', body: html`<h1>Work</h1><div data-live="/work?part=live">${workFragment(session)}</div>` };
}

export async function commissionPage(session: Session, name: string): Promise<Page> {
  const commission = commissions.show(session, name);
  const { id, title, state, item, terms } = commission;
  const patch = await commissions.diff(session, id);
  const attempts = commission.attempts
    .toReversed()
    .map((attempt) => attemptView(attempt, reports.idForAttempt(session, attempt.id), session.config.timezone));
  return {
    title: clip(title, 80),
    body: html`<h1>${title}</h1>
${definitionList([
  ['State', badge(state)],
  ['Kind', terms.kind],
  ['Item', itemLink(item)],
  ['Part of a plan', sayStepPlace(commission)],
  ['Blind with', terms.blindWith && workLink(terms.blindWith)],
  ['Brief', terms.brief],
  ['Command', terms.run && html`<code>${terms.run}</code>`],
  ['Effects', terms.effects.join(', ')],
])}
${attempts}
${patch && html`<h2>The change</h2>${diffView(patch.text, id)}`}`,
  };
}

function attemptView(attempt: CommissionAttempt, report: string | null, zone: string): Markup {
  const { number, startedAt, outcome, verdict, branch, recalled } = attempt;
  const spend = spendOfAttempt(attempt);
  const failure = failedRunIn(outcome?.receipts ?? []);
  const account = accountIn(outcome?.receipts ?? []);
  const modelText = deliverableOf(attempt)?.text.trim();
  const chapters = receiptsOf(outcome?.receipts ?? [], 'chapter');
  return html`<h2>Attempt ${number}</h2>
${definitionList([
  ['Result', badge(stateOf(attempt))],
  ['Because', verdict?.reasons.map(({ message }) => message).join('\n') || recalled],
  ['Shown', verdict?.result === 'passed' && sayProof(verdict)],
  ['Checks', verdict?.checks.map(sayComparison).join('\n')],
  ['Review', sayReview(attempt)],
  ['Its outcome', account.outcome],
  ['It has not done', account.notDone],
  ['It proposes next', account.followUps.join('\n')],
  ['Model', sayByline(attempt)],
  ['Spend', spend && saySpend(spend)],
  ['Started', startedAt !== null && localStamp(startedAt, zone)],
  ['Branch', branch],
  ['Chapters', chapters.length > 0 && html`${chapters.map(({ id }) => html`<a href="/recall/${id}">${id}</a> `)}`],
  ['Report', report && html`<a href="/reports/${report}">${report}</a>`],
])}
${claimsView(outcome?.receipts ?? [])}
${modelText && html`<p class="aside">In its own words:</p><pre>${printable(modelText)}</pre>`}
${reviewParts(attempt).map(([label, text]) => html`<p class="aside">${label}:</p><pre>${printable(text)}</pre>`)}
${account.steps && html`<p class="aside">The steps:</p><blockquote class="prose">${printable(saySteps(account.steps))}</blockquote>`}
${failure && html`<p class="aside">From <code>${clip(failure.ran.run, 200)}</code>:</p><pre>${sayFailedRun(failure, 4000)}</pre>`}`;
}
