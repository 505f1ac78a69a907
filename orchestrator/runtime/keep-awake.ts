import { runProcess } from '../../core/process/run.js';
import { sayEnding } from '../../core/records/receipt.js';
import { clip, oneLine } from '../../core/text/text.js';
import { SECOND } from '../../core/time/duration.js';
import { record } from '../../store/events.js';
import type { Store } from '../../store/store.js';

/** Work that is over in a moment is not worth a process. */
const WORTH_IT_AFTER = 2 * SECOND;

export function inhibitor(command: readonly string[]): string[] {
  if (process.platform === 'darwin') return ['caffeinate', '-i', ...command];
  return ['systemd-inhibit', '--what=idle:sleep', '--who=Steward', '--why=Steward has work in hand', ...command];
}

export function inhibitorEnvironment(): NodeJS.ProcessEnv {
  const { PATH, DBUS_SYSTEM_BUS_ADDRESS } = process.env;
  return { PATH, DBUS_SYSTEM_BUS_ADDRESS };
}

/** Keeps the machine from going to sleep while there is work. Where it cannot, that is recorded, once. */
export class SleepBlocker {
  private busySince: number | null = null;
  private holding: AbortController | null = null;
  private fault: { cause: string; told: boolean } | null = null;

  constructor(private readonly store: Store) {}

  set(busy: boolean): void {
    const now = this.store.clock.uptime();
    this.busySince = busy ? (this.busySince ?? now) : null;
    if (this.busySince === null) this.release();
    else if (now - this.busySince >= WORTH_IT_AFTER && !this.holding && !this.fault) void this.hold();
    if (!this.fault || this.fault.told) return;
    record(this.store, { type: 'awake.unavailable', cause: this.fault.cause });
    this.fault.told = true;
  }

  release(): void {
    this.holding?.abort();
    this.holding = null;
  }

  private async hold(): Promise<void> {
    this.holding = new AbortController();
    const argv = inhibitor(['sleep', '2147483647']);
    const { ending, stderr } = await runProcess({
      argv,
      cwd: '/',
      env: inhibitorEnvironment(),
      timeoutMs: null,
      signal: this.holding.signal,
    });
    if (ending.kind !== 'stopped')
      this.fault = { cause: clip(oneLine(stderr), 200) || `${argv[0]} ${sayEnding(ending)}`, told: false };
  }
}
