import { LIMITS } from '../../core/limits.js';
import { DATE_PATTERN, readDate } from '../../core/time/dates.js';
import { parseDateField, type ReadContext } from './row.js';
import { readStartDate } from './start-date.js';
import { splitList } from './vocabulary.js';

/** What the text beside a checkbox says, once the marks of Obsidian Tasks and Dataview are taken out of it. */
export interface TaskText {
  title: string;
  ref: string | null;
  priority: number | null;
  labels: string[];
  createdAt: number | null;
  dueAt: number | null;
  startsAt: number | undefined;
  closedAt: number | null;
  dependsOn: string[];
  /** Dates in the text that were not used, because the order of day and month is unclear. */
  ambiguous: string[];
}

const TIME = String.raw`T\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?| \d?\d:\d\d(?::\d\d)?(?: [ap]m\b)?`;

/** The Dataview key for each mark. */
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
    '⛔': 'dependson',
  }),
);
const PRIORITY_MARKS = ['🔺', '⏫', '🔼', '🔽', '⏬'];
const PRIORITY_WORDS = ['highest', 'high', 'medium', 'low', 'lowest'];

const DATED_MARK = new RegExp(`(➕|🛫|⏳|⌛|📅|📆|🗓|✅|❌) ?((?:${DATE_PATTERN})(?:${TIME})?)`, 'giu');
const ID_MARK = /(🆔) ?([\w.-]+)/gu;
/** People also use 🔁, ⛔ and 🏁 as ordinary emoji, so each is a mark only with the words that Obsidian puts after it. */
const OTHER_MARKS = /🔁 ?every[\w ,!]*|🏁 ?(?:delete|keep)\b|🔺|⏫|🔼|🔽|⏬/gu;
const DEPENDS_MARK = /(?<!^)(⛔) ?([\w-]+(?:, ?[\w-]+)*)(?![\w-]| +\p{L})/gu;
const DATAVIEW =
  /[[(](created|start|scheduled|due|completion|cancelled|repeat|priority|id|dependsOn|onCompletion):: ?([^\])]{0,100})[\])]/gi;
const PLAIN_DATE = new RegExp(
  String.raw`(\b(?:due|by|before|until):? ?)?(?<![\w/.-])(${DATE_PATTERN})(?![\w/-])`,
  'gi',
);
const TICKET = /^(?:\[([A-Z][A-Z\d]*-\d+)\]|([A-Z][A-Z\d]*-\d+):)/;

/** Marks are searched for only in the start of a line, so that a huge line is not slow. */
const MAX_SEARCH_LENGTH = 10 * LIMITS.titleCharacters;

export function readTaskText(rawText: string, line: number, context: ReadContext): TaskText {
  const { zone, now, dateOrder } = context;
  const text = rawText
    .slice(0, MAX_SEARCH_LENGTH)
    .replace(/\s+/g, ' ')
    .replace(/(?<=[➕⏳⌛✅❌⛔⏫⏬🗓])\uFE0F/gu, '')
    .trim();
  const fields = new Map<string, string>();
  const extractField = (_: string, key: string, value: string): string => {
    fields.set(KEYS.get(key) ?? key.toLowerCase(), value.trim());
    return '';
  };
  const title = text
    .replace(DATED_MARK, extractField)
    .replace(ID_MARK, extractField)
    .replace(DEPENDS_MARK, extractField)
    .replace(DATAVIEW, extractField)
    .replace(OTHER_MARKS, '');

  const markedDate = (key: string): number | null => parseDateField(context, line, `the ${key} date`, fields.get(key));
  const ambiguous: string[] = [];
  // A date in ordinary text is only a hint, so an ambiguous one gives a warning instead of an error.
  const mentioned = [...title.matchAll(PLAIN_DATE)].flatMap(([, deadline, value = '']) => {
    const parsed = readDate(value, zone, dateOrder);
    if (parsed.kind === 'ambiguous') ambiguous.push(value);
    return parsed.kind === 'date' ? [{ at: parsed.at, deadline: deadline !== undefined }] : [];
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
    createdAt: markedDate('created') ?? (past.length > 0 ? Math.max(...past) : null),
    dueAt: markedDate('due') ?? mentioned.find(({ deadline }) => deadline)?.at ?? null,
    startsAt: readStartDate(context, [fields.get('start'), fields.get('scheduled')], (date) => ambiguous.push(date)),
    closedAt: markedDate('completion') ?? markedDate('cancelled'),
    dependsOn: splitList(fields.get('dependson') ?? ''),
    ambiguous,
  };
}

/** A title is plain text. Bold, strike-through, code and links keep their words. */
function withoutMarkup(text: string): string {
  return text
    .replace(/(?<!\S)(\*\*|~~)(\S.{0,300}?)\1/g, '$2')
    .replace(/`([^`]{1,300})`/g, '$1')
    .replace(/\[([^[\]]{1,300})\]\([^()\s]{1,500}\)/g, '$1');
}
