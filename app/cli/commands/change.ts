import { CHECKBACK_DAYS } from '../../../core/records/change.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { listOf } from '../../../core/text/words.js';
import { localDay } from '../../../core/time/calendar.js';
import { DAY } from '../../../core/time/duration.js';
import { prose } from '../../../reports/render/markdown.js';
import * as changes from '../../usecases/changes.js';
import { changeJson, sayFixed } from '../../views/findings.js';
import type { Invocation } from '../invocation.js';
import { fields, indented, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

export function add(
  { session }: Invocation,
  text: string,
  { intent, check }: { intent: string; check?: string },
): Output {
  const { config } = session;
  const change = changes.add(session, text, intent, check ?? null);
  const dueDays = CHECKBACK_DAYS.map((days) => localDay(change.at + days * DAY, config.timezone));
  return {
    json: changeJson(change),
    text: `Recorded ${change.id}. It is checked back on ${listOf(dueDays)}.`,
    warnings: check === undefined ? ['With no --check, each check-back can only say "unknown".'] : [],
  };
}

export function list({ session }: Invocation): Output {
  const { config } = session;
  const all = changes.list(session);
  const texts = all.map((change) => {
    const { id, text, intent, at, checkbacks } = change;
    const lines = CHECKBACK_DAYS.map((days) => {
      const checkback = checkbacks.find((candidate) => candidate.days === days);
      return [
        `+${days} days`,
        checkback
          ? prose(`${checkback.result}.`, checkback.method, checkback.limit)
          : `due ${localDay(at + days * DAY, config.timezone)}`,
      ] as const;
    });
    const fixedNote = sayFixed(change, config.timezone);
    const facts = fields([['Intent', clip(oneLine(intent), 300)], ...lines, ['Since', fixedNote]]);
    return `${id}, ${localDay(at, config.timezone)}: ${clip(oneLine(text), 200)}\n${indented(facts)}`;
  });
  return {
    json: all.map(changeJson),
    text:
      paragraphs(...texts) ||
      'No changes are on record. Merges, rulings, ratifications and edits to steward.yaml are added by themselves.',
  };
}
