import { eventsOf } from '../../core/records/event.js';
import type { FindingState } from '../../core/records/finding.js';
import { agree, capital, listOf, numeral, several, someOf } from '../../core/words.js';
import { type NightFacts, type Work, workThat } from '../facts.js';
import { plain, prose, quoted } from '../markdown.js';
import { backlogIn, firstToSee } from './backlog.js';
import { STEP_NAMES } from './what-broke.js';

/** The night in a few statements, worst news first. Each is a short paragraph of Markdown. */
export function shortVersion(facts: NightFacts): string[] {
  const [trouble, work, backlog] = [troubleIn(facts), workIn(facts), backlogIn(facts)];
  if (isAllClear(facts)) return [prose('All clear.', 'There was no work to do, and nothing needs you.', backlog)];
  return [trouble, work, backlog, firstToSee(facts), questionsIn(facts)].filter((text) => text !== '');
}

/** Only a sweep that looked at something, and at everything, can clear a night. */
function isAllClear(facts: NightFacts): boolean {
  const { silence, work, mishaps, cards, vanished } = facts;
  const swept = silence?.result === 'ok' && silence.examined > 0 && silence.found + silence.skipped === 0;
  const dated = facts.undated < facts.items.open;
  return (
    swept && dated && troubleIn(facts) === '' && work.length + mishaps.length + cards.length + vanished.length === 0
  );
}

function troubleIn({ tonight, silence, unfinished }: NightFacts): string {
  const sources = eventsOf(tonight, 'source.unavailable').map(({ source }) => plain(source));
  const steps = eventsOf(tonight, 'step.failed').map(({ step }) => STEP_NAMES[step]);
  return prose(
    sources.length > 0 && `Steward could not read ${someOf(sources, 3)}, so what follows may be out of date.`,
    steps.length > 0 && `Part of the night did not finish: ${listOf(steps)}.`,
    silence?.result === 'unavailable' && 'The silence detector broke, so nobody knows what has gone quiet.',
    unfinished.length > 0 && `${capital(several(unfinished.length, 'commission'))} must wait for the next night.`,
  );
}

function workIn(facts: NightFacts): string {
  if (facts.work.length === 0) return '';
  const passed = workThat(facts, 'passed');
  const toMerge = passed.filter(({ commission }) => commission.terms.kind === 'change').length;
  const ready = toMerge > 0 ? `, and ${several(toMerge, 'change is', 'changes are')} ready for you to merge` : '';
  return prose(
    `${tally(passed, facts.work.length)}${ready}.`,
    heldBack('The gate stopped', workThat(facts, 'failed')),
    heldBack('Steward could not verify', workThat(facts, 'unverified')),
  );
}

function tally(passed: Work[], total: number): string {
  const [first] = passed;
  if (!first)
    return total === 1 ? 'The one commission did not pass' : `None of the ${numeral(total)} commissions passed`;
  if (total === 1) return `${quoted(first.commission.title, 70)} passed the gate`;
  if (passed.length === total) return `${total === 2 ? 'Both' : `All ${numeral(total)}`} commissions passed the gate`;
  return `${capital(numeral(passed.length))} of ${numeral(total)} commissions passed the gate`;
}

function heldBack(lead: string, work: Work[]): string {
  const [first] = work;
  if (!first) return '';
  const among = work.length > 1 ? ` ${numeral(work.length)}, among them` : '';
  return `${lead}${among} ${quoted(first.commission.title, 70)}: ${plain(first.verdict.reasons[0]?.message ?? '')}.`;
}

function questionsIn({ cards, quiet }: NightFacts): string {
  const inState = (state: FindingState): number => quiet.filter(({ finding }) => finding.state === state).length;
  const [carded, queued, snoozed] = [inState('carded'), inState('queued'), inState('snoozed')];
  const all = carded === quiet.length ? 'every quiet item' : `${numeral(carded)} of the quiet items`;
  const covers = carded > 1 ? `, and ${agree(cards.length, 'it covers', 'together they cover')} ${all}` : '';
  return prose(
    cards.length > 0 && `${capital(several(cards.length, 'question waits', 'questions wait'))} for you${covers}.`,
    queued > 0 && cards.length > 0 && `Another ${numeral(queued)} will come up as you answer.`,
    queued > 0 && cards.length === 0 && `No question was raised about ${several(queued, 'quiet item')}.`,
    snoozed > 0 &&
      `You chose to keep ${numeral(snoozed)}, so Steward is not asking about ${agree(snoozed, 'it', 'them')} yet.`,
  );
}
