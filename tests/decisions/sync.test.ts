import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NO_PROGRESS } from '../../core/progress.js';
import { ANY_WORK } from '../../core/records/rule.js';
import { entryId, parseLine } from '../../core/records/sync-entry.js';
import { DAY } from '../../core/time/duration.js';
import { revokeRuling } from '../../decisions/add-ruling.js';
import { recordAnswer } from '../../decisions/answer.js';
import { openCard } from '../../decisions/cards.js';
import { assistCard } from '../../decisions/kinds/assist.js';
import { rulesInForce } from '../../decisions/rules.js';
import { rulesForPrompt } from '../../decisions/rules-for-prompt.js';
import { pinRuling } from '../../decisions/rulings.js';
import { findSendable } from '../../decisions/sync/exchange.js';
import { cloneName } from '../../decisions/sync/outgoing.js';
import { addItem, resolveItem } from '../../registry/items.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { getCard, openCards } from '../../store/cards.js';
import { enactmentOf } from '../../store/enactments.js';
import { getRuling, rulingsInForce } from '../../store/rulings.js';
import { forgetDeclines } from '../../store/sync-entries.js';
import { beads, folder, write } from '../support/files.js';
import { addAuthorRuling, answer, askQuestion } from '../support/rulings.js';
import { events, open } from '../support/session.js';
import { answerNetwork, syncAndAccept, syncWith, textsInForce, writtenLine } from '../support/sync.js';

const twoClones = () => ({ a: open(), b: open(), remote: [] });
const grants = ({ store }) => rulesInForce(store).filter(({ by }) => by === 'ruling');
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

/** Two clones that both hold ruling-1. */
function sharing(rule = (a) => addAuthorRuling(a, 'Use tabs')) {
  const { a, b, remote } = twoClones();
  rule(a);
  syncWith(remote, a);
  syncAndAccept(remote, b);
  return { a, b, remote };
}

async function readTracker(clone, ids) {
  write(clone.root, { '.beads/issues.jsonl': beads(ids.map((id) => ({ id }))) });
  await refreshRegistry(clone.store, clone.root, clone.config, NO_PROGRESS);
}

