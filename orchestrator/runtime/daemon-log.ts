import { once } from 'node:events';
import { type Logger, pino } from 'pino';
import { createStream, type RotatingFileStream } from 'rotating-file-stream';
import type { EventType } from '../../core/records/event.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { iso } from '../../core/time/calendar.js';
import { eventsAfter, lastEvent } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import type { HeldLease } from './lease.js';

const WARNINGS: readonly EventType[] = [
  'trouble.began',
  'step.failed',
  'attempt.lost',
  'notice.failed',
  'notice.abandoned',
  'source.unavailable',
  'seat.rested',
  'integrity.offence',
];

/** These hold only ids and a job's name. Looking for env files to redact them would delay every job's start. */
const WITHOUT_TEXT: readonly EventType[] = ['slot.due', 'attempt.queued', 'attempt.started', 'attempt.finished'];

/** The holder's log, in `.steward/logs`: every event, and the faults that could not be written to the store. */
export class DaemonLog {
  private readonly stream: RotatingFileStream;
  private readonly store: Store;
  private readonly logger: Logger;
  private lastEvent: number;
  private lastFault: string | null = null;

  constructor(folder: string, lease: Pick<HeldLease, 'store' | 'generation'>, size: `${number}${'K' | 'M'}` = '5M') {
    const { store } = lease;
    this.store = store;
    // A log that cannot be written must not stop the work. The store is the record.
    this.stream = createStream('steward.log', { path: folder, size, rotate: 5, mode: 0o600 }).on('error', () => {});
    const timestamp = (): string => `,"time":"${iso(store.clock.now())}"`;
    this.logger = pino(
      { base: { pid: process.pid }, mixin: () => ({ generation: lease.generation }), timestamp },
      this.stream,
    );
    this.lastEvent = (lastEvent(store, 'lease.taken')?.id ?? 1) - 1;
  }

  catchUp(): void {
    const events = eventsAfter(this.store, this.lastEvent);
    const hasText = events.some(({ type }) => !WITHOUT_TEXT.includes(type));
    const redacted = hasText ? redactorFor(this.store.workspace.root).redactAll(events) : events;
    for (const { id, at, type, ...data } of redacted) {
      this.logger[WARNINGS.includes(type) ? 'warn' : 'info']({ event: { id, at: iso(at), ...data } }, type);
      this.lastEvent = id;
    }
  }

  /** Logs a fault if it is new, and returns whether it was. */
  fault(cause: string | null): boolean {
    const isNew = cause !== null && cause !== this.lastFault;
    if (isNew) this.logger.error(redactorFor(this.store.workspace.root).redact(cause));
    this.lastFault = cause;
    return isNew;
  }

  async close(): Promise<void> {
    this.catchUp();
    if (!this.stream.destroyed) await once(this.stream.end(), 'close').catch(() => {});
  }
}
