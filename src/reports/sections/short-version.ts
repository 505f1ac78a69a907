import { localStamp, localTime } from '../../core/calendar.js';
import { sayDuration } from '../../core/duration.js';
import { eventsOf } from '../../core/records/event.js';
import type { FindingState } from '../../core/records/finding.js';
import { agree, capital, listOf, numeral, several, someOf } from '../../core/words.js';
import { type NightFacts, type Work, workThat } from '../facts.js';
import { plain, prose, quoted } from '../markdown.js';
import { backlogIn, firstToSee } from './backlog.js';
import { decisionsIn } from './decisions.js';
import { faultsIn } from './findings.js';
import { jobsAreWell, jobsIn } from './jobs.js';
import { seatsAreWell, seatTroubleIn, spendIn } from './seats.js';
import { STEP_NAMES, TROUBLE_NAMES } from './what-broke.js';

/** The night in a few statements, worst news first. Each is a short paragraph of Markdown. */
export function shortVersion(facts: NightFacts): string[] {
  const [trouble, work, backlog] = [troubleIn(facts), workIn(facts), backlogIn(facts)];
  const [late, jobs] = [lateness(facts), jobsIn(facts)];
  const points = isAllClear(facts)
    ? [
        late,
        prose(
          'All clear.',
          jobs ? 'Nothing needs you.' : 'There was no work to do, and nothing needs you.',
          jobs,
          backlog,
        ),
      ]
    : [
        late,
        trouble,
        seatTroubleIn(facts),
        work,
        jobs,
        faultsIn(facts),
        spendIn(facts),
        awaitingIn(facts),
        backlog,
        firstToSee(facts),
        decisionsIn(facts),
        questionsIn(facts),
      ];
  return points.filter((text) => text !== '');
}

function lateness({ tonight, now, zone }: NightFacts): string {
  const [late] = eventsOf(tonight, 'night.late');
  if (!late) return '';
  return prose(
    `This report is late: the night should have ended at ${localTime(late.dueAt, zone)}, but the machine was asleep or Steward was not running.`,
    now - late.dueAt >= 60_000 && `It comes ${sayDuration(now - late.dueAt)} after that.`,
    late.worked ? 'The night’s work was caught up on first.' : 'No work was begun after that time.',
  );
}

function awaitingIn({ awaiting }: NightFacts): string {
  const [first] = awaiting;
  if (!first) return '';
  const what = first.state === 'passed' ? 'passed, and is not merged' : 'could not be verified';
  const more =
    awaiting.length > 1 &&
    `So ${agree(awaiting.length - 1, 'does', 'do')} ${several(awaiting.length - 1, 'more', 'more')}.`;
  return prose(`From an earlier night, ${quoted(first.title, 70)} still waits for you: it ${what}.`, more);
}

/** Only a sweep that looked at something, and at everything, can clear a night. */
function isAllClear(facts: NightFacts): boolean {
  const { silence, work, mishaps, cards, vanished, awaiting, events } = facts;
  const swept = silence?.result === 'ok' && silence.examined > 0 && silence.found + silence.skipped === 0;
  const dated = facts.undated < facts.items.open;
  return (
    swept &&
    dated &&
    troubleIn(facts) === '' &&
    decisionsIn(facts) === '' &&
    jobsAreWell(facts) &&
    seatsAreWell(facts) &&
    [facts.faults, work, mishaps, cards, vanished, awaiting, eventsOf(events, 'trouble.began')].every(
      ({ length }) => length === 0,
    )
  );
}

function troubleIn(facts: NightFacts): string {
  const { tonight, silence, seats, troubles, undelivered, haltedAt, zone } = facts;
  const unfinished = facts.unfinished.filter(({ id }) => !seats.waiting.some(({ commission }) => commission.id === id));
  const sources = eventsOf(tonight, 'source.unavailable').map(({ source }) => plain(source));
  const broken = eventsOf(tonight, 'detector.ran').flatMap(({ name, result }) =>
    result === 'unavailable' && name !== 'silence' ? name : [],
  );
  const steps = eventsOf(tonight, 'step.failed').map(({ step }) => STEP_NAMES[step]);
  return prose(
    haltedAt !== null && `Steward has started nothing since you stopped it, at ${localStamp(haltedAt, zone)}.`,
    ...troubles.map(({ kind }) => `${TROUBLE_NAMES[kind][0]}.`),
    undelivered.length > 0 && 'Some notices are not getting through.',
    sources.length > 0 && `Steward could not read ${someOf(sources, 3)}, so what follows may be out of date.`,
    steps.length > 0 && `Part of the night did not finish: ${listOf(steps)}.`,
    silence?.result === 'unavailable' && 'The silence detector broke, so nobody knows what has gone quiet.',
    broken.length > 0 && `The ${listOf(broken)} ${agree(broken.length, 'detector')} broke.`,
    unfinished.length > 0 &&
      `${capital(several(unfinished.length, 'commission'))} ${haltedAt === null ? 'must wait for the next night' : `${agree(unfinished.length, 'waits', 'wait')} until you resume it`}.`,
  );
}

function workIn(facts: NightFacts): string {
  if (facts.work.length === 0) return '';
  const passed = workThat(facts, 'passed');
  const toMerge = passed.filter(
    ({ commission }) => commission.terms.kind === 'change' && commission.state !== 'merged',
  ).length;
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
