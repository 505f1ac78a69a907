import type { DatedBy, Item, ItemState } from '../../../core/records/item.js';
import { count } from '../../../core/text/words.js';
import { iso, localDay, localStamp } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import { changeItemState } from '../../usecases/change-item-state.js';
import * as items from '../../usecases/items.js';
import { itemJson } from '../../views/items.js';
import { planJson } from '../../views/plans.js';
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

export function add({ session }: Invocation, text: string, options: { priority?: number }): Output {
  const item = items.add(session, text, options.priority ?? null, 'author');
  return { json: itemJson(item), text: `Added ${item.id}: ${item.title}` };
}

export function list({ session }: Invocation, options: { state?: ItemState | 'all' }): Output {
  const state = options.state ?? 'open';
  const listed = items.list(session, state);
  const rows = listed.map((item) => {
    const signal = item.lastSignalAt === null ? 'never' : ago(session.clock.now() - item.lastSignalAt);
    return [item.id, item.ref ?? '', item.state, signal, item.title];
  });
  const header = ['ID', listed.some(({ ref }) => ref) ? 'REF' : '', 'STATE', 'LAST SIGNAL', 'TITLE'];
  const emptyMessage = `No ${state === 'all' ? '' : `${state} `}items. Trackers are read by "steward sweep" and "steward import PATH".`;
  return { json: listed.map(itemJson), text: rows.length > 0 ? columns([header, ...rows]) : emptyMessage };
}

function ago(ms: number): string {
  return ms < 60_000 ? 'just now' : `${sayDuration(ms)} ago`;
}

export function show({ session }: Invocation, id: string): Output {
  const zone = session.config.timezone;
  const item = items.show(session, id);
  const { signals, commissions, plan, stepOf } = item;
  const steps = plan?.steps.map(({ number, item: { id: step, title }, commission, status }) => {
    return [`${number}. ${step}`, `${title}\n${commission.id}: ${status}`] as const;
  });
  const blockers = item.blockers.map((ref) => ref.toLowerCase());
  const history = signals.slice(0, SIGNALS_SHOWN).map(({ at, kind, text, count: n }) => {
    return [`${localStamp(at, zone)}  ${kind}`, `${text}${n > 1 ? ` (${n} times)` : ''}`] as const;
  });
  return {
    json: {
      ...itemJson(item),
      body: item.body,
      signals: signals.map(({ kind, at, text, count: n }) => ({ kind, at: iso(at), text, count: n })),
      commissions: commissions.map((commission) => commission.id),
      plan: plan && planJson(plan),
      stepOf: stepOf && { item: stepOf.parent, number: stepOf.number },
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
        ['Part of', stepOf && `${stepOf.parent}, as step ${stepOf.number} of its plan`],
        ['Plan', item.planStatus],
      ]),
      indented(item.body),
      steps && `Steps:\n${indented(fields(steps))}`,
      plan?.leavesOut && `The plan leaves out:\n${indented(plan.leavesOut)}`,
      signals.length > 0 ? `Signals, the newest first:\n${indented(fields(history))}` : 'It has never given a signal.',
      signals.length > SIGNALS_SHOWN &&
        `${count(signals.length - SIGNALS_SHOWN, 'older signal')} not shown; --json has them all.`,
    ),
  };
}

function sayState({ state, sourceState, file }: Item): string {
  return sourceState === null || sourceState === state ? state : `${state} here, and ${sourceState} in ${file}`;
}

export function note({ session }: Invocation, id: string, text: string): Output {
  const item = items.note(session, id, text, 'author');
  return { json: itemJson(item), text: `Noted on ${item.id}: ${item.title}` };
}

export const close = changeStateTo('done');
export const drop = changeStateTo('dropped');
export const park = changeStateTo('parked');
export const reopen = changeStateTo('open');

function changeStateTo(to: ItemState): (invocation: Invocation, id: string) => Output {
  return ({ session }, id) => {
    const { item, moved, next } = changeItemState(session, id, to);
    return {
      json: itemJson(item),
      text: paragraphs(`${item.id} is ${moved ? 'now' : 'already'} ${sayState(item)}: ${item.title}`, next),
    };
  };
}
