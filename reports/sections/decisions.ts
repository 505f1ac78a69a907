import { type EventOf, type EventType, eventsOf } from '../../core/records/event.js';
import { quoteModel } from '../../core/text/quote.js';
import { clip } from '../../core/text/text.js';
import { asSentence, capitalize, countInWords, listOf, pluralize, someOf } from '../../core/text/words.js';
import { DONE_TO_ITEM } from '../../decisions/kinds/findings.js';
import type { Facts } from '../facts/facts.js';
import { type Link, linksOrList, toCard, toEvents, toPage } from '../render/links.js';
import { blocks, codeBlock, plain, prose, quoted } from '../render/markdown.js';
import type { Entry } from './section.js';
import { notNarrated, spokenEntry, toldOnce } from './section.js';

const MAX_NAMED = 3;

/** For the short version: what was decided for the author, and what they have written but not ratified. */
export function decisionSummary({ decisions: { standInAnswers, unratified }, events, span }: Facts): Entry[] {
  // A night report leaves out the author's actions, because the author did them only hours before.
  const dayEvents = span.kind === 'day' ? events : [];
  const answers = standingAnswers(dayEvents);
  const undone = eventsOf(dayEvents, 'merge.undone').map(({ merge }) => merge);
  const merges = eventsOf(dayEvents, 'merge.done').filter(({ merge }) => !undone.includes(merge));
  const authorActions = [
    ...(answers.length > 0 ? [`answered ${countInWords(answers.length, 'question')}`] : []),
    ...(merges.length > 0 ? [`merged ${countInWords(merges.length, 'change')}`] : []),
  ];
  const text = prose(
    authorActions.length > 0 && `You ${listOf(authorActions)}.`,
    standInAnswers.length > 0 &&
      `The stand-in answered ${countInWords(standInAnswers.length, 'question')} for you, and you can veto ${pluralize(standInAnswers.length, 'it', 'each')}.`,
  );
  const cards = linksOrList(
    standInAnswers.map(({ card }) => toCard(card.id)),
    toPage('cards'),
  );
  return [
    ...spokenEntry(text, cards, toEvents(answers, merges)),
    ...toldOnce(spokenEntry(plain(unratified), toPage('constitution')), 'the constitution has edits to ratify'),
  ];
}

export function standInEntries({ decisions }: Facts): Entry[] {
  return decisions.standInAnswers.map(({ card, ruling: { choice, note } }) => {
    const what = `It answered ${plain(quoteModel(clip(choice, 200)))}, because: ${plain(quoteModel(asSentence(clip(note ?? '', 400))))}`;
    return {
      page: blocks(
        `### Answered by the stand-in: ${plain(clip(card.question, 200))}`,
        what,
        codeBlock(`steward card veto ${card.id}`),
      ),
      aloud: `The stand-in was asked: ${plain(clip(card.question, 200))} It answered ${plain(quoteModel(clip(choice, 80)))}.`,
      links: [toCard(card.id)],
    };
  });
}

/** What the author decided, and what Steward did about it. */
export function authorsDecisions(facts: Facts): Entry[] {
  const from = (...types: EventType[]): Link[] => toEvents(facts.events.filter(({ type }) => types.includes(type)));
  const actionEntries = spokenEntry(actions(facts), from('action.ended'));
  const hasFailedAction = eventsOf(facts.events, 'action.ended').some(({ cause }) => cause !== null);
  // The author did all this themselves, so only what went wrong with it is read aloud.
  return [
    ...notNarrated(
      spokenEntry(answers(facts), from('card.answered', 'ruling.enacted', 'card.spared')),
      spokenEntry(merges(facts), from('merge.done')),
    ),
    ...(hasFailedAction ? actionEntries : notNarrated(actionEntries)),
    ...notNarrated(
      spokenEntry(sayRuleChanges(facts), from('clause.ratified', 'clause.repealed', 'ruling.made', 'ruling.ended')),
    ),
  ];
}

/** The author's answers, without those that they undid. */
function standingAnswers(events: Facts['events']): EventOf<'card.answered'>[] {
  const undone = eventsOf(events, 'ruling.undone').map(({ ruling }) => ruling);
  return eventsOf(events, 'card.answered').filter(({ by, ruling }) => by === 'author' && !undone.includes(ruling));
}

