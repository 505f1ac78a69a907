import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parseConfig, readConfigText } from '../../core/config/load.js';
import type { Config } from '../../core/config/schema.js';
import { messageOf } from '../../core/errors.js';
import { writeWhole } from '../../core/paths.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { queueNotice } from '../../reports/delivery/outbox.js';
import { record } from '../../store/events.js';
import type { LeasedStore } from '../../store/store.js';
import { setTrouble } from '../../store/troubles.js';
import { noteConfigChange } from '../night/config-changes.js';
import type { OpenWorkspace } from './context.js';

/** An editor may empty a file, or remove it, for a moment while saving. What looks like that must last to be believed. */
const SETTLES_IN = 500;

/** Keeps `opened.config` in step with steward.yaml. A broken edit leaves the last good one in force. */
export class ConfigWatch {
  private fault: string | null = null;
  private readonly changed = new Set<string>();
  /** The text that was last acted on, and the last that was good, if this process has seen one. */
  private text: string | null = null;
  private good: string | null = null;
  private noted: Config | null = null;
  private doubtedSince: number | null = null;

  constructor(private readonly opened: OpenWorkspace) {
    try {
      this.text = readConfigText(opened.workspace.root);
      parseConfig(this.text);
      this.good = this.text;
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  get config(): Config {
    return this.opened.config;
  }

  reload(): void {
    let text: string | null = null;
    try {
      text = readConfigText(this.opened.workspace.root);
      if (text !== this.text) this.load(text);
    } catch (error) {
      if (!this.hasSettled()) return;
      this.fault = messageOf(error);
    }
    this.text = text;
    this.doubtedSince = null;
  }

  /** Records what the reloads have found. */
  record(store: LeasedStore): void {
    if (this.changed.size > 0) record(store, { type: 'config.reloaded', keys: [...this.changed].join(', ') });
    if (this.noted !== this.opened.config && this.fault === null) noteConfigChange(store, this.opened.config);
    this.noted = this.opened.config;
    this.changed.clear();
    const { fault, good, opened } = this;
    const { lastGood } = opened.workspace;
    if (!setTrouble(store, 'config', fault)) return;
    if (fault === null) {
      rmSync(lastGood, { force: true });
      return;
    }
    // So that a restart is no worse off.
    if (good !== null) writeWhole(lastGood, good);
    const body = `${fault}\nSteward goes on with the last good configuration until it is mended.`;
    queueNotice(store, opened.config.notify, {
      subject: 'config',
      title: `An edit to ${CONFIG_FILE} was refused`,
      body,
    });
  }

  private load(text: string): void {
    // Checking out an old commit does this, and must not quietly end every job and notice.
    if (text.trim() === '' && this.good?.trim() !== '')
      throw new Error(`${CONFIG_FILE} is gone or empty. To run without it, start Steward again.`);
    const config = parseConfig(text);
    const before = new Map(Object.entries(this.opened.config));
    const after = new Map(Object.entries(config));
    for (const key of [...before.keys(), ...after.keys()])
      if (!isDeepStrictEqual(before.get(key), after.get(key))) this.changed.add(key);
    this.opened.config = config;
    this.good = text;
    this.fault = null;
  }

  private hasSettled(): boolean {
    const now = this.opened.store.clock.uptime();
    this.doubtedSince ??= now;
    return now - this.doubtedSince >= SETTLES_IN;
  }
}
