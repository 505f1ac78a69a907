import { scriptFor } from '../audio/script.js';
import type { Card } from '../core/records/card.js';
import { MORNING_CARDS } from '../core/records/card.js';
import type { Message } from '../core/records/notice.js';
import type { Report } from '../core/records/report.js';

/** The points of a report's short version, as plain text. */
export function shortVersionOf({ markdown }: Report): string[] {
  const points = markdown.split('\n## ')[1]?.split('\n- ').slice(1) ?? [];
  return points.map((point) =>
    scriptFor(point)
      .map(({ text }) => text)
      .join(' '),
  );
}

/** The notice of a report: its short version, and the questions. `unvoiced` is for one whose narration failed. */
export function announcementOf(report: Report, cards: readonly Card[], unvoiced: boolean): Message {
  const questions = cards.slice(0, MORNING_CARDS).map(({ id, question }) => `${id}: ${question}`);
  if (cards.length > MORNING_CARDS) questions.push(`And ${cards.length - MORNING_CARDS} more.`);
  const parts = [...shortVersionOf(report), questions.join('\n'), unvoiced && 'This report could not be narrated.'];
  return { subject: report.id, title: report.title, body: parts.filter(Boolean).join('\n\n'), report: report.id };
}