function answers({ events }: Facts): string {
  const authorAnswers = standingAnswers(events);
  const enacted = eventsOf(events, 'ruling.enacted').filter(({ ruling }) =>
    authorAnswers.some((answer) => answer.ruling === ruling),
  );
  const results = Object.entries(DONE_TO_ITEM).flatMap(([name, done]) => {
    const n = enacted.reduce((sum, { move, moved }) => sum + (move === name ? moved : 0), 0);
    return n > 0 ? `${done} ${countInWords(n, 'item')}` : [];
  });
  const left = enacted.reduce((sum, enactment) => sum + enactment.left, 0);
  if (left > 0) results.push(`left ${countInWords(left, 'item')} as ${pluralize(left, 'it was', 'they were')}`);
  const asked = new Set(authorAnswers.map(({ card }) => card)).size;
  const spared = eventsOf(events, 'card.spared').length;
  return prose(
    asked > 0 &&
      `You answered ${countInWords(asked, 'question')}${results.length > 0 ? `, and Steward ${listOf(results)}` : ''}.`,
    spared > 0 &&
      `${capitalize(countInWords(spared, 'question was', 'questions were'))} answered from an earlier ruling, and not put to you again.`,
  );
}

function merges({ decisions: { merged } }: Facts): string {
  const named = (all: typeof merged): string =>
    someOf(
      all.map(({ title }) => quoted(title, 70)),
      MAX_NAMED,
    );
  const forced = merged.filter((merge) => merge.forced && !merge.byHand);
  const byHand = merged.filter((merge) => merge.byHand);
  const ordered = merged.filter((merge) => !merge.byHand);
  return prose(
    ordered.length > 0 && `You merged ${named(ordered)}.`,
    forced.length > 0 &&
      `${forced.length === ordered.length ? pluralize(forced.length, 'It', 'They') : named(forced)} went in by force.`,
    byHand[0] &&
      `Steward found ${named(byHand)} on ${plain(byHand[0].branch)}, and counts ${pluralize(byHand.length, 'it', 'them')} as merged.`,
    ...byHand.map(
      ({ title, leftOn }) =>
        leftOn !== null && `A later version of ${quoted(title, 70)} was not merged, and is on ${plain(leftOn)}.`,
    ),
  );
}

function actions({ events }: Facts): string {
  const latest = [
    ...new Map(eventsOf(events, 'action.ended').map((run) => [`${run.action} ${run.target}`, run])).values(),
  ];
  const ran = latest.filter(({ cause }) => cause === null);
  const unfinished = latest.filter(({ cause }) => cause !== null);
  const named = (runs: typeof latest): string =>
    someOf(
      runs.map(({ action, target }) => plain(`${action} for ${target}`)),
      MAX_NAMED,
    );
  return prose(
    ran.length > 0 && `At your tap, Steward ran ${named(ran)}.`,
    unfinished[0] && `It could not finish ${named(unfinished)}: ${plain(unfinished[0].cause ?? '')}.`,
  );
}

function sayRuleChanges({ events, decisions: { directRulings } }: Facts): string {
  const titles = (type: 'clause.ratified' | 'clause.repealed'): string =>
    someOf([...new Set(eventsOf(events, type).map(({ title }) => quoted(title, 60)))], MAX_NAMED);
  const ratified = titles('clause.ratified');
  const repealed = titles('clause.repealed');
  const rulings = directRulings.map(({ text }) => quoted(text.replace(/\.$/, '')));
  const revoked = eventsOf(events, 'ruling.ended')
    .filter(({ how }) => how === 'revoked' || how === 'vetoed')
    .map(({ ruling }) => ruling);
  return prose(
    ratified && `You ratified ${ratified}.`,
    repealed && `You repealed ${repealed}.`,
    rulings.length > 0 && `You ruled ${someOf(rulings, MAX_NAMED)}.`,
    revoked.length > 0 && `You struck out ${someOf(revoked, MAX_NAMED)}.`,
  );
}
