import { isDeepStrictEqual } from 'node:util';
import { parseConfig, readConfigText } from '../core/config/load.js';
import { messageOf } from '../core/errors.js';
import { CONFIG_FILE } from '../core/workspace.js';
import { queueNotice } from '../reports/delivery/outbox.js';
import { record } from '../store/events.js';
import type { Store } from '../store/store.js';
import { setTrouble } from '../store/troubles.js';
import type { Session } from './session.js';

/** An editor may empty a file, or remove it, for a moment while saving. What looks like that must last to be believed. */
const SETTLES_IN = 500;

/** Keeps a session's configuration in step with steward.yaml. A broken edit leaves the last good one in force. */
export class ConfigWatch {
  private fault: string | null = null;
  private readonly changed = new Set<string>();
  /** The text that was last acted on. */
  private text: string | null = null;
  private doubtedSince: number | null = null;

  constructor(private readonly session: Session) {
    try {
      this.text = readConfigText(session.workspace.root);
    } catch {
      // The first look finds the same fault, and reports it.
    }
  }

  look(): void {
    const { session } = this;
    let text: string | null = null;
    try {
      text = readConfigText(session.workspace.root);
      if (text === this.text) this.doubtedSince = null;
      if (text === this.text || (text.trim() === '' && !this.hasSettled())) return;
      const [before, after] = [new Map(Object.entries(session.config)), parseConfig(text)];
      const now = new Map(Object.entries(after));
      for (const key of [...before.keys(), ...now.keys()]) {
        if (!isDeepStrictEqual(before.get(key), now.get(key))) this.changed.add(key);
      }
      session.config = after;
      this.fault = null;
    } catch (error) {
      if (!this.hasSettled()) return;
      this.fault = messageOf(error);
    }
    this.text = text;
    this.doubtedSince = null;
  }

  /** Puts on record what the looks have found. Only the lease holder does. */
  tell(store: Store): void {
    if (this.changed.size > 0) record(store, { type: 'config.reloaded', keys: [...this.changed].join(', ') });
    this.changed.clear();
    const { fault } = this;
    if (!setTrouble(store, 'config', fault) || fault === null) return;
    const body = `${fault}\nSteward goes on with the last good configuration until it is mended.`;
    queueNotice(store, this.session.config.notify, {
      subject: 'config',
      title: `An edit to ${CONFIG_FILE} was refused`,
      body,
      report: null,
    });
  }

  private hasSettled(): boolean {
    const now = this.session.store.clock.uptime();
    this.doubtedSince ??= now;
    return now - this.doubtedSince >= SETTLES_IN;
  }
}
