import { z } from 'zod';
import { StewardError } from '../../../core/errors.js';
import type { Item, ItemState } from '../../../core/records/item.js';
import { clip } from '../../../core/text/text.js';
import { prose } from '../../../reports/render/markdown.js';
import type { Session } from '../../session.js';
import { changeItemState } from '../../usecases/change-item-state.js';
import { orderTonight } from '../../usecases/item-tonight.js';
import * as items from '../../usecases/items.js';
import { planItem } from '../../usecases/plan-item.js';
import { commissionJson } from '../../views/commissions.js';
import { sayState } from '../../views/item-text.js';
import { itemDetailsJson, itemJson } from '../../views/items.js';
import { type ActionResult, filledFields } from '../actions.js';
import { itemPage } from '../pages/item.js';
import { itemsPage, STATE_FILTERS } from '../pages/items.js';
import { newItemPage } from '../pages/new-item.js';
import type { Site } from '../site.js';

const NewItem = z.strictObject({
  title: z.string().default(''),
  text: z.string().default(''),
  priority: z.int().min(0).max(4).nullable().default(null),
  tonight: z.boolean().default(false),
});
const NoInput = z.strictObject({});
const MOVES = { close: 'done', drop: 'dropped', park: 'parked', reopen: 'open' } as const;

export function addItemRoutes({ session, app, page, actions }: Site): void {
  page('/items', ({ c }) => itemsPage(session, c.req.query()));
  page('/items/new', ({ visit }) => newItemPage(session, visit));
  page('/items/:id', ({ id, visit }) => itemPage(session, id, visit));
  app.get('/api/items', (c) => c.json(listed(session, c.req.query()).map(itemJson)));
  app.get('/api/items/:id', (c) => c.json(itemDetailsJson(items.show(session, c.req.param('id')))));

  actions.add({
    path: '/items',
    input: NewItem,
    fromForm: (form) => ({ ...filledFields(form), tonight: form.has('tonight') }),
    run: (_, input) => add(session, input),
  });
  actions.add({
    path: '/items/:id/note',
    input: z.strictObject({ text: z.string().default('') }),
    run(id, { text }) {
      const item = items.note(session, id, text, 'author');
      return { said: `Noted on ${item.id}.`, json: itemJson(item) };
    },
  });
  actions.add({ path: '/items/:id/tonight', input: NoInput, run: (id) => tonight(session, id) });
  actions.add({
    path: '/items/:id/plan',
    input: z.strictObject({ note: z.string().optional() }),
    async run(id, { note }) {
      const { commission, runs, warnings } = await planItem(session, id, { note });
      const said = `Queued ${commission.id}, to plan ${commission.item}. It runs ${runs}, and its steps come to you on a card.`;
      return { said: prose(said, ...warnings), json: commissionJson(session, commission) };
    },
  });
  for (const [name, to] of Object.entries(MOVES))
    actions.add({ path: `/items/:id/${name}`, input: NoInput, run: (id) => move(session, id, to) });
}

function listed(session: Session, { q, state: given = 'open' }: Record<string, string>): Item[] {
  const state = STATE_FILTERS.find((candidate) => candidate === given);
  if (!state) throw new StewardError('usage', `"state" must be one of ${STATE_FILTERS.join(', ')}.`);
  if (q === undefined) return items.list(session, state);
  return items.search(session, q, state, { size: Number.MAX_SAFE_INTEGER, skip: 0 }).items;
}

async function add(session: Session, input: z.infer<typeof NewItem>): Promise<ActionResult> {
  const item = items.add(session, input.title, input.priority, 'author', input.text);
  const added = `Added ${item.id}, “${clip(item.title, 100)}”.`;
  if (!input.tonight) return { said: added, json: itemJson(item) };
  try {
    const { said, json } = await tonight(session, item.id);
    return { said: prose(added, said), json: { ...itemJson(item), commission: json } };
  } catch (error) {
    // The item is saved. To report a failure would have it added again.
    if (!(error instanceof StewardError)) throw error;
    const said = prose(added, 'It is not up for tonight.', error.message);
    return { said, json: { ...itemJson(item), commission: null, said } };
  }
}

async function tonight(session: Session, id: string): Promise<ActionResult> {
  const { commission, runs, card, warnings } = await orderTonight(session, id);
  const said = prose(
    `Queued ${commission.id}. It runs ${runs}.`,
    card && `First, ${card.id} asks: ${card.question}`,
    ...warnings,
  );
  return { said, json: { ...commissionJson(session, commission), card: card?.id ?? null } };
}

function move(session: Session, id: string, to: ItemState): ActionResult {
  const { item, moved, next } = changeItemState(session, id, to);
  const said = prose(`${item.id} is ${moved ? 'now' : 'already'} ${sayState(item)}.`, next);
  return { said, json: itemJson(item) };
}
