import { html } from 'hono/html';
import { type CommissionAttempt, deliverableOf } from '../../../core/records/attempt.js';
import { failedChecksIn, sayFailedRun } from '../../../core/records/failure.js';
import { isModelWork } from '../../../core/records/order.js';
import { saySteps } from '../../../core/records/plan.js';
import { accountIn, type Receipt, receiptsOf, sayEnding, succeeded } from '../../../core/records/receipt.js';
import { reviewParts } from '../../../core/records/review.js';
import { printable } from '../../../core/text/text.js';
import { count, formatNumber } from '../../../core/text/words.js';
import type { Session } from '../../session.js';
import * as reports from '../../usecases/reports.js';
import { attemptFacts, sayFailedCheck, toolUses } from '../../views/attempt-facts.js';
import type { Fact } from '../../views/commission-facts.js';
import { claimsView } from './claims.js';
import { definitionList } from './components.js';
import type { Markup } from './layout.js';

/** The facts that a decision rests on, with the page's label for each. The others are folded away. */
const LEADING = new Map([
  ['Reasons', 'Why'],
  ['Stopped', 'Stopped'],
  ['Shown', 'Proof'],
  ['Checks', 'Checks'],
  ['Review', 'Review'],
  ['Its outcome', 'It says it is'],
  ['From', 'Based on'],
]);
const OUTPUT_SHOWN = 4000;
const TOOLS_SHOWN = 200;

export function factsView(facts: readonly Fact[]): Markup {
  return definitionList(facts.map(([label, value]) => [label, value && printable(value)]));
}

function quoted(label: string, text: string | false | undefined): Markup | false {
  return (
    Boolean(text) && html`<p class="aside">${label}:</p><blockquote class="prose">${printable(text || '')}</blockquote>`
  );
}

function output(label: string, text: string): Markup {
  return text
    ? html`<p class="aside">${label}:</p><pre>${printable(text)}</pre>`
    : html`<p class="aside">${label}, and printed nothing.</p>`;
}

/** What the command printed, and a set-up that failed. */
function runsView(receipts: readonly Receipt[], wanted: 'failed' | 'passed'): Markup[] {
  const runs = [
    ...receiptsOf(receipts, 'setup').filter(({ ending }) => !succeeded(ending)),
    ...receiptsOf(receipts, 'command'),
  ];
  return runs
    .filter(({ ending }) => succeeded(ending) === (wanted === 'passed'))
    .map((ran) =>
      output(
        `The ${ran.type === 'setup' ? 'set-up' : 'command'} ${sayEnding(ran.ending)}`,
        sayFailedRun({ ran, tests: [] }, OUTPUT_SHOWN),
      ),
    );
}

function toolsView(label: string, receipts: readonly Receipt[]): Markup | false {
  const uses = toolUses(receipts).map((use) => use.join(' '));
  const note = uses.length > TOOLS_SHOWN ? `, the last ${TOOLS_SHOWN} of ${formatNumber(uses.length)}` : '';
  return uses.length > 0 && output(`${label}${note}`, uses.slice(-TOOLS_SHOWN).join('\n'));
}

/** `after` is the work that its commission is built on. */
export function attemptView(session: Session, attempt: CommissionAttempt, after: readonly string[]): Markup {
  const { order, verdict } = attempt;
  const receipts = attempt.outcome?.receipts ?? [];
  const account = accountIn(receipts);
  const facts = new Map(attemptFacts(attempt, after, session.workspace, session.config.timezone));
  const report = reports.idForAttempt(session, attempt.id);
  const chapters = receiptsOf(receipts, 'chapter');
  const isModels = isModelWork(order);
  const text = deliverableOf(attempt)?.text.trim();
  const failedChecks = failedChecksIn(receipts).map((failure) =>
    output(sayFailedCheck(failure.ran), sayFailedRun(failure, OUTPUT_SHOWN)),
  );
  // A check that was red before the change is proof, and no fault.
  const isPassed = verdict?.result === 'passed';
  return html`${factsView([...LEADING].map(([label, shownAs]) => [shownAs, facts.get(label)]))}
${runsView(receipts, 'failed')}${!isPassed && failedChecks}
${claimsView(receipts)}
${reviewParts(attempt).map(([label, words]) => quoted(label, words))}
${isModels ? quoted('In its own words', text) : order.terms.kind !== 'change' && text && output('Its result', text)}
${quoted('The steps', account.steps && saySteps(account.steps))}
${quoted('It has not done', account.notDone)}${quoted('It proposes next', account.followUps.join('\n'))}
${report && html`<p class="work-links"><a href="/reports/${report}">Read or hear it as a report</a></p>`}
<details id="how-${attempt.id}"><summary>How it was done</summary>
${factsView([...facts].filter(([label]) => !LEADING.has(label) && label !== 'Chapters'))}
${chapters.length > 0 && html`<p class="work-links">${count(chapters.length, 'chapter')}: ${chapters.map(({ id }) => html`<a href="/recall/${id}">${id}</a>`)}</p>`}
${runsView(receipts, 'passed')}${isPassed && failedChecks}
${toolsView('Its tools', receipts)}${receiptsOf(receipts, 'reviewer').map((reviewer) => toolsView('The reviewer’s tools', reviewer.receipts))}
</details>`;
}
