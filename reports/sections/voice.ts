import { eventsOf } from '../../core/records/event.js';
import type { Facts } from '../facts/facts.js';
import { toEvents } from '../render/links.js';
import { plain } from '../render/markdown.js';
import type { News } from './news.js';

/** A report is written before it is narrated, so a fallback is told by the report after it. */
export function voiceNews({ events }: Pick<Facts, 'events'>): News[] {
  const { voice, fallback } = eventsOf(events, 'report.voiced').at(-1) ?? {};
  if (!voice || !fallback) return [];
  return [
    {
      rank: 'other',
      key: 'voice-fallback',
      text: `The neural voice broke, so ${plain(voice)} read the last report. \`steward doctor\` says why.`,
      reminder: 'the neural voice is still broken',
      links: toEvents(eventsOf(events, 'report.voiced').slice(-1)),
    },
  ];
}
