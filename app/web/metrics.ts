import { Counter, Gauge, Registry } from 'prom-client';
import { SECOND } from '../../core/time/duration.js';
import type { Session } from '../session.js';
import { getFigures } from '../usecases/figures.js';

/** The figures in the format of Prometheus. */
export async function metrics(session: Session): Promise<{ type: string; text: string }> {
  const figures = getFigures(session);
  const registers = [new Registry()] as const;
  const named = (name: string, help: string) => ({ name: `steward_${name}`, help, registers: [...registers] });
  // What has never been measured has no sample.
  const gauge = (name: string, help: string, value: number | null): void => {
    if (value !== null) new Gauge(named(name, help)).set(value);
  };
  const gauges = (name: string, help: string, label: string, values: Record<string, number>): void => {
    const metric = new Gauge({ ...named(name, help), labelNames: [label] });
    for (const [key, value] of Object.entries(values)) metric.set({ [label]: key }, value);
  };

  const { lastNightAt } = figures;
  gauge('problems', 'Problems that "steward status" lists.', figures.problems);
  gauge('lease_held', '1 while an orchestrator holds the lease.', Number(figures.isLeaseHeld));
  gauge('generation', 'The current or last generation.', figures.generation);
  gauge('last_night_timestamp_seconds', 'When the last night finished.', lastNightAt && lastNightAt / SECOND);
  gauge('cards_open', 'Questions that wait for the author.', figures.openCards);
  gauge('reports_unread', 'Reports that have not been opened.', figures.unreadReports);
  gauge('notices_pending', 'Notices that no channel has confirmed yet.', figures.pendingNotices);
  gauges('seat_percent', 'Steward’s own use of each seat’s fullest budget.', 'seat', figures.seatPercents);
  gauges('items', 'Items in the registry.', 'state', figures.items);
  gauges('commissions', 'Commissions.', 'state', figures.commissions);
  gauges('findings_open', 'Open findings.', 'detector', figures.openFindings);

  const slots = new Counter({
    ...named('slots_total', 'Slots of jobs that have ended.'),
    labelNames: ['job_name', 'result'],
  });
  for (const { job, state, n } of figures.endedSlots) slots.inc({ job_name: job, result: state }, n);
  return { type: registers[0].contentType, text: await registers[0].metrics() };
}
