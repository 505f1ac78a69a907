import { DateTime } from 'luxon';

/** In order: each rule sees what the earlier ones left. */
const RULES: [pattern: RegExp, said: (match: string, ...groups: string[]) => string][] = [
  [/\bhttps?:\/\/(?:www\.)?([^\s/]+)\S*/gi, (_, host = '') => `a link to ${host}`],
  [/\b\d{4}-\d{2}-\d{2}\b/g, sayDate],
  [/\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,64}\b/g, (hash) => [...hash.slice(0, 4)].join(' ')],
  [/\b(item|card|commission|report|ruling|finding)-(\d+)(?:\.\d+)?/gi, (_, noun, number) => `${noun} ${number}`],
  [/#(\d+)/g, (_, number) => `number ${number}`],
  [/\.md\b/gi, () => ' dot M D'],
  [/\.jsonl\b/gi, () => ' dot jason L'],
  [/\bTODO\b/g, () => 'to do'],
  [/(?<=[a-z])\.(?=[a-z])/gi, () => ' dot '],
  [/(?<=[a-z]{2})(?=[A-Z][a-z])/g, () => ' '],
  [/\s*(?:->|→|=>)\s*/g, () => ' to '],
  [/&/g, () => ' and '],
  // The voice gives no pause for a dash or a bracket.
  [/\s+[-–—]+\s+|[–—]|[()[\]{}]/g, () => ', '],
  [/[‘’]/g, () => "'"],
  [/…/g, () => ','],
  [/(?<=\p{L})-|[/\\_]/gu, () => ' '],
  [/[^A-Za-z0-9 .,;:?!'%$-]+/g, () => ' '],
  [/\s+/g, () => ' '],
  [/[ ,]*([.,;:?!])(?:[ ,]*,)*/g, (_, mark = '') => mark],
];

/** Puts written text as a person would say it, in the characters that a simple voice knows. Empty if none are left. */
export function spokenForm(written: string): string {
  // The voice drops an accented letter, so the accent goes and the letter stays.
  let text = written.normalize('NFD').replace(/\p{M}/gu, '');
  for (const [pattern, said] of RULES) text = text.replace(pattern, said);
  return /[A-Za-z0-9]/.test(text) ? text.replace(/^[\s.,;:]+|[\s,]+$/g, '') : '';
}

function sayDate(written: string): string {
  const date = DateTime.fromISO(written, { zone: 'utc', locale: 'en-US' });
  return date.isValid ? date.toFormat('MMMM d, yyyy') : written;
}
