import { type EventOf, eventsOf } from '../../core/records/event.js';
import { formatNumber, listOf, pluralize } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import type { Facts } from '../facts/facts.js';
import { toEvents, toPage } from '../render/links.js';
import { plain, prose, quoted, table } from '../render/markdown.js';
import { guardsTable } from './guards.js';
import { jobsTable } from './jobs.js';
import { baseEntry } from './remote.js';
import { seatsTable } from './seats.js';
import { type Entry, pageOnlyEntry, type Section } from './section.js';

/** Tables of what was examined and what was skipped. This section is not read aloud. */
export function technicalDetail(facts: Facts, wording: EventOf<'prose.written'> | null): Section {
  const { periodEvents, events } = facts;
  const detectors = new Map(eventsOf(periodEvents, 'detector.ran').map((run) => [run.name, run]));
  const runs = [...detectors.values()]
    .flatMap((run) => (run.result === 'ok' ? run : []))
    .sort((a, b) => b.examined - a.examined);
  const reads = [...new Map(eventsOf(periodEvents, 'source.read').map((read) => [read.source, read])).values()];
  const watched = eventsOf(periodEvents, 'watch.read').slice(-1);
  const drained = eventsOf(periodEvents, 'drain.ran')
    .slice(-1)
    .filter((run) => run.carded + run.queued + run.commissioned + run.snoozed > 0);
  const countsTable = (head: string[], rows: [string, ...number[]][]): string | false =>
    rows.length > 0 &&
    table(
      head,
      rows.map(([name, ...counts]) => [plain(name), ...counts.map(formatNumber)]),
    );

  const entries = [
    runDetails(facts, wording),
    baseEntry(facts),
    pageOnlyEntry(
      countsTable(
        ['Source', 'Added', 'Updated', 'Unchanged', 'Skipped'],
        reads.map(({ source, added, updated, unchanged, skipped }) => [source, added, updated, unchanged, skipped]),
      ),
      toEvents(reads),
    ),
    pageOnlyEntry(
      countsTable(
        ['Watched', 'Read', 'New', 'Blank', 'Unreadable'],
        watched.map(({ examined, staged, blank, unreadable }) => ['reports', examined, staged, blank, unreadable]),
      ),
      toEvents(watched),
    ),
    pageOnlyEntry(seatsTable(facts), toPage('seats'), toEvents(eventsOf(events, 'spend.settled'))),
    pageOnlyEntry(jobsTable(facts), toEvents(eventsOf(events, 'slot.ended'))),
    pageOnlyEntry(
      countsTable(
        ['Detector', 'Examined', 'Skipped', 'Found'],
        runs.map(({ name, examined, skipped, found }) => [name, examined, skipped, found]),
      ),
      toEvents(runs),
    ),
    pageOnlyEntry(
      countsTable(
        ['Drain', 'On a card', 'Queued', 'Commissioned', 'Snoozed'],
        drained.map(({ carded, queued, commissioned, snoozed }) => ['findings', carded, queued, commissioned, snoozed]),
      ),
      toEvents(drained),
    ),
    guardsTable(facts),
  ];
  return { heading: 'Technical detail', seconds: 0, entries: entries.flat() };
}

function runDetails(
  { span, events, queue, seats, backlog: { counts } }: Facts,
  wording: EventOf<'prose.written'> | null,
): Entry[] {
  const keepAwakeFault = eventsOf(events, 'awake.unavailable').at(-1);
  const nothing = wording ? 'Before this report, nothing' : 'Nothing';
  const text = prose(
    `Generation ${seats.generation} wrote this report, ${seats.leaseSeat === null ? 'as caretaker' : `on the seat ${plain(seats.leaseSeat)}`}.`,
    seats.uses.some(({ spend }) => spend.tokens > 0)
      ? 'Spend is Steward’s own, and which model served a call is the provider’s word.'
      : `${nothing} was spent: no model ${eventsOf(events, 'spend.reserved').length > 0 ? 'answered' : 'was called'}.`,
    span.kind === 'night' &&
      `Up to the writing of this report, the night took ${sayDuration(span.to - span.from)}${queue ? `, on ${queue === 'redis' ? 'Redis' : 'the embedded queue'}` : ''}.`,
    keepAwakeFault && `Steward could not keep the machine awake (${plain(keepAwakeFault.cause)}).`,
    counts &&
      `${span.kind === 'night' ? 'The registry holds' : 'At the day’s last sweep, the registry held'} ${formatNumber(counts.open)} open, ${formatNumber(counts.parked)} parked, ${formatNumber(counts.done)} done and ${formatNumber(counts.dropped)} dropped.`,
  );
  return pageOnlyEntry(text, { label: 'log', path: `/log?from=${events[0]?.id ?? 0}&to=${events.at(-1)?.id ?? 0}` });
}

export function sayWording({ model, kept, refused, cause }: EventOf<'prose.written'>): string {
  if (cause !== null) return `A model was to arrange this report, but ${plain(cause)}. It is in Steward’s own order.`;
  const named = (headings: string[]): string => listOf(headings.map((heading) => quoted(heading)));
  return prose(
    kept.length > 0 &&
      `${named(kept)} ${pluralize(kept.length, 'is', 'are')} ordered and grouped by ${plain(model ?? '')}. Every word is Steward’s.`,
    refused.length > 0 &&
      `The order that ${plain(model ?? '')} gave for ${named(refused)} lost, repeated or buried a statement, and was not used.`,
    'What the call cost is in the next night’s report.',
  );
}
