import type { DatedBy, Item, ItemState } from '../../../core/records/item.js';
import { count } from '../../../core/text/words.js';
import { iso, localDay, localStamp } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import { addItem, checkedTitle, moveItem, noteItem, resolveItem } from '../../../registry/items.js';
import { commissionsOf } from '../../../store/commissions.js';
import { blockersOf, getItem, listItems } from '../../../store/items.js';
import { signalsOf } from '../../../store/signals.js';
import { followUp } from '../../usecases/after-item-change.js';
import { itemJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import { columns, fields, indented, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

const SIGNALS_SHOWN = 20;

const DATED_BY: Record<DatedBy, string> = {
  author: 'when you added it',
  agent: 'when an agent added it',
  content: 'by its own date',
  blame: 'by git blame',
  'first-seen': 'when Steward first saw it',
};

export function add(invocation: Invocation, text: string, options: { priority?: number }): Output {
  const title = checkedTitle(text);
  const item = addItem(invocation.write().store, title, options.priority);
  return { json: itemJson(item), text: `Added ${item.id}: ${item.title}` };
}

export function list(invocation: Invocation, options: { state?: ItemState | 'all' }): Output {
  const { store } = invocation.read();
  const state = options.state ?? 'open';
  const items = listItems(store, state);
  const rows = items.map((item) => {
    const signal = item.lastSignalAt === null ? 'never' : ago(store.clock.now() - item.lastSignalAt);
    return [item.id, item.ref ?? '', item.state, signal, item.title];
  });
  const head = ['ID', items.some(({ ref }) => ref) ? 'REF' : '', 'STATE', 'LAST SIGNAL', 'TITLE'];
  const none = `No ${state === 'all' ? '' : `${state} `}items. Trackers are read by "steward sweep" and "steward import PATH".`;
  return { json: items.map(itemJson), text: rows.length > 0 ? columns([head, ...rows]) : none };
}

function ago(ms: number): string {
  return ms < 60_000 ? 'just now' : `${sayDuration(ms)} ago`;
}

export function show(invocation: Invocation, id: string): Output {
  const { store, config } = invocation.read();
  const zone = config.timezone;
  const item = resolveItem(store, id);
  const signals = signalsOf(store, item.id);
  const commissions = commissionsOf(store, item.id);
  const blockers = blockersOf(store, item).map((ref) => ref.toLowerCase());
  const history = signals.slice(0, SIGNALS_SHOWN).map(({ at, kind, text, count: n }) => {
    return [`${localStamp(at, zone)}  ${kind}`, `${text}${n > 1 ? ` (${n} times)` : ''}`] as const;
  });
  return {
    json: {
      ...itemJson(item),
      body: item.body,
      signals: signals.map(({ kind, at, text, count: n }) => ({ kind, at: iso(at), text, count: n })),
      commissions: commissions.map((commission) => commission.id),
    },
    text: paragraphs(
      `${item.id}: ${item.title}`,
      fields([
        ['State', sayState(item)],
        ['Ref', item.ref],
        ['Priority', item.priority?.toString()],
        ['Labels', item.labels.join(', ')],
        [
          'Needs',
          item.dependsOn.map((ref) => (blockers.includes(ref.toLowerCase()) ? `${ref} (not done)` : ref)).join(', '),
        ],
        ['Due', item.dueAt === null ? null : localDay(item.dueAt, zone)],
        ['Source', item.file && (item.vanishedAt === null ? `${item.file}:${item.line}` : `no longer in ${item.file}`)],
        ['Since', `${localStamp(item.createdAt, zone)}, ${DATED_BY[item.datedBy]}`],
        ['Work', commissions.map((commission) => `${commission.id} (${commission.state})`).join(', ')],
      ]),
      indented(item.body),
      signals.length > 0 ? `Signals, the newest first:\n${indented(fields(history))}` : 'It has never given a signal.',
      signals.length > SIGNALS_SHOWN &&
        `${count(signals.length - SIGNALS_SHOWN, 'older signal')} not shown; --json has them all.`,
    ),
  };
}

function sayState({ state, sourceState, file }: Item): string {
  return sourceState === null || sourceState === state ? state : `${state} here, and ${sourceState} in ${file}`;
}

export function note(invocation: Invocation, id: string, text: string): Output {
  const { store } = invocation.amend();
  const item = resolveItem(store, id);
  noteItem(store, item, text);
  return { json: itemJson(getItem(store, item.id)), text: `Noted on ${item.id}: ${item.title}` };
}

export const [close, drop, park, reopen] = [moveTo('done'), moveTo('dropped'), moveTo('parked'), moveTo('open')];

function moveTo(to: ItemState): (invocation: Invocation, id: string) => Output {
  return (invocation, id) => {
    const session = invocation.amend();
    const { store } = session;
    const before = resolveItem(store, id);
    const moved = moveItem(store, before, to, 'author');
    const followed = followUp(session);
    const item = getItem(store, before.id);
    return {
      json: itemJson(item),
      text: paragraphs(`${item.id} is ${moved ? 'now' : 'already'} ${sayState(item)}: ${item.title}`, followed),
    };
  };
}
