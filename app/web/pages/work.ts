import { html } from 'hono/html';
import { type CommissionAttempt, deliverableOf, spendOfAttempt } from '../../../core/records/attempt.js';
import { COMMISSION_STATES, type Commission, PENDING_STATES } from '../../../core/records/commission.js';
import { culpritIn, sayCulprit } from '../../../core/records/failure.js';
import { bylineWanted, isModelWork } from '../../../core/records/order.js';
import { sayComparison, sayProof } from '../../../core/records/proof.js';
import { servedModels } from '../../../core/records/provenance.js';
import { accountIn, receiptsOf } from '../../../core/records/receipt.js';
import { saySpend } from '../../../core/records/spend.js';
import { clip, printable } from '../../../core/text/text.js';
import { figure, listOf } from '../../../core/text/words.js';
import { localStamp, localTime } from '../../../core/time/calendar.js';
import { DAY, sayDuration } from '../../../core/time/duration.js';
import { attemptsOf, attemptsSince } from '../../../store/attempts.js';
import { commissionsIn } from '../../../store/commissions.js';
import { eventsSince, lastEvent } from '../../../store/events.js';
import { listGenerations } from '../../../store/lease.js';
import { reportFor } from '../../../store/reports.js';
import { diffOf } from '../../diff.js';
import type { Session } from '../../session.js';
import { badge, diffView, empty, facts, itemLink, toneOf, workLink } from './parts.js';
import type { Markup, Page } from './shell.js';

/** One bar of the timeline. It has no end while it goes on. */
interface Stretch {
  label: Markup | string;
  state: string;
  from: number;
  to: number | null;
}

const MOST_BARS = 200;
const COMMISSIONS_SHOWN = 50;

function stateOf({ state, verdict }: CommissionAttempt): string {
  return verdict?.result ?? (state === 'started' || state === 'finished' ? 'running' : state);
}

/** From the start of the latest night, or of the day behind us if work has run since outside one. */
function timeline({ store, config }: Session): Markup {
  const now = store.clock.now();
  const since = Math.min(lastEvent(store, 'night.started')?.at ?? now, now - DAY);
  const attempts = attemptsSince(store, since)
    .slice(-MOST_BARS)
    .map((attempt): Stretch => {
      const { order, number, startedAt, finishedAt } = attempt;
      return {
        label: workLink(order.commission, `${clip(order.title, 80)}${number > 1 ? `, attempt ${number}` : ''}`),
        state: stateOf(attempt),
        from: startedAt ?? order.at,
        to: finishedAt,
      };
    });
  if (attempts.length === 0)
    return empty(
      'No work has run lately.',
      html`Order some with <code>steward commission add</code>, or tag an item #steward.`,
    );

  const from = Math.min(...attempts.map((bar) => bar.from));
  const to = Math.max(...attempts.map((bar) => bar.to ?? now));
  const ends = new Map(eventsSince(store, 'lease.released', from).map(({ generation, at }) => [generation, at]));
  const generations = listGenerations(store)
    .map(
      ({ generation, seat, startedAt }, n, all): Stretch => ({
        label: `Generation ${generation}, ${seat === null ? 'caretaker' : `on ${seat}`}`,
        state: 'lease',
        from: startedAt,
        to: ends.get(generation) ?? all[n + 1]?.startedAt ?? null,
      }),
    )
    .filter((bar) => attempts.some((attempt) => bar.from <= (attempt.to ?? now) && (bar.to ?? now) >= attempt.from));
  const percent = (at: number): number => (100 * (Math.min(Math.max(at, from), to) - from)) / Math.max(to - from, 1);
  const bars = [...generations, ...attempts].map(
    (bar) => html`<li><span>${bar.label}</span>${bar.state !== 'lease' && badge(bar.state)}
<div class="track"><i class="${toneOf(bar.state)}" style="left:${Math.min(99, percent(bar.from)).toFixed(1)}%;width:${(percent(bar.to ?? now) - percent(bar.from)).toFixed(1)}%"></i></div></li>`,
  );
  return html`<p class="axis"><span>${localStamp(from, config.timezone)}</span><span>${sayDuration(to - from)}</span><span>${localTime(to, config.timezone)}</span></p><ul class="timeline">${bars}</ul>`;
}

