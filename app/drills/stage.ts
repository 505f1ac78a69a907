import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { loadConfig } from '../../core/config/load.js';
import type { Config } from '../../core/config/schema.js';
import type { Progress } from '../../core/progress.js';
import type { Terms } from '../../core/records/commission.js';
import type { Clock } from '../../core/time/clock.js';
import { CONFIG_FILE, workspaceAt } from '../../core/workspace.js';
import { addCommission, termsFor } from '../../orchestrator/dispatch/add-commission.js';
import type { Night } from '../../orchestrator/night/night.js';
import { sweep } from '../../orchestrator/night/sweep.js';
import { runErrand } from '../../orchestrator/runtime/holder-request.js';
import { runWithWorkers } from '../../orchestrator/runtime/request-handler.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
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

const UNHEARD: Progress = { doing() {}, done() {} };

/** A scratch workspace for one drill. All that runs in it is the code that runs at night. */
export class Stage {
  readonly session: Session;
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
    this.session = { workspace, config: loadConfig(root), store: openStore(workspace, skipping, 'write') };
  }

  get store(): Store {
    return this.session.store;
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
    return runWithWorkers(this.session, { kind: 'night', until: null }, UNHEARD, this.signal, (desk) =>
      desk.night({ until: null }),
    );
  }

  async sweep(): Promise<void> {
    const { session, signal } = this;
    await runErrand(session, { kind: 'sweep', only: null }, UNHEARD, signal, ({ store }) =>
      sweep({ ...session, store }, null, UNHEARD, signal),
    );
  }
}
