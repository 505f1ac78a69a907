import { eventsOf } from '../../core/records/event.js';
import type { SilenceClass } from '../../core/records/finding.js';
import { type Backlog, SILENCE_CLASSES } from '../../core/records/finding.js';
import {
  asSentence,
  capitalize,
  count,
  countInWords,
  formatNumber,
  listOf,
  numberInWords,
  pluralize,
  someOf,
} from '../../core/text/words.js';
import { localTime } from '../../core/time/calendar.js';
import { sayDuration } from '../../core/time/duration.js';
import type { Facts } from '../facts/facts.js';
import { toEvents, toItem, toPage } from '../render/links.js';
import { plain, prose, quoted } from '../render/markdown.js';
import { storedKey } from '../render/tell-once.js';
import { type Entry, routine, spokenEntry, toldOnce } from './section.js';

const CLASS_WORDS: Record<SilenceClass, [one: string, many: string]> = {
  'looks-finished': ['looks finished and was never closed', 'look finished and were never closed'],
  'waiting-on-author': ['seems to be waiting on you', 'seem to be waiting on you'],
  stalled: ['is simply stalled', 'are simply stalled'],
};

/** For the short version. The whole picture is given when work first goes quiet, and after that only what is new. */
export function backlogSummary(facts: Facts): Entry[] {
  const { backlog, periodEvents, span, told } = facts;
  const { silence, counts, newlyQuiet } = backlog;
  const swept = toEvents([silence], eventsOf(periodEvents, 'backlog.counted').slice(-1));
  const whole = spokenEntry(sayBacklog(facts), swept.length > 0 ? swept : toPage('findings'));
  if (silence?.result !== 'ok' || !counts) return whole;
  const hasNoOpenItem = counts.open === 0 && counts.parked + counts.done + counts.dropped > 0;
  if (silence.examined === 0) return hasNoOpenItem ? routine(whole) : toldOnce(whole);
  if (silence.found === 0) return counts.undated === counts.open ? whole.map(withKey('undated')) : routine(whole);

  const wasTold = span.kind === 'night' && told.includes(storedKey('quiet'));
  return [
    ...whole.map(withKey('quiet')),
    ...(wasTold ? routine(whole) : []),
    ...(wasTold && newlyQuiet === 0 ? [] : firstQuietItemEntries(facts, wasTold)).map((entry) => ({
      ...entry,
      staysAfterPrevious: !wasTold,
    })),
  ];
}

function withKey(key: string): (entry: Entry) => Entry {
  return (entry) => ({ ...entry, once: { key, reminder: null } });
}

/** How much of the open work has gone quiet, and of what kinds. */
function sayBacklog(facts: Facts): string {
  const { silence, counts } = facts.backlog;
  if (!silence && facts.span.kind === 'day')
    return 'There was no sweep on this day, so it says nothing of what has gone quiet.';
  if (silence?.result !== 'ok' || !counts) return '';
  const { undated, open } = counts;
  const span = sayDuration(facts.silenceAfter);
  const { examined, found } = silence;
  if (examined === 0) return sayNothingExamined(counts, facts);
  if (found === 0 && undated === open) {
    return `It is too soon to say what has gone quiet. ${capitalize(countInWords(undated, 'item is', 'items are'))} open, with no date to go by, so Steward counts from when it first saw ${pluralize(undated, 'it', 'them')}.`;
  }
  if (found === 0) {
    const all = examined === 1 ? 'the one open item, and it has not' : `${count(examined, 'open item')}, and none has`;
    return prose(`Steward examined ${all} been quiet for ${span}.`, sayTrend(facts));
  }

  const classes = SILENCE_CLASSES.flatMap((name) => {
    const n = counts[name];
    return n > 0 ? [{ name, n, words: pluralize(n, ...CLASS_WORDS[name]) }] : [];
  });
  const [only] = classes.length === 1 ? classes : [];
  const share =
    examined >= 20 && found < examined ? `, ${Math.round((100 * found) / examined) || 'under 1'} percent` : '';
  const which =
    examined === 1
      ? 'Your one open item'
      : `${capitalize(numberInWords(found))} of your ${numberInWords(examined)} open items`;
  return prose(
    `${which} ${pluralize(found, 'has', 'have')} gone quiet${share}, with no sign of movement for ${span} or more.`,
    only?.name === 'stalled' &&
      `Nothing suggests that ${pluralize(found, 'it', 'any')} is finished, or waiting on you.`,
    only && only.name !== 'stalled' && `${pluralize(found, 'It', 'They')} ${only.words}.`,
    classes.length > 1 && `Of those, ${listOf(classes.map(({ n, words }) => `${numberInWords(n)} ${words}`))}.`,
    sayQuietBreakdown(counts),
    facts.span.kind === 'day' && `That was at the sweep of ${localTime(silence.at, facts.zone)}.`,
    sayTrend(facts),
  );
}

