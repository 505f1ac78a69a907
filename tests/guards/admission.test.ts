import { describe, expect, test } from 'vitest';
import { admit, firstObstacle } from '../../constitution/admit.js';
import { ANY_WORK, NOBODY } from '../../core/records/rule.js';
import { admitCommission, admitSlot } from '../../orchestrator/dispatch/admit.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { addSlot, slotsOf } from '../../store/slots.js';
import { answer, clause, ratifyClauses } from '../support/rulings.js';
import { commission, open } from '../support/session.js';

const aRule = (by, decision, scope = {}) => ({ ...ANY_WORK, effect: 'network', source: by, by, decision, ...scope });
const decide = (rules, act = {}) =>
  admit(rules, { ...NOBODY, effect: 'network', host: null, how: 'declared', ...act }).decision;

describe('a grant', () => {
  test.each([
    [{ kinds: ['research'] }, { kind: 'research' }, { kind: 'change' }],
    [{ item: 'item-1' }, { item: 'item-1' }, { item: 'item-2' }],
    [{ commission: 'commission-1' }, { commission: 'commission-1' }, { commission: 'commission-2' }],
    [{ hosts: ['example.com'] }, { host: 'example.com' }, { host: 'badexample.com' }],
  ])('for %j covers %j, and not %j or an act that names none', (scope, inside, outside) => {
    const rules = [aRule('ruling', 'allow', scope)];
    expect(decide(rules, inside)).toBe('allow');
    expect(decide(rules, outside)).toBe('ask');
    expect(decide(rules)).toBe('ask');
  });

  test('for one kind of work outranks a wider denial', () => {
    const rules = [aRule('clause', 'deny'), aRule('clause', 'allow', { kinds: ['research'] })];
    expect(decide(rules, { kind: 'research' })).toBe('allow');
  });

  test('on a card does not outrank a denial on another card', () => {
    expect(decide([aRule('ruling', 'allow', { kinds: ['audit'] }), aRule('ruling', 'deny')], { kind: 'audit' })).toBe(
      'deny',
    );
  });

  test('on a card does not outrank a clause that denies', () => {
    expect(decide([aRule('ruling', 'allow'), aRule('clause', 'deny')])).toBe('deny');
  });
});

describe('work with several effects', () => {
  test('is denied for one before it is asked about another', () => {
    expect(firstObstacle([aRule('clause', 'deny')], NOBODY, ['credential', 'network']).decision).toBe('deny');
  });

  test('is not asked about the network that sending brings with it', () => {
    expect(firstObstacle([aRule('clause', 'allow', { effect: 'send' })], NOBODY, ['send'])).toBeNull();
  });
});

describe('a commission', () => {
  test.each([
    [[], { isAdmitted: true, state: 'queued', cards: 0 }],
    [['network'], { isAdmitted: false, state: 'waiting', cards: 1 }],
    [['send'], { isAdmitted: false, state: 'cancelled', cards: 0 }],
  ])('that declares %j ends as %j', (effects, expected) => {
    const session = open();
    const { store } = session;
    const id = commission(session, 'true');
    const added = getCommission(store, id);
    const isAdmitted = admitCommission(store, { ...added, terms: { ...added.terms, effects } });
    expect({ isAdmitted, state: getCommission(store, id).state, cards: openCards(store).length }).toEqual(expected);
  });
});

describe('a job’s slot', () => {
  function admitNext({ store, clock }, job) {
    clock.advance(60_000);
    addSlot(store, { job: 'mail', at: clock.now(), origin: 'schedule', late: false });
    const [slot] = slotsOf(store, 'mail', 1);
    return admitSlot(store, slot, { writes: [], ...job }, { kind: 'folder' });
  }

  test.each([
    [{ effects: ['send'] }, 'job'],
    [{ effects: ['network'] }, 'effect'],
    [{ effects: ['send'], brief: 'Write', kind: 'document' }, 'job'],
  ])('with %j is skipped, with a card of the kind %s', (job, kind) => {
    const session = open();
    expect(admitNext(session, job)).toBe(false);
    expect(slotsOf(session.store, 'mail', 1)).toMatchObject([{ state: 'skipped' }]);
    expect(openCards(session.store)).toMatchObject([{ payload: { kind } }]);
  });

  test('with a brief goes on, so that its commission can wait for the answer', () => {
    expect(admitNext(open(), { effects: ['network'], brief: 'Write', kind: 'document' })).toBe(true);
  });

  test.each([
    ['send', 'keep'],
    ['network', 'no'],
  ])('that needs %s is refused with no new card after the answer “%s”', (effect, choice) => {
    const session = open();
    admitNext(session, { effects: [effect] });
    answer(session, 'card-1', choice);
    expect(admitNext(session, { effects: [effect] })).toBe(false);
    expect(openCards(session.store)).toEqual([]);
  });

  test('runs once a clause allows its job, and its card is withdrawn', () => {
    const session = open();
    admitNext(session, { effects: ['send'] });
    ratifyClauses(session, clause('Mail', 'allow: [send]\njobs: [mail]'));
    expect(admitNext(session, { effects: ['send'] })).toBe(true);
    expect(openCards(session.store)).toEqual([]);
  });
});