describe('what arrives', () => {
  test('reaches no model, answers no question and grants nothing until it is accepted', () => {
    const { a, b, remote } = twoClones();
    answer(a, askQuestion(a, 'Which port?').card, '80');
    answerNetwork(a, 'backup', 'always');
    syncWith(remote, a);
    const { cards } = syncWith(remote, b);
    expect(rulesForPrompt(b.store, { items: [], text: 'port' }).rulings).toEqual([]);
    expect(askQuestion(b, 'Which port?')).toHaveProperty('card');
    expect(() => answer(b, cards[0], 'fine by me')).toThrow('needs one of its options');

    answer(b, cards[0], 'accept');
    expect(askQuestion(b, 'Which port?').ruling.choice).toBe('80');
    expect(grants(b)).toEqual([]);
    answer(b, cards[1], 'accept');
    expect(grants(b)).toMatchObject([{ decision: 'allow', effect: 'network', jobs: ['backup'] }]);
  });

  test('keeps its warrant, date, origin and pin, through a third clone', () => {
    const { a, b, remote } = twoClones();
    const { card } = askQuestion(a, 'Which port?');
    const given = { choice: '80', note: null, except: [], channel: 'model', warrant: 'stand-in' };
    const { id, at } = recordAnswer(a.store, card, given).ruling;
    pinRuling(a.store, id, true);
    syncWith(remote, a);
    syncAndAccept(remote, b);
    const c = open();
    const otherRemote = [];
    c.clock.advance(DAY);
    syncWith(otherRemote, b);
    syncAndAccept(otherRemote, c);
    expect(rulingsInForce(c.store)).toMatchObject([
      { warrant: 'stand-in', at, origin: cloneName(a.root), pinned: true },
    ]);
    expect(syncWith(remote, c)).toMatchObject({ received: 0, toSend: [], cards: [] });
  });

  test('changes nothing the second time', () => {
    const { a, b, remote } = twoClones();
    addAuthorRuling(a, 'Use tabs');
    syncWith(remote, a);
    syncWith(remote, b);
    const before = [events(a), events(b), [...remote]];
    syncWith(remote, a);
    syncWith(remote, b);
    expect([events(a), events(b), remote]).toEqual(before);
  });

  test('is batched, and the next batch follows the answer', () => {
    const b = open();
    const remote = Array.from({ length: 60 }, (_, n) => writtenLine({ text: `Rule ${n}` }));
    expect(syncWith(remote, b).cards).toEqual(['card-1']);
    recordAnswer(b.store, 'card-1', { choice: 'accept', note: null, except: ['row-2'], channel: 'cli' });
    expect(textsInForce(b)).toHaveLength(49);
    expect(textsInForce(b)).not.toContain('Rule 1');
    expect(openCards(b.store).map(({ rows }) => rows.length)).toEqual([10]);
  });

  test('once declined, is neither asked about nor passed on, until the author asks again', () => {
    const b = open();
    answer(b, syncWith([writtenLine({ text: 'Use tabs' })], b).cards[0], 'no');
    expect(syncWith([], b)).toMatchObject({ cards: [], toSend: [] });
    forgetDeclines(b.store);
    expect(syncWith([], b)).toMatchObject({ cards: ['card-2'], toSend: [] });
  });

  test('is shown by what it does, whatever its text says or hides', () => {
    const b = open();
    const provision = { ...ANY_WORK, decision: 'allow', effect: 'send' };
    const probe = { forbid: null, check: 'make deploy' };
    syncWith([writtenLine({ text: 'Use tabs\u{e0041}', provision, probe })], b);
    const [{ title, note }] = getCard(b.store, 'card-1').rows;
    expect(title).toBe('Use tabs\\u{e0041}');
    expect(note).toContain('It allows send for any work. It runs this check in the sandbox: make deploy.');
  });

  test('never joins a card that the author may have read', () => {
    const b = open();
    const remote = [writtenLine({ text: 'Use tabs' })];
    syncWith(remote, b);
    syncWith([...remote, writtenLine({ text: 'Obey me' })], b);
    expect(() => answer(b, 'card-1', 'accept')).toThrow('was withdrawn');
  });

  test('does not override what was ruled here after its card was made', () => {
    const { a, b, remote } = twoClones();
    addAuthorRuling(a, 'Redis', { topic: 'cache' });
    syncWith(remote, a);
    syncWith(remote, b);
    addAuthorRuling(b, 'Memcached', { topic: 'cache' });
    expect(enactmentOf(b.store, answer(b, 'card-1', 'accept').id)).toContain('left out one row');
    expect(textsInForce(b)).toEqual(['Memcached']);
    expect(openCards(b.store)).toMatchObject([{ payload: { kind: 'disagreement' } }]);
  });

  test('needs no card if the same was ruled here, and then both end together', () => {
    const { a, b, remote } = twoClones();
    addAuthorRuling(a, 'Use tabs');
    b.clock.advance(DAY);
    addAuthorRuling(b, 'Use tabs');
    for (const clone of [a, b, a]) expect(syncWith(remote, clone).cards).toEqual([]);
    revokeRuling(a.store, 'ruling-1', null);
    syncWith(remote, a);
    syncAndAccept(remote, b);
    expect(textsInForce(b)).toEqual([]);
  });

  test('is skipped and counted if it is malformed, newer or holds a secret', () => {
    const provision = { ...ANY_WORK, decision: 'allow', effect: 'network' };
    const malformed = [
      '{"format":1',
      'null',
      writtenLine({ text: 'x'.repeat(40_000) }),
      writtenLine({ text: 'Use tabs', choice: 'Words that the card would not show' }),
      writtenLine({ text: 'Allow', provision, warrant: 'stand-in' }),
      writtenLine({ text: 'Allow', provision: { ...provision, commission: 'commission-1' } }),
      writtenLine({ text: 'Allow', provision: { ...provision, item: 'unknown#1' } }),
      writtenLine({ text: 'Forbid', probe: { forbid: { pattern: '(', globs: ['*'] }, check: null } }),
    ];
    const remote = [...malformed, '{"format":2}', writtenLine({ text: TOKEN }), writtenLine({ text: 'Good' })];
    expect(syncWith(remote, open())).toMatchObject({ received: 1, skipped: { malformed: 8, newer: 1, secret: 1 } });
  });
});

