import type { Config } from '../../core/config/schema.js';
import type { ListedReport } from '../../core/records/report.js';
import { DAY, MINUTE } from '../../core/time/duration.js';
import { FileWatch, watchedFiles } from '../../reports/publish/watched-files.js';
import { unpublishedBlindAudits } from '../../store/blind-audits.js';
import { lastEvent } from '../../store/events.js';
import { unfinishedReports, unpublishedAttempts } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { unpublishedTrials } from '../../store/trials.js';

/** Once a broken voice is fixed, reports up to this age are still narrated. */
const CATCH_UP = 14 * DAY;
/** How often a broken voice is tried again. */
const TRY_AGAIN_AFTER = 15 * MINUTE;

/** The reports that still need a notice or a narration, newest first. */
export function reportsToFinish(store: Store, config: Pick<Config, 'voice'>): ListedReport[] {
  return unfinishedReports(
    store,
    config.voice.engine === 'off' ? Number.MAX_SAFE_INTEGER : store.clock.now() - CATCH_UP,
  );
}

/** Finds out whether a round of publishing has anything to do, without loading the publishing code. */
export class PublishingDue {
  private readonly files = new FileWatch();
  private last: { at: number; integrity: number; voice: unknown } | null = null;

  /** Null if there is nothing to do. Otherwise, the watched files that are ready to publish. */
  check(store: Store, config: Config): string[] | null {
    const { workspace } = store;
    const ready = this.files.settled(config.watch.reports.flatMap((entry) => watchedFiles(workspace, entry) ?? []));
    const now = {
      at: store.clock.uptime(),
      integrity: Math.max(
        lastEvent(store, 'integrity.offence')?.id ?? 0,
        lastEvent(store, 'integrity.reconciled')?.id ?? 0,
      ),
      voice: config.voice,
    };
    const { last } = this;
    const mayRetry = !last || now.at - last.at >= TRY_AGAIN_AFTER || now.voice !== last.voice;
    const isDue =
      ready.length > 0 ||
      now.integrity > (last?.integrity ?? 0) ||
      unpublishedAttempts(store).length + unpublishedBlindAudits(store).length + unpublishedTrials(store).length > 0 ||
      reportsToFinish(store, config).some(({ toldAt }) => toldAt === null || mayRetry);
    if (isDue) this.last = now;
    return isDue ? ready : null;
  }
}
