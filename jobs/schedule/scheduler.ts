import { dueSlots } from '../../core/time/schedule.js';
import { STOPPED_BY_AUTHOR } from '../../decisions/work.js';
import { slotBeforeJump } from '../../store/clock/before-jumps.js';
import { haltedAt } from '../../store/halt.js';
import { getJob, type JobSettings, loadJobs } from '../../store/jobs.js';
import { addSlot, endSlot, openSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { planSlots } from './plan.js';

/** Writes each slot that is due to the store, exactly once. */
export class Scheduler {
  private loadedSettings: JobSettings | null = null;
  /** When to check each job next. Parsing every schedule every second would keep an idle Steward busy. */
  private readonly nextCheckAt = new Map<string, number>();
  private lastFiredAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly store: Store) {}

  fire(settings: JobSettings): void {
    if (settings !== this.loadedSettings) {
      loadJobs(this.store, settings);
      this.nextCheckAt.clear();
      this.loadedSettings = settings;
    }
    const now = this.store.clock.now();
    if (now < this.lastFiredAt) this.nextCheckAt.clear();
    this.lastFiredAt = now;
    for (const name of Object.keys(settings.jobs)) {
      const isDue = now >= (this.nextCheckAt.get(name) ?? now);
      if (!isDue) continue;
      const nextSlotAt = this.store.write(() => this.fireJob(settings, name));
      this.nextCheckAt.set(name, nextSlotAt);
    }
  }

  /** Milliseconds until the next known slot. */
  get msUntilNextSlot(): number {
    const now = this.store.clock.now();
    const futureTimes = [...this.nextCheckAt.values()].filter((at) => at > now);
    return Math.min(...futureTimes) - now;
  }

  /** Returns the time of the job's next slot. */
  private fireJob(settings: JobSettings, name: string): number {
    const { store } = this;
    const now = store.clock.now();
    const { schedule, paused, cursor, config } = getJob(store, settings, name);
    if (!schedule || config.wrapped) return Number.POSITIVE_INFINITY;
    // A paused job is still checked at each slot, so that the scheduler notices in time when the CLI resumes it.
    const due = dueSlots(schedule, paused ? now : cursor, now);
    const open = openSlots(store).filter(({ job }) => job === name);
    const blockedReason = haltedAt(store) === null ? null : STOPPED_BY_AUTHOR;
    for (const { at, late, notRun } of planSlots(due, now, config, open, blockedReason)) {
      const earlier = slotBeforeJump(store, name, at);
      const { id } = addSlot(store, { job: name, at, origin: 'schedule', late });
      if (earlier) endSlot(store, id, 'skipped', `the clock has jumped, and this time already came as ${earlier}`);
      else if (notRun) endSlot(store, id, notRun.result, notRun.note);
    }
    return due.next;
  }
}