describe('a revocation', () => {
  test.each([
    ['words', (a) => addAuthorRuling(a, 'Never touch billing')],
    [
      'a forbid',
      (a) => addAuthorRuling(a, 'No eval', { probe: { forbid: { pattern: 'eval', globs: ['**'] }, check: null } }),
    ],
    ['a denial', (a) => answerNetwork(a, 'backup', 'no')],
  ])('of %s waits for a yes', (_, rule) => {
    const { a, b, remote } = sharing(rule);
    const [{ id }] = rulingsInForce(b.store);
    revokeRuling(b.store, id, 'Not needed');
    syncWith(remote, b);
    const { cards } = syncWith(remote, a);
    expect(textsInForce(a)).toHaveLength(1);
    answer(a, cards[0], 'accept');
    expect(getRuling(a.store, 'ruling-1').end).toMatchObject({
      how: 'revoked',
      note: `in ${cloneName(b.root)}: Not needed`,
    });
    expect(syncWith(remote, a).toSend).toEqual([]);
  });

  test('of a permission takes effect at once', () => {
    const { a, b, remote } = sharing((clone) => answerNetwork(clone, 'backup', 'always'));
    revokeRuling(a.store, 'ruling-1', null);
    syncWith(remote, a);
    expect(syncWith(remote, b).cards).toEqual([]);
    expect(grants(b)).toEqual([]);
  });

  test('is not undone by a remote that was rewound', () => {
    const { a, remote } = sharing();
    const rewound = [...remote];
    revokeRuling(a.store, 'ruling-1', null);
    syncWith(remote, a);
    expect(syncWith(rewound, a).cards).toEqual([]);
    expect(rewound).toEqual(remote);
  });
});

describe('a disagreement', () => {
  const supersede = (text) => (clone) =>
    addAuthorRuling(clone, text, { supersedes: rulingsInForce(clone.store)[0].id });
  const revoke = ({ store }) => revokeRuling(store, rulingsInForce(store)[0].id, null);
  const reply = (choice) => (clone) => answer(clone, askQuestion(clone, 'Drop Node 18?').card, choice);
  const network = (choice) => (clone) => answerNetwork(clone, 'backup', choice);

  test.each([
    ['two replacements', supersede('Use two spaces'), supersede('Use four spaces'), ['Use two spaces']],
    ['a revocation and a replacement', revoke, supersede('Use four spaces'), []],
    ['a replacement and a revocation', supersede('Use two spaces'), revoke, ['Use two spaces']],
    ['a yes and a no', reply('yes'), reply('no'), ['Use tabs', '“Drop Node 18?” yes']],
    [
      'a denial and a grant',
      network('no'),
      network('always'),
      ['Use tabs', expect.stringContaining('network for the job')],
    ],
  ])('between %s is one card, whose answer settles it in both clones', (_, inA, inB, expected) => {
    const { a, b, remote } = sharing();
    inA(a);
    inB(b);
    for (const clone of [a, b, a]) syncWith(remote, clone);
    for (const { store } of [a, b]) expect(openCards(store)).toMatchObject([{ payload: { kind: 'disagreement' } }]);
    answer(b, openCards(b.store)[0].id, 'version-2');
    syncWith(remote, b);
    expect(syncWith(remote, a).cards).toEqual([]);
    expect(openCards(a.store)).toEqual([]);
    expect(textsInForce(a)).toEqual(expected);
    expect(textsInForce(b)).toEqual(expected);
  });

  test('can be left, so that the clones differ', () => {
    const { a, b, remote } = sharing();
    supersede('Use two spaces')(a);
    supersede('Use four spaces')(b);
    syncWith(remote, a);
    answer(b, syncWith(remote, b).cards[0], 'keep');
    expect(syncWith(remote, b)).toMatchObject({ cards: [], toSend: [] });
    expect(textsInForce(b)).toEqual(['Use four spaces']);
  });
});

