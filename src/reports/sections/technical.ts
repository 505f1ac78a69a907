import { sayDuration } from '../../core/duration.js';
import { eventsOf } from '../../core/records/event.js';
import { figure } from '../../core/words.js';
import type { NightFacts } from '../facts.js';
import { plain, prose, table } from '../markdown.js';
import { jobsTable } from './jobs.js';
import { seatsTable } from './seats.js';
import { type Section, shown } from './section.js';

/** What was examined and what was skipped, in figures. It is not read aloud. */
export function technicalDetail(facts: NightFacts): Section {
  const { began, now, events, tonight, items, queue, seats } = facts;
  const detectors = new Map(eventsOf(tonight, 'detector.ran').map((run) => [run.name, run]));
  const runs = [...detectors.values()]
    .flatMap((run) => (run.result === 'ok' ? run : []))
    .sort((a, b) => b.examined - a.examined);
  const sleepy = eventsOf(events, 'awake.unavailable').at(-1);
  const plan = eventsOf(tonight, 'plan.made').at(-1);
  const reads = eventsOf(tonight, 'source.read');
  const drained = eventsOf(tonight, 'drain.ran').at(-1);
  const took = sayDuration(now - began.at);

  const parts = [
    prose(
      `Generation ${seats.generation} wrote this report, ${seats.leaseSeat === null ? 'as caretaker' : `on the seat ${plain(seats.leaseSeat)}`}.`,
      seats.uses.some(({ spend }) => spend.tokens > 0)
        ? 'Spend is Steward’s own, and which model served a call is the provider’s word.'
        : `Nothing was spent: no model ${eventsOf(events, 'spend.reserved').length > 0 ? 'answered' : 'was called'}.`,
      `Up to the writing of this report, the night took ${took}${queue ? `, on ${queue === 'redis' ? 'Redis' : 'the embedded queue'}` : ''}.`,
      plan?.cause && `Tonight’s proposal was chosen by rank, and not by a model: ${plain(plan.cause)}.`,
      sleepy && `Steward could not keep the machine awake (${plain(sleepy.cause)}).`,
      `The registry holds ${figure(items.open)} open, ${figure(items.parked)} parked, ${figure(items.done)} done and ${figure(items.dropped)} dropped.`,
    ),
    reads.length > 0 &&
      table(
        ['Read tonight', 'Added', 'Updated', 'Unchanged', 'Skipped'],
        reads.map((read) => [
          plain(read.source),
          ...[read.added, read.updated, read.unchanged, read.skipped].map(figure),
        ]),
      ),
    seatsTable(facts),
    jobsTable(facts),
    runs.length > 0 &&
      table(
        ['Detector', 'Examined', 'Skipped', 'Found'],
        runs.map((run) => [run.name, ...[run.examined, run.skipped, run.found].map(figure)]),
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
