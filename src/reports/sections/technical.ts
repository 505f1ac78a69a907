import { sayDuration } from '../../core/duration.js';
import { eventsOf } from '../../core/records/event.js';
import { figure } from '../../core/words.js';
import type { NightFacts } from '../facts.js';
import { plain, prose, table } from '../markdown.js';
import { type Section, shown } from './section.js';

/** What was examined and what was skipped, in figures. It is not read aloud. */
export function technicalDetail({ began, now, tonight, items, silence }: NightFacts): Section {
  const queue = eventsOf(tonight, 'queue.opened').at(-1)?.queue;
  const reads = eventsOf(tonight, 'source.read');
  const drained = eventsOf(tonight, 'drain.ran').at(-1);
  const took = sayDuration(now - began.at);

  const parts = [
    prose(
      `Generation ${began.generation} held the lease as caretaker, so no model was called.`,
      `The night took ${took}${queue ? `, on ${queue === 'redis' ? 'Redis' : 'the embedded queue'}` : ''}.`,
      `The registry holds ${figure(items.open)} open, ${figure(items.parked)} parked, ${figure(items.done)} done and ${figure(items.dropped)} dropped.`,
    ),
    reads.length > 0 &&
      table(
        ['Source', 'Added', 'Updated', 'Unchanged', 'Skipped'],
        reads.map((read) => [
          plain(read.source),
          ...[read.added, read.updated, read.unchanged, read.skipped].map(figure),
        ]),
      ),
    silence?.result === 'ok' &&
      table(
        ['Detector', 'Examined', 'Skipped', 'Found'],
        [[silence.name, ...[silence.examined, silence.skipped, silence.found].map(figure)]],
      ),
    drained !== undefined &&
      drained.carded + drained.queued + drained.commissioned + drained.snoozed > 0 &&
      table(
        ['Drain', 'On a card', 'Queued', 'Commissioned', 'Snoozed'],
        [['findings', ...[drained.carded, drained.queued, drained.commissioned, drained.snoozed].map(figure)]],
      ),
  ];
  return { heading: 'Technical detail', spokenWords: 0, entries: parts.filter((part) => part !== false).map(shown) };
}
