import { LIMITS } from '../../core/limits.js';
import { DATE_PATTERN, readDate } from '../../core/time/dates.js';
import { dateIn, type ReadContext } from './row.js';
import { namesIn } from './vocabulary.js';

/** What the text beside a checkbox says, once the marks of Obsidian Tasks and Dataview are taken out of it. */
export interface TaskText {
  title: string;
  ref: string | null;
  priority: number | null;
  labels: string[];
  createdAt: number | null;
  dueAt: number | null;
  closedAt: number | null;
  dependsOn: string[];
  /** Dates in its running text that could be read either way round, and so were not. */
  ambiguous: string[];
}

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
    '⛔': 'dependson',
  }),
);
const PRIORITY_MARKS = ['🔺', '⏫', '🔼', '🔽', '⏬'];
const PRIORITY_WORDS = ['highest', 'high', 'medium', 'low', 'lowest'];

const DATED_MARK = new RegExp(`(➕|🛫|⏳|⌛|📅|📆|🗓|✅|❌) ?((?:${DATE_PATTERN})(?:${TIME})?)`, 'giu');
const ID_MARK = /(🆔) ?([\w.-]+)/gu;
/** People also use 🔁, ⛔ and 🏁 as plain pictures, so each is a mark only with the words that Obsidian puts after it. */
const OTHER_MARKS = /🔁 ?every[\w ,!]*|🏁 ?(?:delete|keep)\b|🔺|⏫|🔼|🔽|⏬/gu;
const DEPENDS_MARK = /(?<!^)(⛔) ?([\w-]+(?:, ?[\w-]+)*)(?![\w-]| +\p{L})/gu;
const DATAVIEW =
  /[[(](created|start|scheduled|due|completion|cancelled|repeat|priority|id|dependsOn|onCompletion):: ?([^\])]{0,100})[\])]/gi;
const PLAIN_DATE = new RegExp(
  String.raw`(\b(?:due|by|before|until):? ?)?(?<![\w/.-])(${DATE_PATTERN})(?![\w/-])`,
  'gi',
);
const TICKET = /^(?:\[([A-Z][A-Z\d]*-\d+)\]|([A-Z][A-Z\d]*-\d+):)/;

/** Marks stand near the text. Looking for them in a line of any length would make a huge line slow. */
const SEARCHED = 10 * LIMITS.titleCharacters;

export function readTaskText(written: string, line: number, context: ReadContext): TaskText {
  const { zone, now, dateOrder } = context;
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
  const title = text
    .replace(DATED_MARK, take)
    .replace(ID_MARK, take)
    .replace(DEPENDS_MARK, take)
    .replace(DATAVIEW, take)
    .replace(OTHER_MARKS, '');

  const marked = (key: string): number | null => dateIn(context, line, `the ${key} date`, fields.get(key));
  const ambiguous: string[] = [];
  // A date in running text is a hint and no more, so one that is ambiguous is named, and not refused.
  const mentioned = [...title.matchAll(PLAIN_DATE)].flatMap(([, deadline, value = '']) => {
    const reading = readDate(value, zone, dateOrder);
    if (reading.kind === 'ambiguous') ambiguous.push(value);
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
    dependsOn: namesIn(fields.get('dependson') ?? ''),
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
