import { Counter, Gauge, Registry } from 'prom-client';
import { SECOND } from '../../core/time/duration.js';
import type { Session } from '../session.js';
import { getMetrics } from '../usecases/metrics.js';

/** The metrics in the Prometheus text format. */
export async function metrics(session: Session): Promise<{ type: string; text: string }> {
  const current = getMetrics(session);
  const registry = new Registry();
  const optionsFor = (name: string, help: string) => ({ name: `steward_${name}`, help, registers: [registry] });
  // A value that has never been measured has no sample.
  const gauge = (name: string, help: string, value: number | null): void => {
    if (value !== null) new Gauge(optionsFor(name, help)).set(value);
  };
  const gauges = (name: string, help: string, label: string, values: Record<string, number>): void => {
    const metric = new Gauge({ ...optionsFor(name, help), labelNames: [label] });
    for (const [key, value] of Object.entries(values)) metric.set({ [label]: key }, value);
  };

  const { lastNightAt } = current;
  gauge('problems', 'Problems that "steward status" lists.', current.problems);
  gauge('lease_held', '1 while an orchestrator holds the lease.', current.isLeaseHeld ? 1 : 0);
  gauge('generation', 'The current or last generation.', current.generation);
  gauge('last_night_timestamp_seconds', 'When the last night finished.', lastNightAt && lastNightAt / SECOND);
  gauge('cards_open', 'Questions that wait for the author.', current.openCards);
  gauge('reports_unread', 'Reports that have not been opened.', current.unreadReports);
  gauge('notices_pending', 'Notices that no channel has confirmed yet.', current.pendingNotices);
  gauges('seat_percent', 'Steward’s own use of each seat’s fullest budget.', 'seat', current.seatPercents);
  gauges('items', 'Items in the registry.', 'state', current.items);
  gauges('commissions', 'Commissions.', 'state', current.commissions);
  gauges('findings_open', 'Open findings.', 'detector', current.openFindings);

  const slots = new Counter({
    ...optionsFor('slots_total', 'Slots of jobs that have ended.'),
    labelNames: ['job_name', 'result'],
  });
  for (const { job, state, n } of current.endedSlots) slots.inc({ job_name: job, result: state }, n);
  return { type: registry.contentType, text: await registry.metrics() };
}