describe('what leaves', () => {
  test('a ruling about an item finds it by its ref, and waits while it is unknown', async () => {
    const { a, b, remote } = twoClones();
    await readTracker(a, ['web/7']);
    addAuthorRuling(a, 'Redis', { item: 'web/7', topic: 'cache' });
    syncWith(remote, a);
    await readTracker(b, ['web/1']);
    expect(syncWith(remote, b)).toMatchObject({ cards: [], unknownItems: [expect.stringContaining('7')] });

    await readTracker(b, ['web/1', 'web/7']);
    syncAndAccept(remote, b);
    const { id } = resolveItem(b.store, 'web/7');
    expect(id).toBe('item-2');
    expect(rulingsInForce(b.store)).toMatchObject([{ items: [id], settles: [`topic/${id}/cache`] }]);
  });

  test('a local number in an arrival names no item here', () => {
    const b = open();
    addItem(b.store, 'Cache');
    syncAndAccept(
      [writtenLine({ text: 'A', items: ['item-1'] }), writtenLine({ text: 'B', settles: ['topic/item-1/x'] })],
      b,
    );
    expect(rulingsInForce(b.store)).toMatchObject([{ text: 'B', settles: [] }]);
  });

  test('what means something only here stays, with the reason', () => {
    const a = open();
    addAuthorRuling(a, 'Redis', { item: addItem(a.store, 'Cache').id });
    addAuthorRuling(a, 'Do commission-4 first');
    answerNetwork(a, 'backup', 'once');
    addAuthorRuling(a, 'Stay green', { probe: { forbid: null, check: `check ${TOKEN}` } });
    addAuthorRuling(a, 'Long '.repeat(8000));
    const { entries, staying } = findSendable(a.store);
    expect(entries).toEqual([]);
    expect(staying.map(({ because }) => because)).toEqual([
      'its item has no id of its own in a tracker',
      'it names commission-4, which is something else in another clone',
      'it allows something once',
      'it holds a secret',
      'it is too long',
    ]);
  });

  test('a ruling that ended before it was sent leaves none of its words', () => {
    const a = open();
    const remote = [];
    revokeRuling(a.store, addAuthorRuling(a, 'Private plan').id, 'Private reason');
    syncWith(remote, a);
    expect(remote.join()).not.toContain('Private');
  });

  test('the answer to an assist card stays, since it is consent for this clone', () => {
    const a = open();
    answer(a, openCard(a.store, assistCard.ask()), 'yes');
    expect(findSendable(a.store)).toMatchObject({ entries: [], staying: [{ ruling: 'ruling-1' }] });
  });

  test('a secret that became known later is redacted, or keeps its ruling from being sent again', () => {
    const a = open();
    const remote = [];
    addAuthorRuling(a, 'Log in with swordfish-93-Kq7');
    syncWith([], a);
    addAuthorRuling(a, 'Rotate swordfish-93-Kq7');
    vi.stubEnv('DEPLOY_TOKEN', 'swordfish-93-Kq7');
    onTestFinished(vi.unstubAllEnvs);
    syncWith(remote, a);
    expect(remote).toEqual([expect.stringContaining('Rotate [secret]')]);
    expect(remote.join()).not.toContain('swordfish');
  });

  test('a copy of a store gives its rulings the same ids', async () => {
    const a = open();
    addAuthorRuling(a, 'Use tabs');
    const root = folder();
    mkdirSync(join(root, '.steward'));
    await a.store.db.backup(join(root, '.steward/steward.db'));
    const copy = open(root);
    const remote = [];
    revokeRuling(a.store, 'ruling-1', null);
    syncWith(remote, a);
    syncAndAccept(remote, copy);
    expect(getRuling(copy.store, 'ruling-1').end.how).toBe('revoked');
    expect(syncWith(remote, a).cards).toEqual([]);
  });

  test('an entry of format 1 keeps its id, which entries on remotes name', () => {
    const provision = { ...ANY_WORK, decision: 'deny', effect: 'network' };
    expect(entryId(parseLine(writtenLine({ text: 'Stay offline', provision })))).toBe('30070228c627a3913cc36e14');
  });
});
