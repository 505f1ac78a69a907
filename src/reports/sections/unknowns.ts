import { eventsOf } from '../../core/records/event.js';
import { agree, capital, numeral, several } from '../../core/words.js';
import type { NightFacts } from '../facts.js';
import { plain } from '../markdown.js';
import { ungatedJobs } from './jobs.js';
import { seatUnknowns } from './seats.js';
import { type Section, said } from './section.js';

/** The limits of what the rest of the report claims. */
export function unknowns(facts: NightFacts): Section {
  const { quiet, undated, items, silence, work, jobs } = facts;
  const bounds = quiet.filter(({ finding }) => finding.upperBound).length;
  const skipped = silence?.result === 'ok' ? silence.skipped : 0;
  const toldAlready = undated === items.open && quiet.length === 0;
  const points = [
    bounds > 0 &&
      `**How long ${bounds === 1 ? 'one quiet item has' : `${numeral(bounds)} of the quiet items have`} really been quiet.** ` +
        `${agree(bounds, 'It has', 'They have')} never given a signal, and may have moved where Steward cannot see. ` +
        `Read ${agree(bounds, 'its age as an upper bound', 'their ages as upper bounds')}.`,
    undated > 0 &&
      !toldAlready &&
      `**How old ${several(undated, 'item is', 'items are')}.** There is no date in the text and none in git, ` +
        `so Steward counts from when it first saw ${agree(undated, 'it', 'them')}.`,
    skipped > 0 &&
      `**Whether ${several(skipped, 'more item is', 'more items are')} quiet.** ` +
        `${capital(agree(skipped, 'its only date is', 'their only dates are'))} in the future.`,
    quiet.length > 0 &&
      `**Why the quiet work is quiet.** Finished, waiting and stalled are guesses. ${whoClassified(facts)}`,
    ...eventsOf(facts.tonight, 'source.read').flatMap(({ warnings }) =>
      warnings.map((warning) => `**What a source meant.** ${plain(warning)}`),
    ),
    ...seatUnknowns(facts),
    ungatedJobs(facts),
    (work.some(
      ({ attempt }) =>
        attempt.outcome?.containment === 'advisory' && (!attempt.order.assignment || attempt.order.sandbox === 'off'),
    ) ||
      jobs.some(({ unconfined }) => unconfined)) &&
      '**Whether the commands kept within their bounds.** They ran with no sandbox, so nothing forced them to.',
  ];
  return {
    heading: 'What we still don’t know',
    spokenWords: 90,
    entries: points.filter((point) => point !== false).map((point) => said(`- ${point}`)),
  };
}

function whoClassified({ quiet, silence }: NightFacts): string {
  const read = quiet.filter(({ finding }) => finding.classifiedBy === 'model').length;
  const cause = silence?.result === 'ok' && silence.classifying?.cause;
  const fallback = cause ? ` A model was to read more of them, but ${plain(cause)}.` : '';
  if (read === 0) return `Rules made them, from labels, wording and commits. Nobody has read these items.${fallback}`;
  return `A model read ${read === quiet.length ? agree(read, 'the item', 'every item') : `${numeral(read)} of the items, and rules sorted the rest`}.${fallback}`;
}
