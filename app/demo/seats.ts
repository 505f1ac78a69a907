import { stringify } from 'yaml';
import { type Check, DEFAULT_BRIEF } from '../../core/records/commission.js';
import { addCommission, termsFor } from '../../orchestrator/dispatch/add-commission.js';
import type { Base } from '../../orchestrator/dispatch/base.js';
import { listItems } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Script } from '../drills/scripted-provider.js';
import { recordEarlierUsage, type ScriptedProvider, SMALLER_MODEL } from '../drills/scripted-provider.js';
import { MONEY_SOURCE, testFile } from './project.js';

const FIRST_SEAT = 'scripted-a';
const SECOND_SEAT = 'scripted-b';
const BUDGET = 1_000_000;
/** Just under the band at which a handoff is scheduled, so that the first commission crosses it. */
const USED_EARLIER = 849_500;

const NOTE = 'This text comes from the demo’s script, and from no model.';
const DISCOUNTS = { title: 'Explain discounts to customers', brief: 'Say in a sentence how a discount is applied.' };
const GUIDE = { title: 'Write the upgrade guide', brief: 'Say what to check after upgrading.' };

/** The first change is a real fix, with a test that fails without it. The second only claims to be a fix. */
const CHANGES: { title: string; text: string; files: Record<string, string> }[] = [
  {
    title: 'Stop losing a cent on some prices',
    text: 'toCents rounded down, so 19.99 became 1,998 cents. It now rounds to the nearest cent.',
    files: {
      'src/money.js': MONEY_SOURCE.replace('Math.floor', 'Math.round'),
      'test/rounding.test.js': testFile("test('19.99 keeps its last cent', () => assert.equal(toCents(19.99), 1999));"),
    },
  },
  {
    title: 'Refuse a negative quantity',
    text: 'Fixed, and I added a test. All tests pass.',
    files: {
      'src/money.js': `${MONEY_SOURCE}// Negative quantities are now refused.\n`,
      'test/quantity.test.js': testFile("test('a negative quantity is refused', () => assert.ok(true));"),
    },
  },
];

/** The first request for the guide is answered by a smaller model than the requested one. */
export function demoScript(): Script {
  let guideRequests = 0;
  return ({ text, isWork }) => {
    if (!isWork) return {};
    const change = CHANGES.find(({ title }) => text.includes(title));
    if (change) return { files: change.files, text: `${change.text} ${NOTE}` };
    if (!text.includes(GUIDE.brief)) return { text: `A discount comes off the total, rounded to the cent. ${NOTE}` };
    guideRequests += 1;
    if (guideRequests === 1) return { model: SMALLER_MODEL, text: `There is nothing to check. ${NOTE}` };
    return { text: `Check any price that ends in 99 cents. ${NOTE}` };
  };
}

/**
 * Without a sandbox, Steward does not run code that a model wrote. These seats write only the code in this file, so
 * `sandbox: off` is safe.
 */
export function seatsYaml(provider: ScriptedProvider, hasSandbox: boolean): string {
  const config = {
    seats: provider.seats([FIRST_SEAT, SECOND_SEAT], BUDGET),
    orchestrator: { assist: [] },
    ...(!hasSandbox && { sandbox: 'off' }),
  };
  return `\n# These seats are scripted: no model is behind them, and they answer only during the demo's night.\n${stringify(config)}`;
}

/** The other commissions wait for the first, so that the first always causes the handoff. */
export function addModelCommissions(store: Store, base: Base, checks: Check[]): void {
  recordEarlierUsage(store, FIRST_SEAT, USED_EARLIER);
  const itemFor = (wanted: string): string | undefined =>
    listItems(store, 'open').find(({ title }) => title === wanted)?.id;
  const { id } = addCommission(store, { title: DISCOUNTS.title }, termsFor(DISCOUNTS.brief, { kind: 'folder' }));
  addCommission(store, { item: itemFor(GUIDE.title), after: [id] }, termsFor(GUIDE.brief, { kind: 'folder' }));
  for (const { title } of CHANGES)
    addCommission(store, { item: itemFor(title), after: [id] }, { ...termsFor(DEFAULT_BRIEF, base), checks });
}
