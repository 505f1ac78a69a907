import { sayDuration } from '../../core/duration.js';
import { eventsOf } from '../../core/records/event.js';
import type { SilenceClass } from '../../core/records/finding.js';
import { USUAL_PRIORITY } from '../../core/records/item.js';
import { agree, capital, count, figure, listOf, numeral, sentence, several, someOf } from '../../core/words.js';
import type { NightFacts } from '../facts.js';
import { plain, prose, quoted } from '../markdown.js';

const CLASS_WORDS: Record<SilenceClass, [one: string, many: string]> = {
  'looks-finished': ['looks finished and was never closed', 'look finished and were never closed'],
  'waiting-on-author': ['seems to be waiting on you', 'seem to be waiting on you'],
  stalled: ['is simply stalled', 'are simply stalled'],
};

/** How much of the open work has gone quiet, and of what kinds. */
export function backlogIn(facts: NightFacts): string {
  const { silence, items, quiet, undated } = facts;
  if (silence?.result !== 'ok') return '';
  const span = sayDuration(facts.silenceAfter);
  const { examined, found } = silence;
  if (examined === 0) return nothingExamined(facts);
  if (found === 0 && undated === items.open) {
    return `It is too soon to say what has gone quiet. ${capital(several(undated, 'item is', 'items are'))} open, with no date to go by, so Steward counts from when it first saw ${agree(undated, 'it', 'them')}.`;
  }
  if (found === 0) {
    const all = examined === 1 ? 'the one open item, and it has not' : `${count(examined, 'open item')}, and none has`;
    return prose(`Steward examined ${all} been quiet for ${span}.`, trendIn(facts));
  }

  const classes = Object.entries(CLASS_WORDS).flatMap(([name, [one, many]]) => {
    const n = quiet.filter(({ finding }) => finding.class === name).length;
    return n > 0 ? [{ name, n, words: agree(n, one, many) }] : [];
  });
  const [only] = classes.length === 1 ? classes : [];
  const share =
    examined >= 20 && found < examined ? `, ${Math.round((100 * found) / examined) || 'under 1'} percent` : '';
  const which =
    examined === 1 ? 'Your one open item' : `${capital(numeral(found))} of your ${numeral(examined)} open items`;
  return prose(
    `${which} ${agree(found, 'has', 'have')} gone quiet${share}, with no sign of movement for ${span} or more.`,
    only?.name === 'stalled' && `Nothing suggests that ${agree(found, 'it', 'any')} is finished, or waiting on you.`,
    only && only.name !== 'stalled' && `${agree(found, 'It', 'They')} ${only.words}.`,
    classes.length > 1 && `Of those, ${listOf(classes.map(({ n, words }) => `${numeral(n)} ${words}`))}.`,
    shapeOf(facts),
    trendIn(facts),
  );
}

/** Whether the quiet work is an old tail or something that matters now. */
function shapeOf({ quiet }: NightFacts): string {
  if (quiet.length < 2) return '';
  const started = quiet.filter(({ item }) => item.started).length;
  const urgent = quiet.filter(({ item }) => (item.priority ?? USUAL_PRIORITY) < USUAL_PRIORITY).length;
  const oldest = quiet.reduce((a, b) => (b.ageMs > a.ageMs ? b : a));
  const parts = [
    urgent > 0 && `${numeral(urgent)} ${agree(urgent, 'is', 'are')} high priority`,
    started > 0 && `${numeral(started)} had been started`,
    `the oldest has been quiet for ${oldest.finding.upperBound ? 'up to ' : ''}${sayDuration(oldest.ageMs)}`,
  ];
  return sentence(listOf(parts.filter((part) => part !== false)));
}

function nothingExamined({ items, tonight }: NightFacts): string {
  const lead = 'Nothing was examined, so this is not an all-clear.';
  const total = items.open + items.parked + items.done + items.dropped;
  if (items.open > 0) return `${lead} Every open item is dated in the future.`;
  if (total > 0) return `${lead} The registry holds ${several(total, 'item')}, and none is open.`;
  if (eventsOf(tonight, 'source.unavailable').length > 0) return lead;
  const read = eventsOf(tonight, 'source.read').map(({ source }) => plain(source));
  return prose(
    lead,
    read.length > 0 ? `Steward read ${someOf(read, 3)} and found no work items.` : 'Steward found no tracker here.',
    'Add a TODO.md with lines such as `- [ ] Renew the domain`,',
    'or point it at a checklist, a folder of notes or your tracker’s export with `steward import PATH`.',
  );
}

function trendIn({ silence, silenceBefore, trend }: NightFacts): string {
  if (silence?.result !== 'ok' || silenceBefore?.result !== 'ok' || silenceBefore.examined === 0) return '';
  const [now, before] = [silence.found, silenceBefore.found];
  if (now === before) return now > 0 ? 'The count is the same as in the last report.' : '';
  if (trend.length >= 3)
    return `Over the last ${numeral(trend.length)} days that were swept, the count has gone ${trend.map(figure).join(', ')}.`;
  return `The count is ${now > before ? 'up' : 'down'} from ${before === 0 ? 'none' : figure(before)} in the last report.`;
}

export function firstToSee({ quiet, newlyQuiet }: NightFacts): string {
  const [first] = newlyQuiet.length > 0 ? newlyQuiet : quiet;
  if (!first) return '';
  let lead = quiet.length === 1 ? 'That item is' : 'The one to look at first is';
  if (newlyQuiet.length === 1) lead = 'One went quiet since the last report, and it is';
  if (newlyQuiet.length > 1)
    lead = `${capital(numeral(newlyQuiet.length))} went quiet since the last report. The first to look at is`;
  return `${lead} ${quoted(first.item.title)}: ${plain(first.why())}.`;
}
