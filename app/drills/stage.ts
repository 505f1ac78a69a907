import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { loadConfig } from '../../core/config/load.js';
import type { Config } from '../../core/config/schema.js';
import { NO_PROGRESS } from '../../core/progress.js';
import type { Terms } from '../../core/records/commission.js';
import type { Clock } from '../../core/time/clock.js';
import { CONFIG_FILE, workspaceAt } from '../../core/workspace.js';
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

/** Something that a drill should have seen and did not. */
export class Missed extends Error {}

export function mustSee(seen: boolean, otherwise: string): void {
  if (!seen) throw new Missed(otherwise);
}

/** One failure, made to happen on purpose. */
export interface Drill {
  /** Its steward.yaml, beyond what every drill has. */
  keys?: (provider: ScriptedProvider) => object;
  script?: () => Script;
  /** Returns what it saw, as a clause. */
  run(stage: Stage): Promise<string>;
}

/** What a drill takes from the author's own configuration. */
export type AuthorsTerms = Pick<Config, 'orchestrator' | 'sandbox'>;

/** A scratch workspace for one drill. All that runs in it is the code that runs at night. */
export class Stage {
  readonly opened: OpenWorkspace;
  private readonly narrator: Narrator;
  private skipped = 0;

  constructor(
    root: string,
    { orchestrator: { bands }, sandbox }: AuthorsTerms,
    keys: object,
    readonly provider: ScriptedProvider,
    clock: Clock,
    private readonly signal: AbortSignal,
  ) {
    const usual = { redis: 'off', voice: 'off', drills: 'off', sandbox, orchestrator: { bands, assist: [] } };
    writeFileSync(join(root, CONFIG_FILE), stringify({ ...usual, ...keys }));
    const workspace = workspaceAt(root);
    const skipping: Clock = {
      now: () => clock.now() + this.skipped,
      real: () => clock.real() + this.skipped,
      uptime: () => clock.uptime(),
    };
    this.opened = { workspace, config: loadConfig(root), store: openStore(workspace, skipping, 'write') };
    this.narrator = narratorFor(workspace, skipping);
  }

  get store(): Store {
    return this.opened.store;
  }

  /** Lets time pass, as if the machine had slept. */
  skip(ms: number): void {
    this.skipped += ms;
  }

  /** Orders a document from a model. Returns the commission's id. */
  commission(terms: Partial<Terms> = {}): string {
    return addCommission(
      this.store,
      { title: 'A drill' },
      { ...termsFor('Write a line.', { kind: 'folder' }), ...terms },
    ).id;
  }

  night(): Promise<Night> {
    const plan = { until: null };
    const services = { narrator: this.narrator, runDrill: null };
    return runWithWorkers(this.opened, { kind: 'night', ...plan }, services, NO_PROGRESS, this.signal, (handler) =>
      handler.runNight(plan),
    );
  }

  async sweep(): Promise<void> {
    const { opened, narrator, signal } = this;
    await runAsHolder(opened, { kind: 'sweep', only: null }, NO_PROGRESS, signal, (holder) =>
      sweep(holder, null, narrator, NO_PROGRESS, signal),
    );
  }
}
