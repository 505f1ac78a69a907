import { dateFault, readDate } from '../../core/calendar.js';
import { LIMITS } from '../../core/limits.js';
import { badLine, type ReadContext } from './row.js';

/** What the text beside a checkbox says, once the marks of Obsidian Tasks and Dataview are taken out of it. */
export interface TaskText {
  title: string;
  ref: string | null;
  priority: number | null;
  labels: string[];
  createdAt: number | null;
  dueAt: number | null;
  closedAt: number | null;
}

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const DATE = [
  String.raw`\d{4}[-/.]\d{1,2}[-/.]\d{1,2}`,
  String.raw`\d{1,2}[-/.]\d{1,2}[-/.]\d{4}`,
  String.raw`\d{1,2}(?:st|nd|rd|th)?[ -]${MONTH},?[ -]\d{4}`,
  String.raw`${MONTH} \d{1,2}(?:st|nd|rd|th)?,? \d{4}`,
].join('|');

const TIME = String.raw`T\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?| \d?\d:\d\d(?::\d\d)?(?: [ap]m\b)?`;

/** Each mark as its Dataview key. */
const KEYS = new Map(
  Object.entries({
    '➕': 'created',
    '🛫': 'start',
    '⏳': 'scheduled',
    '⌛': 'scheduled',
    '📅': 'due',
    '📆': 'due',
    '🗓': 'due',
    '✅': 'completion',
    '❌': 'cancelled',
    '🆔': 'id',
  }),
);
const PRIORITY_MARKS = ['🔺', '⏫', '🔼', '🔽', '⏬'];
const PRIORITY_WORDS = ['highest', 'high', 'medium', 'low', 'lowest'];

const DATED_MARK = new RegExp(`(➕|🛫|⏳|⌛|📅|📆|🗓|✅|❌) ?((?:${DATE})(?:${TIME})?)`, 'giu');
const ID_MARK = /(🆔) ?([\w.-]+)/gu;
/** People also use 🔁, ⛔ and 🏁 as plain pictures, so each is a mark only with the words that Obsidian puts after it. */
const OTHER_MARKS =
  /🔁 ?every[\w ,!]*|🏁 ?(?:delete|keep)\b|(?<!^)⛔ ?[\w-]+(?:, ?[\w-]+)*(?![\w-]| +\p{L})|🔺|⏫|🔼|🔽|⏬/gu;
const DATAVIEW =
  /[[(](created|start|scheduled|due|completion|cancelled|repeat|priority|id|dependsOn|onCompletion):: ?([^\])]{0,100})[\])]/gi;
const PLAIN_DATE = new RegExp(String.raw`(\b(?:due|by|before|until):? ?)?(?<![\w/.-])(${DATE})(?![\w/-])`, 'gi');
const TICKET = /^(?:\[([A-Z][A-Z\d]*-\d+)\]|([A-Z][A-Z\d]*-\d+):)/;

/** Marks stand near the text. Looking for them in a line of any length would make a huge line slow. */
const SEARCHED = 10 * LIMITS.titleCharacters;

export function readTaskText(written: string, line: number, { file, zone, now }: ReadContext): TaskText {
  const text = written
    .slice(0, SEARCHED)
    .replace(/\s+/g, ' ')
    .replace(/(?<=[➕⏳⌛✅❌⛔⏫⏬🗓])\uFE0F/gu, '')
    .trim();
  const fields = new Map<string, string>();
  const take = (_: string, key: string, value: string): string => {
    fields.set(KEYS.get(key) ?? key.toLowerCase(), value.trim());
    return '';
  };
  const title = text.replace(DATED_MARK, take).replace(ID_MARK, take).replace(DATAVIEW, take).replace(OTHER_MARKS, '');

  const marked = (key: string): number | null => {
    const value = fields.get(key);
    if (!value) return null;
    const reading = readDate(value, zone);
    if (reading.kind === 'date') return reading.at;
    throw badLine(file, line, `the ${key} date ${dateFault(value, reading.kind)}`);
  };
  // A date in running text is a hint and no more, so one that is ambiguous is passed over, not refused.
  const mentioned = [...title.matchAll(PLAIN_DATE)].flatMap(([, deadline, value = '']) => {
    const reading = readDate(value, zone);
    return reading.kind === 'date' ? [{ at: reading.at, deadline: deadline !== undefined }] : [];
  });
  const past = mentioned.filter(({ at, deadline }) => !deadline && at <= now).map(({ at }) => at);

  const ticket = TICKET.exec(title);
  const priority = Math.max(
    PRIORITY_MARKS.findIndex((mark) => text.includes(mark)),
    PRIORITY_WORDS.indexOf(fields.get('priority')?.toLowerCase() ?? ''),
  );
  return {
    title: withoutMarkup(title),
    ref: fields.get('id') || ticket?.[1] || ticket?.[2] || null,
    priority: priority < 0 ? null : priority,
    labels: [...title.matchAll(/(?<!\S)#(\p{L}[\p{L}\d_/-]*)/gu)].map(([, label = '']) => label),
    createdAt: marked('created') ?? (past.length > 0 ? Math.max(...past) : null),
    dueAt: marked('due') ?? mentioned.find(({ deadline }) => deadline)?.at ?? null,
    closedAt: marked('completion') ?? marked('cancelled'),
  };
}

/** A title is plain text. Bold, strike-through, code and links keep their words. */
function withoutMarkup(text: string): string {
  return text
    .replace(/(?<!\S)(\*\*|~~)(\S.{0,300}?)\1/g, '$2')
    .replace(/`([^`]{1,300})`/g, '$1')
    .replace(/\[([^[\]]{1,300})\]\([^()\s]{1,500}\)/g, '$1');
}
