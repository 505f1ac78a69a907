import type { DetectorName } from '../../core/records/finding.js';
import { SNOOZE_DURATION } from '../../decisions/cards.js';
import type { Ranked } from '../../detectors/drain/rank.js';
import { rankedFindings, topRankedFindings } from '../../detectors/drain/rank.js';
import { snoozeFindings } from '../../detectors/drain/snooze.js';
import { lastEvent } from '../../store/events.js';
import type { Session } from '../session.js';

/** The open findings, the most pressing first. */
export function list(session: Session, detector?: DetectorName): { ranked: Ranked[]; hasSwept: boolean } {
  const { store } = session.read();
  const ranked = rankedFindings(store).filter(({ finding }) => detector === undefined || finding.detector === detector);
  return { ranked, hasSwept: hasSwept(session) };
}

export function hasSwept(session: Session): boolean {
  return lastEvent(session.read().store, 'detector.ran') !== null;
}

/** The `limit` most pressing open findings. `more` counts the rest, which are not loaded. */
export function mostPressing(session: Session, limit: number): { ranked: Ranked[]; more: number } {
  const { candidates, omitted } = topRankedFindings(session.read().store, [], limit);
  const ranked = candidates.slice(0, limit);
  return { ranked, more: candidates.length + omitted - ranked.length };
}

/** Snoozes one finding, or all the findings of an item. */
export function snooze(
  session: Session,
  name: string,
  until = session.clock.now() + SNOOZE_DURATION,
): { ids: string[]; first: Ranked | undefined; until: number } {
  const { store } = session.amend();
  const ids = snoozeFindings(store, name, until).map(({ id }) => id);
  const first = topRankedFindings(store).candidates.find(({ finding }) => finding.id === ids[0]);
  return { ids, first, until };
}
