import type { DetectorName } from '../../../core/records/finding.js';
import { clip } from '../../../core/text/text.js';
import { formatNumber, listOf, pluralize } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { parseEndOption } from '../../../core/time/time-options.js';
import * as findings from '../../usecases/findings.js';
import { findingJson, sayWhyRanked } from '../../views/findings.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

const FINDINGS_SHOWN = 200;

export function list(invocation: Invocation, options: { detector?: DetectorName }): Output {
  const { ranked, hasSwept } = findings.list(invocation.session, options.detector);
  const rows = ranked.slice(0, FINDINGS_SHOWN).map((entry) => {
    const { finding, item } = entry;
    const showRef = item?.ref && !item.title.startsWith(item.ref);
    const subject = item ? `${showRef ? item.ref : item.id} ${clip(item.title, 60)}` : finding.about;
    return [
      finding.id,
      `${finding.class}${finding.classifiedBy === 'model' ? ' (model)' : ''}`,
      finding.card ?? finding.state,
      `${subject}: ${sayWhyRanked(entry)}`,
    ];
  });
  const emptyMessage = hasSwept ? 'No open findings.' : 'There has been no sweep yet. Run "steward sweep".';
  return {
    json: invocation.flags.json && ranked.map(findingJson),
    text:
      rows.length > 0
        ? paragraphs(
            columns([['ID', 'CLASS', 'WHERE', 'WHAT, AND WHY'], ...rows]),
            ranked.length > FINDINGS_SHOWN &&
              `${formatNumber(ranked.length - FINDINGS_SHOWN)} more are not shown; --json has them all.`,
          )
        : emptyMessage,
  };
}

export function snooze({ session }: Invocation, name: string, options: { until?: string; for?: string }): Output {
  const zone = session.config.timezone;
  const untilText = options.until ?? options.for;
  const end = untilText === undefined ? undefined : parseEndOption('--until', untilText, session.clock.now(), zone);
  const { ids, first, until } = findings.snooze(session, name, end);
  return {
    json: first && findingJson(first),
    text: `${listOf(ids)} ${pluralize(ids.length, 'is', 'are')} snoozed until ${localStamp(until, zone)}, and still listed.`,
  };
}