/** Says whether the quiet work is just old, or matters now. */
function sayQuietBreakdown({ quiet, started, urgent, oldestMs, oldestIsBound }: Backlog): string {
  if (quiet < 2) return '';
  const parts = [
    urgent > 0 && `${numberInWords(urgent)} ${pluralize(urgent, 'is', 'are')} high priority`,
    started > 0 && `${numberInWords(started)} had been started`,
    `the oldest has been quiet for ${oldestIsBound ? 'up to ' : ''}${sayDuration(oldestMs)}`,
  ];
  return asSentence(listOf(parts.filter((part) => part !== false)));
}

function sayNothingExamined(items: Backlog, { periodEvents }: Facts): string {
  const lead = 'Nothing was examined, so this is not an all-clear.';
  const total = items.open + items.parked + items.done + items.dropped;
  if (items.open > 0) return `${lead} Every open item is dated in the future.`;
  if (total > 0) return `${lead} The registry holds ${countInWords(total, 'item')}, and none is open.`;
  if (eventsOf(periodEvents, 'source.unavailable').length > 0) return lead;
  const read = eventsOf(periodEvents, 'source.read').map(({ source }) => plain(source));
  return prose(
    lead,
    read.length > 0 ? `Steward read ${someOf(read, 3)} and found no work items.` : 'Steward found no tracker here.',
    'Add a TODO.md with lines such as `- [ ] Renew the domain`,',
    'or point it at a checklist, a folder of notes or your tracker’s export with `steward import PATH`.',
  );
}

function sayTrend({ backlog: { silence, silenceBefore, trend }, span }: Facts): string {
  const baseline = span.kind === 'night' ? 'in the last report' : 'before this day';
  if (silence?.result !== 'ok' || silenceBefore?.result !== 'ok' || silenceBefore.examined === 0) return '';
  const now = silence.found;
  const before = silenceBefore.found;
  if (before === 0) return '';
  if (now === before) return `The count is the same as ${baseline}.`;
  if (trend.length >= 3)
    return `Over the last ${numberInWords(trend.length)} days that were swept, the count has gone ${trend.map(formatNumber).join(', ')}.`;
  return `The count is ${now > before ? 'up' : 'down'} from ${formatNumber(before)} ${baseline}.`;
}

function firstQuietItemEntries({ backlog: { first, newlyQuiet, counts } }: Facts, wasTold: boolean): Entry[] {
  if (!first) return [];
  let lead = counts?.quiet === 1 ? 'That item is' : 'The one to look at first is';
  if (wasTold && newlyQuiet > 0)
    lead = `${capitalize(countInWords(newlyQuiet, 'item'))} went quiet since the last report. The first to look at is`;
  if (wasTold && newlyQuiet === 1 && first.isNew) lead = 'One item went quiet since the last report, and it is';
  return spokenEntry(`${lead} ${quoted(first.item.title)}: ${plain(first.why)}.`, toItem(first.item.id));
}
