import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { loadConfig } from '../../core/config/load.js';
import type { Config } from '../../core/config/schema.js';
import { NO_PROGRESS } from '../../core/progress.js';
import type { Terms } from '../../core/records/commission.js';
import type { Clock } from '../../core/time/clock.js';
import { CONFIG_FILE, workspaceWithOwnState } from '../../core/workspace.js';
import { addCommission, termsFor } from '../../orchestrator/dispatch/add-commission.js';
import type { Night } from '../../orchestrator/night/night.js';
import { sweep } from '../../orchestrator/night/sweep.js';
import type { Narrator, OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { runWithWorkers } from '../../orchestrator/runtime/run-with-workers.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';
import { narratorFor } from '../narration.js';
import type { Script, ScriptedProvider } from './scripted-provider.js';

/** A drill's expectation was not met. */
export class DrillFailure extends Error {}

export function expectThat(condition: boolean, failureMessage: string): void {
  if (!condition) throw new DrillFailure(failureMessage);
}

/** Causes one failure on purpose, and checks that its guard fires. */
export interface Drill {
  /** The keys that this drill adds to the common steward.yaml. */
  config?: (provider: ScriptedProvider) => object;
  script?: () => Script;
  /** Returns a short description of what happened. */
  run(scratch: DrillWorkspace): Promise<string>;
}

/** The settings that a drill copies from the author's configuration. */
export type DrillSettings = Pick<Config, 'orchestrator' | 'sandbox'>;

/** A temporary workspace for one drill. It runs the same code as a real night. */
export class DrillWorkspace {
  readonly opened: OpenWorkspace;
  private readonly narrator: Narrator;
  private clockOffset = 0;

  constructor(
    root: string,
    { orchestrator: { bands }, sandbox }: DrillSettings,
    extraConfig: object,
    readonly provider: ScriptedProvider,
    clock: Clock,
    private readonly signal: AbortSignal,
  ) {
    const defaults = { redis: 'off', voice: 'off', drills: 'off', sandbox, orchestrator: { bands, assist: [] } };
    writeFileSync(join(root, CONFIG_FILE), stringify({ ...defaults, ...extraConfig }));
    const workspace = workspaceWithOwnState(root);
    const offsetClock: Clock = {
      now: () => clock.now() + this.clockOffset,
      real: () => clock.real() + this.clockOffset,
      uptime: () => clock.uptime(),
    };
    this.opened = { workspace, config: loadConfig(root), store: openStore(workspace, offsetClock, 'write') };
    this.narrator = narratorFor(workspace);
  }

  get store(): Store {
    return this.opened.store;
  }

  /** Moves the clock forward, as if the machine had slept. */
  advanceClock(ms: number): void {
    this.clockOffset += ms;
  }

  /** Orders a document from a model. Returns the commission's id. */
  addCommission(terms: Partial<Terms> = {}): string {
    const defaults = termsFor('Write a line.', { kind: 'folder' });
    return addCommission(this.store, { title: 'A drill' }, { ...defaults, ...terms }).id;
  }

  runNight(): Promise<Night> {
    const plan = { until: null };
    const services = { narrator: this.narrator, runDrill: null };
    return runWithWorkers(this.opened, { kind: 'night', ...plan }, services, NO_PROGRESS, this.signal, (handler) =>
      handler.runNight(plan),
    );
  }

  async runSweep(): Promise<void> {
    const { opened, narrator, signal } = this;
    await runAsHolder(opened, { kind: 'sweep', only: null }, NO_PROGRESS, signal, (holder) =>
      sweep(holder, null, narrator, NO_PROGRESS, signal),
    );
  }
}
