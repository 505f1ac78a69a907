import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sayProvision } from '../../core/records/rule.js';
import { revokeRuling } from '../../decisions/add-ruling.js';
import { openCards } from '../../store/cards.js';
import { rulingsInForce } from '../../store/rulings.js';
import { addAuthorRuling, answer } from '../support/rulings.js';
import { open } from '../support/session.js';
import { answerNetwork, syncWith } from '../support/sync.js';

const pick = (list, n) => list[n % list.length];
const isTopic = (key) => key.startsWith('topic/');
const wordOf = (n) => pick(['Red', 'Green', 'Blue', 'Black'], n);

const inForce = ({ store }) =>
  [...new Set(rulingsInForce(store).map(({ text, provision }) => (provision ? sayProvision(provision) : text)))].sort();

/** Agreeing is not enough: clones that each held both sides of a disagreement would agree too. */
function expectOneAnswerEach({ store }) {
  const rulings = rulingsInForce(store);
  const decided = rulings.flatMap(({ provision, settles }) => provision?.jobs ?? settles.filter(isTopic));
  expect(decided).toEqual([...new Set(decided)]);
}

function answerCard(clone, { id, options, payload }, n) {
  const versions = options.map(({ name }) => name).filter((name) => name !== 'keep');
  answer(clone, id, payload.kind === 'arrivals' ? 'accept' : pick(versions, n));
}

/** Whatever is on the remote, a sync adds no ruling, and ends none but permissions. */
function syncSafely(remote, clone) {
  const before = rulingsInForce(clone.store);
  const result = syncWith(remote, clone);
  const after = rulingsInForce(clone.store);
  expect(after).toEqual(before.filter(({ id }) => !result.ended.includes(id)));
  for (const { id, provision } of before) if (result.ended.includes(id)) expect(provision.decision).toBe('allow');
  return result;
}

const STEPS = {
  add: (clone, n) => addAuthorRuling(clone, wordOf(n)),
  decide: (clone, n) => addAuthorRuling(clone, `Paint it ${wordOf(n)}`, { topic: pick(['walls', 'doors', 'roof'], n) }),
  grant(clone, n) {
    const job = pick(['a', 'a', 'b'], n);
    const isDecided = rulingsInForce(clone.store).some(({ provision }) => provision?.jobs.includes(job));
    if (!isDecided) answerNetwork(clone, job, pick(['always', 'no'], n));
  },
  revoke(clone, n) {
    const ruling = pick(rulingsInForce(clone.store), n);
    if (ruling) revokeRuling(clone.store, ruling.id, null);
  },
  supersede(clone, n) {
    const ruling = pick(rulingsInForce(clone.store), n);
    if (ruling) addAuthorRuling(clone, `Now ${wordOf(n)}`, { supersedes: ruling.id });
  },
  sync: (clone, _, remote) => syncSafely(remote, clone),
  answer(clone, n) {
    const card = pick(openCards(clone.store), n);
    if (card) answerCard(clone, card, n);
  },
  deleteRef: (_, __, remote) => remote.splice(0),
};

const NAMES = [
  ...Object.keys(STEPS),
  'sync',
  'sync',
  'sync',
  'answer',
  'answer',
  'supersede',
  'grant',
  'grant',
  'decide',
];

/** Each clone in turn syncs, answers its cards and sends the answers. False if a round changed nothing. */
function settleOnce(remote, clones, n) {
  let hasChanged = false;
  for (const clone of clones) {
    const { received, toSend, cards } = syncSafely(remote, clone);
    for (let [card] = openCards(clone.store); card; [card] = openCards(clone.store)) answerCard(clone, card, n);
    if (cards.length > 0) syncSafely(remote, clone);
    hasChanged ||= received + toSend.length + cards.length > 0;
  }
  return hasChanged;
}

test.each([2, 3])('%i clones that rule offline and sync in any order agree once their cards are answered', (total) => {
  const clones = Array.from({ length: total }, () => open());
  const steps = fc.array(fc.tuple(fc.constantFrom(...NAMES), fc.nat(total - 1), fc.nat(11)), {
    minLength: 10,
    maxLength: 30,
    size: 'max',
  });
  let disagreements = 0;
  const converges = fc.property(steps, fc.nat(5), (script, n) => {
    const remote = [];
    // Each run is rolled back, which is far quicker than making new stores.
    for (const { store } of clones) store.db.exec('BEGIN');
    try {
      // A shared start gives the clones something to disagree about.
      for (const text of ['Use tabs', 'Log in JSON']) addAuthorRuling(clones[0], text);
      settleOnce(remote, clones, n);
      for (const [name, clone, choice] of script) {
        for (const { clock } of clones) clock.advance(1);
        STEPS[name](clones[clone], choice, remote);
      }
      let rounds = 0;
      while (settleOnce(remote, clones, n)) expect(++rounds).toBeLessThan(6);
      for (const clone of clones) expect(inForce(clone)).toEqual(inForce(clones[0]));
      for (const clone of clones) expectOneAnswerEach(clone);
      const asked = clones.some(({ store }) =>
        store.db.prepare("SELECT 1 FROM cards WHERE subject LIKE 'sync/disagreement/%'").get(),
      );
      if (asked) disagreements += 1;
    } finally {
      for (const { store } of clones) store.db.exec('ROLLBACK');
    }
  });
  fc.assert(converges, { numRuns: 20 });
  expect(disagreements).toBeGreaterThan(5);
});
