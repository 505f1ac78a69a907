import { sayDuration } from '../../../core/duration.js';
import type { DetectorName } from '../../../core/records/finding.js';
import { rankedFindings } from '../../../detectors/drain/rank.js';
import { lastEvent } from '../../../store/events.js';
import { findingJson } from '../../json.js';
import type { Invocation } from '../invocation.js';
import { columns } from '../layout.js';
import type { Output } from '../output.js';

export function list(invocation: Invocation, options: { detector?: DetectorName }): Output {
  const { store } = invocation.read();
  const ranked = rankedFindings(store).filter(
    ({ finding }) => finding.detector === (options.detector ?? finding.detector),
  );
  const rows = ranked.map(({ finding, item, ageMs, why }) => [
    item ? (item.ref ?? item.id) : finding.key,
    finding.class,
    `${finding.upperBound ? 'up to ' : ''}${sayDuration(ageMs)}`,
    finding.card ?? finding.state,
    item?.title ?? why,
  ]);
  const none = lastEvent(store, 'detector.ran')
    ? 'No open findings.'
    : 'There has been no sweep yet. Run "steward sweep".';
  return {
    json: ranked.map(findingJson),
    text: rows.length > 0 ? columns([['ABOUT', 'CLASS', 'FOR', 'WHERE', 'WHAT'], ...rows]) : none,
  };
}