/** The part that the page fetches again while it is open. */
export function liveWork(session: Session): Markup {
  const all = commissionsIn(session.store, COMMISSION_STATES).reverse();
  const isPending = ({ state }: Commission): boolean => PENDING_STATES.includes(state);
  const shown = [...all.filter(isPending), ...all.filter((commission) => !isPending(commission))].slice(
    0,
    COMMISSIONS_SHOWN,
  );
  const entries = shown.map(
    ({ id, title, state, terms }) =>
      html`<li>${workLink(id, title)} ${badge(state)}<small>${id} · ${terms.kind}</small></li>`,
  );
  return html`<h2>The night</h2>${timeline(session)}
${all.length > 0 && html`<h2>Commissions</h2><ul class="list">${entries}</ul>`}
${all.length > shown.length && html`<p class="aside">${figure(all.length - shown.length)} more are in <code>steward commission list</code>.</p>`}`;
}

export function workPage(session: Session): Page {
  return { title: 'Work', body: html`<h1>Work</h1><div data-live="/work?part=live">${liveWork(session)}</div>` };
}

export async function commissionPage(session: Session, { id, title, state, item, terms }: Commission): Promise<Page> {
  const patch = await diffOf(session, id);
  const attempts = attemptsOf(session.store, id)
    .reverse()
    .map((attempt) => attemptView(session, attempt));
  return {
    title: clip(title, 80),
    body: html`<h1>${title}</h1>
${facts([
  ['State', badge(state)],
  ['Kind', terms.kind],
  ['Item', itemLink(item)],
  ['Brief', terms.brief],
  ['Command', terms.run && html`<code>${terms.run}</code>`],
  ['Effects', terms.effects.join(', ')],
])}
${attempts}
${patch && html`<h2>The change</h2>${diffView(patch.text, id)}`}`,
  };
}

function attemptView({ store, config }: Session, attempt: CommissionAttempt): Markup {
  const report = reportFor(store, attempt.id);
  const { number, startedAt, outcome, verdict, order, branch, recalled } = attempt;
  const spend = spendOfAttempt(attempt);
  const culprit = culpritIn(outcome?.receipts ?? []);
  const account = accountIn(outcome?.receipts ?? []);
  const words = deliverableOf(attempt)?.text.trim();
  const chapters = receiptsOf(outcome?.receipts ?? [], 'chapter');
  const served = listOf(servedModels(outcome?.receipts ?? [])) || 'no model that the provider named';
  return html`<h2>Attempt ${number}</h2>
${facts([
  ['Result', badge(stateOf(attempt))],
  ['Because', verdict?.reasons.map(({ message }) => message).join('\n') || recalled],
  ['Shown', verdict?.result === 'passed' && sayProof(verdict)],
  ['Checks', verdict?.checks.map(sayComparison).join('\n')],
  ['Its outcome', account.outcome],
  ['It has not done', account.notDone],
  ['It proposes next', account.followUps.join('\n')],
  [
    'Model',
    isModelWork(order) && `${bylineWanted(order)?.model} was asked for${outcome ? `, and ${served} answered` : ''}`,
  ],
  ['Spend', spend && saySpend(spend)],
  ['Started', startedAt !== null && localStamp(startedAt, config.timezone)],
  ['Branch', branch],
  ['Chapters', chapters.length > 0 && html`${chapters.map(({ id }) => html`<a href="/recall/${id}">${id}</a> `)}`],
  ['Report', report && html`<a href="/reports/${report}">${report}</a>`],
])}
${words && html`<p class="aside">In its own words:</p><pre>${printable(words)}</pre>`}
${culprit && html`<p class="aside">From <code>${clip(culprit.ran.run, 200)}</code>:</p><pre>${sayCulprit(culprit, 4000)}</pre>`}`;
}
