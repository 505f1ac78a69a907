import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadConfig, parseConfig } from '../../core/config/load.js';
import type { Config } from '../../core/config/schema.js';
import { ringDoorbell } from '../../core/doorbell.js';
import { EXIT, StewardError } from '../../core/errors.js';
import { localStamp } from '../../core/time/calendar.js';
import { type Clock, systemClock } from '../../core/time/clock.js';
import { dateFault, readDate } from '../../core/time/dates.js';
import { parseDuration } from '../../core/time/duration.js';
import { nextAt, parseTimeOfDay } from '../../core/time/time-of-day.js';
import { findWorkspace, type Workspace } from '../../core/workspace.js';
import { type Access, openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import { type Output, print } from './output.js';
import { TerminalProgress } from './progress.js';

export interface GlobalFlags {
  C?: string;
  json?: boolean;
  now?: string;
}

/** One run of the CLI. It opens things when a command first asks for them, and closes them at the end. */
export class Invocation {
  readonly progress = new TerminalProgress();
  /** The environment as it was before .steward/env was added to it. */
  readonly callersEnvironment = { ...process.env };
  private readonly stores: Store[] = [];
  private place: { workspace: Workspace; config: Config; clock: Clock } | null = null;
  private wrote = false;
  private interruption: AbortController | null = null;

  constructor(readonly flags: GlobalFlags) {}

  /** A command that gives null has the standard output to itself. */
  async run(command: (invocation: Invocation) => Output | Promise<Output | null>): Promise<void> {
    // Node ends once nothing is left to wait on, even if the command is still waiting. That must not look like success.
    process.exitCode = EXIT.unfinished;
    try {
      const output = await command(this);
      this.progress.clear();
      if (output) print(output, this.flags.json === true);
      process.exitCode = output?.exit ?? 0;
      await output?.linger?.();
    } finally {
      this.close();
    }
  }

  close(): void {
    this.progress.clear();
    for (const store of this.stores) store.close();
    if (this.wrote) ringDoorbell(this.here.workspace.doorbell);
  }

  /** The workspace, its configuration and the clock. Opens no store. */
  get here(): { workspace: Workspace; config: Config; clock: Clock } {
    this.place ??= this.enter(findWorkspace(process.cwd(), this.flags.C));
    return this.place;
  }

  /** Works in this workspace from now on, whatever the flags say. */
  enter(workspace: Workspace, config: Config = loadConfig(workspace.root)): Invocation['here'] {
    if (existsSync(workspace.env)) process.loadEnvFile(workspace.env);
    const startAt = this.flags.now === undefined ? undefined : timeFrom('--now', this.flags.now, config.timezone);
    this.place = { workspace, config, clock: systemClock(startAt) };
    return this.place;
  }

  /** For a command that must work even while steward.yaml is broken. It then has the last good one that `up` kept, or else
   * the defaults, and returns the fault. */
  excuseConfig(): StewardError | null {
    const workspace = findWorkspace(process.cwd(), this.flags.C);
    try {
      this.enter(workspace);
      return null;
    } catch (error) {
      if (!(error instanceof StewardError) || error.code !== 'bad-config') throw error;
      this.enter(
        workspace,
        parseConfig(existsSync(workspace.lastGood) ? readFileSync(workspace.lastGood, 'utf8') : ''),
      );
      return error;
    }
  }

  /** A path that the author typed. As with git, `-C` stands in for the current folder. */
  path(typed: string): string {
    return resolve(this.flags.C ?? '.', typed);
  }

  get hasStore(): boolean {
    return existsSync(this.here.workspace.database);
  }

  read(): Session {
    return this.open('read');
  }

  /** Makes the store if there is none, so check the command's input first. */
  write(): Session {
    return this.open(this.flags.now === undefined ? 'write' : 'simulate');
  }

  /** For changing a record that must already exist. With no store there is none, and no store is made to learn that. */
  amend(): Session {
    return this.hasStore ? this.write() : this.read();
  }

  /** Aborts on the first Ctrl-C or SIGTERM, so that long work can end in good order. A second one ends the process. */
  get signal(): AbortSignal {
    if (this.interruption) return this.interruption.signal;
    const interruption = new AbortController();
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => interruption.abort());
    this.interruption = interruption;
    return interruption.signal;
  }

  private open(access: Access): Session {
    const { workspace, config, clock } = this.here;
    const store = openStore(workspace, clock, access);
    this.stores.push(store);
    this.wrote ||= access !== 'read';
    return { workspace, config, store };
  }
}

export function timeFrom(flag: string, text: string, zone: string): number {
  const reading = readDate(text, zone);
  if (reading.kind === 'date') return reading.at;
  throw new StewardError('usage', `${flag}: ${dateFault(text, reading.kind)}, or as 2026-01-07T12:00:00Z.`);
}

/** A time to come, given as a date, as a time of day, or as a span from now. */
export function endFrom(flag: string, text: string, now: number, zone: string): number {
  const [span, time] = [parseDuration(text), parseTimeOfDay(text)];
  const end = span ? now + span : time ? nextAt(time, now, zone) : timeFrom(flag, text, zone);
  if (end <= now) throw new StewardError('usage', `${flag}: ${localStamp(end, zone)} is in the past.`);
  if (end >= Date.UTC(10_000, 0)) throw new StewardError('usage', `${flag} is too far off to be an end.`);
  return end;
}
