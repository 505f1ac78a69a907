import type { Card } from '../../core/records/card.js';
import { evidenceFormatOf, MORNING_CARDS, rowId } from '../../core/records/card.js';
import { hasReason } from '../../core/records/verdict.js';
import { clip, shellLine } from '../../core/text/text.js';
import { asSentence, capitalize, countInWords, formatNumber, listOf, someOf } from '../../core/text/words.js';
import { cardRules } from '../../decisions/card-rules.js';
import type { DecisionFacts } from '../facts/decisions.js';
import type { Facts } from '../facts/facts.js';
import type { Work } from '../facts/work.js';
import { workWithResult } from '../facts/work.js';
import { toCard, toCommission, toPage, toReport } from '../render/links.js';
import { blocks, bullets, code, codeBlock, plain, prose, quotation, quoted } from '../render/markdown.js';
import { onceFor } from './question-news.js';
import { capped, type Entry, type Section, toldOnce } from './section.js';
import {
  failureOutput,
  isOnCard,
  quoteWorker,
  sayBranch,
  sayByline,
  sayClaimResults,
  sayCrossesMidnight,
  sayLaterState,
  sayReasons,
} from './work.js';

const ROWS_SHOWN = 4;

export function needsYou(facts: Facts): Section {
  return {
    heading: 'Needs you',
    seconds: 70,
    entries: [
      ...capped(
        facts.cards.map((card) => ({ ...cardEntry(card, facts.decisions), once: onceFor(facts, card) })),
        'steward card list',
        toPage('cards'),
        MORNING_CARDS,
      ).flatMap((entry) => (entry.once ? entry : toldOnce([entry]))),
      ...capped(
        workWithResult(facts, 'unverified')
          .filter((work) => work.commission.state !== 'merged' && !isOnCard(work, facts.cards))
          .map((work) => unverifiedEntry(work, facts)),
        'steward commission list --state unverified',
        toPage('work'),
      ),
    ],
  };
}

function cardEntry(card: Card, decisions: DecisionFacts): Entry {
  const { id, question, why, evidence, options, recommendation, count: asked } = card;
  const { hasCheckboxes, isOpenQuestion, grantsAuthority, change, holdsUp, recommendedBy: adviser } = cardRules(card);
  // Any other card names its single item in the question, so its row is not listed.
  const rows = hasCheckboxes || isOpenQuestion || card.rows.length > 1 ? card.rows : [];
  const shown = rows.length > ROWS_SHOWN + 1 ? rows.slice(0, ROWS_SHOWN) : rows;
  const lines = shown.map((row) => {
    const { ref, title, note } = row;
    return `**${plain(clip(title, 140))}** ${code(ref ?? rowId(row))}${note && ` *${plain(capitalize(note))}*`}`;
  });
  if (shown.length < rows.length)
    lines.push(`And ${formatNumber(rows.length - shown.length)} more: ${code(`steward card show ${id}`)}`);

  const does = options.find(({ name }) => name === recommendation)?.does;
  const others = listOf(
    options.flatMap(({ name }) => (name === recommendation ? [] : code(name))),
    'disjunction',
  );
  const [first] = rows;
  let advice = `Steward suggests reading it first. You can answer ${others}.`;
  if (isOpenQuestion) advice = `Answer in your own words${others && `, or ${others}`}.`;
  if (recommendation !== null)
    advice = `${adviser} suggests **${plain(recommendation)}**: ${does}. You can also answer ${others}.`;
  const exampleAnswer = recommendation ?? (isOpenQuestion ? 'your answer' : 'CHOICE');
  return {
    page: blocks(
      `### ${plain(question)}`,
      prose(
        plain(why),
        holdsUp.length > 1 && `It holds up ${someOf(holdsUp, 5)}.`,
        asked > 1 && `It has come up ${countInWords(asked, 'time')}.`,
      ),
      ...evidence.flatMap(([label, text]) => {
        const form = evidenceFormatOf(label);
        return form === 'line' ? [] : [`**${label}:**`, form === 'words' ? quotation(text) : codeBlock(text)];
      }),
      bullets([
        ...lines,
        ...evidence
          .filter(([label]) => evidenceFormatOf(label) === 'line')
          .map(([label, text]) => `**${plain(label)}:** ${plain(clip(text, label.endsWith(' runs') ? 4000 : 400))}`),
        ...(decisions.related.get(id) ?? [])
          .slice(0, 3)
          .map((ruling) => `**Related, ${ruling.id}:** ${plain(clip(ruling.text, 400))}`),
      ]),
      decisions.standInSkips.has(id) &&
        !grantsAuthority &&
        `The stand-in left it for you: ${plain(clip(decisions.standInSkips.get(id) ?? '', 300).replace(/\.$/, ''))}.`,
      advice,
      codeBlock(
        recommendation === null && change !== null
          ? `steward commission diff ${change}\nsteward card answer ${id} merge`
          : `steward card answer ${id} ${shellLine([exampleAnswer])}`,
      ),
    ),
    aloud: prose(
      `${capitalize(id.replace('-', ' '))}.`,
      plain(question),
      change !== null && recommendation === null && plain(why),
      first && `${rows.length === 1 ? 'It is' : 'The first is'} ${quoted(first.title, 70)}.`,
      recommendation !== null && `${adviser} suggests: ${plain(recommendation)}.`,
    ),
    links: [toCard(id)],
  };
}

function unverifiedEntry(work: Work, { zone, cards }: Facts): Entry {
  const { commission, attempt } = work;
  const reasons = plain(asSentence(sayReasons(work)));
  return {
    page: blocks(
      `### Unverified: ${plain(clip(commission.title, 140))}`,
      prose(
        reasons,
        hasReason(work.verdict, 'claim-refuted')
          ? 'That is a second model’s opinion, with a quotation that Steward found.'
          : 'That is no evidence against the work, and none for it.',
        sayByline(work),
        attempt.branch && 'Read it before you take it.',
        sayCrossesMidnight(work, zone),
        sayLaterState(work),
      ),
      failureOutput(work),
      sayClaimResults(work),
      quoteWorker(work, cards),
      sayBranch(work),
    ),
    aloud: `${quoted(commission.title, 70)} is unverified. ${reasons}`,
    links: [toCommission(commission.id), ...(work.report ? [toReport(work.report)] : [])],
  };
}
