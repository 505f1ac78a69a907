import type { Progress } from '../../core/progress.js';
import type { DetectorName } from '../../core/records/finding.js';
import { carryOutMerges } from '../../orchestrator/merge/merge.js';
import type { SweepResult } from '../../orchestrator/night/sweep.js';
import { sweep } from '../../orchestrator/night/sweep.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { sendNoticesIfNoHolder } from '../../orchestrator/runtime/send-notices.js';
import type { SourceFailure } from '../../registry/refresh.js';
import { openCards } from '../../store/cards.js';
import { storedSources } from '../../store/sources.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';

export interface SweepDetails extends SweepResult {
  /** The sources that could not be read or written. */
  unread: SourceFailure[];
  /** Warnings about the content of the sources. */
  warnings: string[];
  openCards: number;
}

/** Reads the sources, runs all detectors or just the detector `only`, and opens cards. */
export async function sweepNow(
  session: Session,
  only: DetectorName | null,
  progress: Progress,
  signal: AbortSignal,
): Promise<SweepDetails> {
  const opened = session.write();
  const { store, workspace, config } = opened;
  const { narrator } = servicesFor(session);
  const swept = await runAsHolder(opened, { kind: 'sweep', only }, progress, signal, async (holder) => {
    await carryOutMerges(holder.store, workspace, config, signal);
    return sweep(holder, only, narrator, progress, signal);
  });
  await sendNoticesIfNoHolder(store, config, signal);
  return {
    ...swept,
    warnings: storedSources(store).flatMap(({ lastRead }) => lastRead?.warnings ?? []),
    openCards: openCards(store).length,
  };
}
