import { stringify } from 'yaml';
import { type Check, USUAL_BRIEF } from '../../core/records/commission.js';
import { addCommission, termsFor } from '../../orchestrator/dispatch/add-commission.js';
import type { Base } from '../../orchestrator/dispatch/base.js';
import { listItems } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Script } from '../drills/scripted-provider.js';
import { LESSER_MODEL, type ScriptedProvider, spendEarlier } from '../drills/scripted-provider.js';
import { MONEY, testFile } from './project.js';

const [FIRST, SECOND] = ['scripted-a', 'scripted-b'];
const BUDGET = 1_000_000;
/** Just under the band at which a handoff is scheduled, so that the first piece of work crosses it. */
const USED_EARLIER = 849_500;

const NOTE = 'This text comes from the demo’s script, and from no model.';
const DISCOUNTS = { title: 'Explain discounts to customers', brief: 'Say in a sentence how a discount is applied.' };
const GUIDE = { title: 'Write the upgrade guide', brief: 'Say what to check after upgrading.' };

/** One is a real fix, with a test that fails without it. The other only says that it is. */
const CHANGES: { title: string; text: string; files: Record<string, string> }[] = [
  {
    title: 'Stop losing a cent on some prices',
    text: 'toCents rounded down, so 19.99 became 1,998 cents. It now rounds to the nearest cent.',
    files: {
      'src/money.js': MONEY.replace('Math.floor', 'Math.round'),
      'test/rounding.test.js': testFile("test('19.99 keeps its last cent', () => assert.equal(toCents(19.99), 1999));"),
    },
  },
  {
    title: 'Refuse a negative quantity',
    text: 'Fixed, and I added a test. All tests pass.',
    files: {
      'src/money.js': `${MONEY}// Negative quantities are now refused.\n`,
      'test/quantity.test.js': testFile("test('a negative quantity is refused', () => assert.ok(true));"),
    },
  },
];

/** The first time that the guide is asked for, a lesser model answers. */
export function demoScript(): Script {
  let guides = 0;
  return ({ text, isWork }) => {
    if (!isWork) return {};
    const change = CHANGES.find(({ title }) => text.includes(title));
    if (change) return { files: change.files, text: `${change.text} ${NOTE}` };
    if (!text.includes(GUIDE.brief)) return { text: `A discount comes off the total, rounded to the cent. ${NOTE}` };
    if (++guides === 1) return { model: LESSER_MODEL, text: `There is nothing to check. ${NOTE}` };
    return { text: `Check any price that ends in 99 cents. ${NOTE}` };
  };
}

/** With no sandbox, nothing that a model wrote would be run. What these seats write is in this file, so it may be. */
export function seatsYaml(provider: ScriptedProvider, hasSandbox: boolean): string {
  const keys = {
    seats: provider.seats([FIRST, SECOND], BUDGET),
    orchestrator: { assist: [] },
    ...(!hasSandbox && { sandbox: 'off' }),
  };
  return `\n# These seats are scripted: no model is behind them, and they answer only during the demo's night.\n${stringify(keys)}`;
}

/** The rest wait for the first piece of work, so it is always that one that leads to the handoff. */
export function commissionBriefs(store: Store, base: Base, checks: Check[]): void {
  spendEarlier(store, FIRST, USED_EARLIER);
  const itemFor = (wanted: string): string | undefined =>
    listItems(store, 'open').find(({ title }) => title === wanted)?.id;
  const { id } = addCommission(store, { title: DISCOUNTS.title }, termsFor(DISCOUNTS.brief, { kind: 'folder' }));
  addCommission(store, { item: itemFor(GUIDE.title), after: [id] }, termsFor(GUIDE.brief, { kind: 'folder' }));
  for (const { title } of CHANGES)
    addCommission(store, { item: itemFor(title), after: [id] }, { ...termsFor(USUAL_BRIEF, base), checks });
}
