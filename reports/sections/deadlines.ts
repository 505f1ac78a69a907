import { capitalize, countInWords, numberInWords, pluralize } from '../../core/text/words.js';
import { sayDue } from '../../core/time/due.js';
import type { DueItem, DueItems } from '../facts/deadlines.js';
import type { Facts } from '../facts/facts.js';
import { type Link, toCard, toItem, toPage } from '../render/links.js';
import { prose, quoted } from '../render/markdown.js';
import type { News } from './news.js';

const TITLE_LENGTH = 80;
const REMINDER_TITLE_LENGTH = 40;

/** What is overdue, and what falls due soon. At most two items of each are named. */
export function deadlineNews(facts: Facts): News[] {
  return [...overdueNews(facts), ...longOverdueNews(facts), ...dueSoonNews(facts)];
}

function overdueNews({ deadlines: { overdue }, now, zone }: Facts): News[] {
  const [first, second] = named(overdue);
  if (!first) return [];
  const due = ({ dueAt }: DueItem): string => sayDue(dueAt, now, zone);
  const rest = overdue.count - (second ? 2 : 1);
  const text = prose(
    `${title(first)} is overdue: it was due ${due(first)}.`,
    second && `So is ${title(second)}, due ${due(second) === due(first) ? 'then too' : due(second)}.`,
    rest > 0 && `${capitalize(countInWords(rest, 'other item is', 'other items are'))} overdue.`,
  );
  const reminder =
    overdue.count === 1 ? `${shortTitle(first)} is overdue` : `${numberInWords(overdue.count)} items are overdue`;
  return [{ rank: 'overdue', key: `overdue/${overdue.version}`, text, reminder, links: linksTo(overdue) }];
}

/** Such dates are mostly stale, so they get one sentence, once. Their card goes on asking. */
function longOverdueNews({ deadlines: { longOverdue }, now, zone }: Facts): News[] {
  const { count, newCount, version } = longOverdue;
  const [first] = longOverdue.first;
  if (!first || newCount === 0) return [];
  const text =
    count === 1
      ? `${title(first)} is long overdue: it was due ${sayDue(first.dueAt, now, zone)}.`
      : `${capitalize(numberInWords(count))} items are more than a month overdue, among them ${title(first)}.`;
  return [{ rank: 'due-soon', key: `long-overdue/${version}`, text, reminder: null, links: linksTo(longOverdue) }];
}

function dueSoonNews({ deadlines: { dueSoon }, now, zone }: Facts): News[] {
  const [first, second] = named(dueSoon);
  if (!first) return [];
  const due = ({ dueAt }: DueItem): string => sayDue(dueAt, now, zone);
  const rest = dueSoon.count - (second ? 2 : 1);
  const clause = `${title(first)} is due ${due(first)}`;
  let sentence = `${clause}.`;
  if (second && due(second) === due(first)) sentence = `${title(first)} and ${title(second)} are due ${due(first)}.`;
  else if (second) sentence = `${clause}, and ${title(second)} ${due(second)}.`;
  const more = `${capitalize(numberInWords(rest))} more ${pluralize(rest, 'falls', 'fall')} due within three days.`;
  return [
    {
      rank: 'due-soon',
      key: `due-soon/${dueSoon.version}`,
      text: prose(sentence, rest > 0 && more),
      reminder:
        dueSoon.count === 1
          ? `${shortTitle(first)} is due ${due(first)}`
          : `${numberInWords(dueSoon.count)} items fall due within three days`,
      links: linksTo(dueSoon),
    },
  ];
}

/** An item that has been told is not named again beside a new one. */
function named({ first, newCount }: DueItems): DueItem[] {
  return first.slice(0, newCount === 1 ? 1 : 2);
}

function title(item: DueItem): string {
  return quoted(item.title, TITLE_LENGTH);
}

function shortTitle(item: DueItem): string {
  return quoted(item.title, REMINDER_TITLE_LENGTH);
}

function linksTo(items: DueItems): Link[] {
  const shown = named(items);
  return [
    ...shown.map(({ id, card }) => (card ? toCard(card) : toItem(id))),
    ...(items.count > shown.length ? [toPage('findings')] : []),
  ];
}
