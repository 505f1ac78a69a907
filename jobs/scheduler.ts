import { dueSlots } from '../core/time/schedule.js';
import { STOPPED_BY_AUTHOR } from '../decisions/work.js';
import { haltedAt } from '../store/halt.js';
import { getJob, type JobSettings, loadJobs } from '../store/jobs.js';
import { addSlot, endSlot, openSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { planSlots } from './plan.js';

/** Writes the slots that have come due into the ledger, each exactly once. */
export class Scheduler {
  private loaded: JobSettings | null = null;
  /** When each job is next worth looking at. Parsing every schedule every second would keep an idle Steward busy. */
  private readonly lookAt = new Map<string, number>();

  constructor(private readonly store: Store) {}

  fire(settings: JobSettings): void {
    if (settings !== this.loaded) {
      loadJobs(this.store, settings);
      this.lookAt.clear();
      this.loaded = settings;
    }
    const now = this.store.clock.now();
    for (const name of Object.keys(settings.jobs)) {
      if (now >= (this.lookAt.get(name) ?? now))
        this.lookAt.set(
          name,
          this.store.write(() => this.fireJob(settings, name, now)),
        );
    }
  }

  /** How long until the next slot that it knows of. */
  get untilNext(): number {
    const now = this.store.clock.now();
    return Math.min(...[...this.lookAt.values()].filter((at) => at > now)) - now;
  }

  /** Returns the job's next slot. */
  private fireJob(settings: JobSettings, name: string, now: number): number {
    const { store } = this;
    const { schedule, paused, cursor, config } = getJob(store, settings, name);
    if (!schedule || config.wrapped) return Number.POSITIVE_INFINITY;
    // A paused job keeps its appointments with the scheduler, so that one resumed from the CLI is noticed in time.
    const due = dueSlots(schedule, paused ? now : cursor, now);
    const open = openSlots(store).filter(({ job }) => job === name);
    const held = haltedAt(store) === null ? null : STOPPED_BY_AUTHOR;
    for (const { at, late, passedOver } of planSlots(due, now, config, open, held)) {
      const { id } = addSlot(store, { job: name, at, origin: 'schedule', late });
      if (passedOver) endSlot(store, id, passedOver.result, passedOver.note);
    }
    return due.next;
  }
}
