import { stringify } from 'yaml';
import { addCommission, termsFor } from '../../orchestrator/commissions.js';
import { listItems } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Script } from '../drills/scripted-provider.js';
import { LESSER_MODEL, type ScriptedProvider, spendEarlier } from '../drills/scripted-provider.js';

const [FIRST, SECOND] = ['scripted-a', 'scripted-b'];
const BUDGET = 1_000_000;
/** Just under the band at which a handoff is scheduled, so that the first piece of work crosses it. */
const USED_EARLIER = 849_500;

const NOTE = 'This text comes from the demo’s script, and from no model.';
const DISCOUNTS = { title: 'Explain discounts to customers', brief: 'Say in a sentence how a discount is applied.' };
const GUIDE = { title: 'Write the upgrade guide', brief: 'Say what to check after upgrading.' };

/** The first time that the guide is asked for, a lesser model answers. */
export function demoScript(): Script {
  let guides = 0;
  return ({ text, isWork }) => {
    if (!isWork) return {};
    if (!text.includes(GUIDE.brief)) return { text: `A discount comes off the total, rounded to the cent. ${NOTE}` };
    if (++guides === 1) return { model: LESSER_MODEL, text: `There is nothing to check. ${NOTE}` };
    return { text: `Check any price that ends in 99 cents. ${NOTE}` };
  };
}

export function seatsYaml(provider: ScriptedProvider): string {
  const keys = { seats: provider.seats([FIRST, SECOND], BUDGET), orchestrator: { assist: [] } };
  return `\n# These seats are scripted: no model is behind them, and they answer only during the demo's night.\n${stringify(keys)}`;
}

/** The second waits for the first, and so begins after the handoff. */
export function commissionBriefs(store: Store): void {
  spendEarlier(store, FIRST, USED_EARLIER);
  const item = listItems(store, 'open').find(({ title }) => title === GUIDE.title)?.id;
  const { id } = addCommission(store, { title: DISCOUNTS.title }, termsFor(DISCOUNTS.brief, { kind: 'folder' }));
  addCommission(store, { item, after: [id] }, termsFor(GUIDE.brief, { kind: 'folder' }));
}
