import { resolve } from 'node:path';
import { EXIT } from '../../core/errors.js';
import { Session, type SessionOptions } from '../session.js';
import { type Output, print } from './output.js';
import { TerminalProgress } from './progress.js';

export interface GlobalFlags {
  C?: string;
  json?: boolean;
  now?: string;
}

/** One run of the CLI. It opens the session when a command first asks for it, and closes it at the end. */
export class Invocation {
  readonly progress = new TerminalProgress();
  /** The environment as it was before .steward/env was added to it. */
  readonly callersEnvironment = { ...process.env };
  private opened: Session | null = null;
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
      this.progress.clear();
      this.opened?.close();
    }
  }

  get sessionOptions(): SessionOptions {
    return { dir: this.flags.C, now: this.flags.now };
  }

  get session(): Session {
    this.opened ??= Session.open(this.sessionOptions);
    return this.opened;
  }

  /** For a command that must work even while steward.yaml is broken. */
  get sessionDespiteBadConfig(): Session {
    this.opened ??= Session.openDespiteBadConfig(this.sessionOptions);
    return this.opened;
  }

  /** Works in this session from now on, whatever the flags say. */
  useSession(session: Session): void {
    this.opened = session;
  }

  /** A path that the author typed. As with git, `-C` stands in for the current folder. */
  path(typed: string): string {
    return resolve(this.flags.C ?? '.', typed);
  }

  /** Aborts on the first Ctrl-C or SIGTERM, so that long work can end in good order. A second one ends the process. */
  get signal(): AbortSignal {
    if (this.interruption) return this.interruption.signal;
    const interruption = new AbortController();
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => interruption.abort());
    this.interruption = interruption;
    return interruption.signal;
  }
}
