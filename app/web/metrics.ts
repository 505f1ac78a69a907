import { Counter, Gauge, Registry } from 'prom-client';
import { DETECTOR_NAMES } from '../../core/records/finding.js';
import { SECOND } from '../../core/time/duration.js';
import { standings } from '../../orchestrator/budget/standing.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { openCards } from '../../store/cards.js';
import { countCommissions } from '../../store/commissions.js';
import { lastEvent } from '../../store/events.js';
import { countOpenFindings } from '../../store/findings.js';
import { countItems } from '../../store/items.js';
import { getLease } from '../../store/lease.js';
import { pendingNotices } from '../../store/notices.js';
import { countUnread } from '../../store/reports.js';
import { countSlots } from '../../store/slots.js';
import type { Session } from '../session.js';

/** Every figure is read from the store at each scrape, so any process gives the same ones and a restart resets none. */
export async function metrics({ store, config }: Session): Promise<{ type: string; text: string }> {
  const registers = [new Registry()] as const;
  const named = (name: string, help: string) => ({ name: `steward_${name}`, help, registers: [...registers] });
  // What has never been measured has no sample.
  const gauge = (name: string, help: string, value: number | undefined): void => {
    if (value !== undefined) new Gauge(named(name, help)).set(value);
  };
  const gauges = (name: string, help: string, label: string, values: Record<string, number>): void => {
    const metric = new Gauge({ ...named(name, help), labelNames: [label] });
    for (const [key, value] of Object.entries(values)) metric.set({ [label]: key }, value);
  };

  const night = lastEvent(store, 'night.finished');
  gauge('problems', 'Problems that "steward status" lists.', problemsIn(store, config).length);
  gauge('lease_held', '1 while an orchestrator holds the lease.', Number(liveLease(store) !== null));
  gauge('generation', 'The current or last generation.', getLease(store)?.generation);
  gauge('last_night_timestamp_seconds', 'When the last night finished.', night ? night.at / SECOND : undefined);
  gauge('cards_open', 'Questions that wait for the author.', openCards(store).length);
  gauge('reports_unread', 'Reports that have not been opened.', countUnread(store));
  gauge('notices_pending', 'Notices that no channel has confirmed yet.', pendingNotices(store).length);
  const seats = standings(store, config).map(({ name, percent }) => [name, percent]);
  gauges('seat_percent', 'Steward’s own use of each seat’s fullest budget.', 'seat', Object.fromEntries(seats));
  gauges('items', 'Items in the registry.', 'state', countItems(store));
  gauges('commissions', 'Commissions.', 'state', countCommissions(store));
  gauges(
    'findings_open',
    'Open findings.',
    'detector',
    Object.fromEntries(DETECTOR_NAMES.map((name) => [name, countOpenFindings(store, name)])),
  );

  const slots = new Counter({
    ...named('slots_total', 'Slots of jobs that have ended.'),
    labelNames: ['job_name', 'result'],
  });
  for (const { job, state, n } of countSlots(store)) {
    if (state !== 'waiting' && state !== 'running') slots.inc({ job_name: job, result: state }, n);
  }
  return { type: registers[0].contentType, text: await registers[0].metrics() };
}
