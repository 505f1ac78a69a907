import type { DetectorName } from '../../../core/records/finding.js';
import { clip } from '../../../core/text/text.js';
import { agree, figure, listOf } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { KEPT_FOR } from '../../../decisions/cards.js';
import { rankedContenders, rankedFindings, whyRanked } from '../../../detectors/drain/rank.js';
import { snooze as snoozeFindings } from '../../../detectors/drain/snooze.js';
import { lastEvent } from '../../../store/events.js';
import { findingJson } from '../../views/records.js';
import { endFrom, type Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

const SHOWN = 200;

export function list(invocation: Invocation, options: { detector?: DetectorName }): Output {
  const { store } = invocation.read();
  const ranked = rankedFindings(store).filter(
    ({ finding }) => finding.detector === (options.detector ?? finding.detector),
  );
  const rows = ranked.slice(0, SHOWN).map((one) => {
    const { finding, item } = one;
    const what = item
      ? `${item.ref && !item.title.startsWith(item.ref) ? item.ref : item.id} ${clip(item.title, 60)}`
      : finding.about;
    return [
      finding.id,
      `${finding.class}${finding.classifiedBy === 'model' ? ' (model)' : ''}`,
      finding.card ?? finding.state,
      `${what}: ${whyRanked(one)}`,
    ];
  });
  const none = lastEvent(store, 'detector.ran')
    ? 'No open findings.'
    : 'There has been no sweep yet. Run "steward sweep".';
  return {
    json: invocation.flags.json && ranked.map(findingJson),
    text:
      rows.length > 0
        ? paragraphs(
            columns([['ID', 'CLASS', 'WHERE', 'WHAT, AND WHY'], ...rows]),
            ranked.length > SHOWN && `${figure(ranked.length - SHOWN)} more are not shown; --json has them all.`,
          )
        : none,
  };
}

export function snooze(invocation: Invocation, name: string, options: { until?: string; for?: string }): Output {
  const { store, config } = invocation.amend();
  const [now, typed] = [store.clock.now(), options.until ?? options.for];
  const until = typed === undefined ? now + KEPT_FOR : endFrom('--until', typed, now, config.timezone);
  const findings = snoozeFindings(store, name, until);
  const [first] = rankedContenders(store).contenders.filter(({ finding }) => finding.id === findings[0]?.id);
  return {
    json: first && findingJson(first),
    text: `${listOf(findings.map(({ id }) => id))} ${agree(findings.length, 'is', 'are')} snoozed until ${localStamp(until, config.timezone)}, and still listed.`,
  };
}
