import { expect, test } from 'vitest';
import { admit, firstObstacle } from '../../constitution/admit.js';
import { readClauses } from '../../constitution/clauses.js';
import { clausesInForce, rulesOf } from '../../constitution/in-force.js';
import { STARTER_CONSTITUTION } from '../../constitution/starter.js';
import { ANY_WORK, NOBODY } from '../../core/records/rule.js';
import { clause } from '../support/rulings.js';

const rules = (...clauses) => rulesOf(readClauses(STARTER_CONSTITUTION + clauses.join('')));
const decide = (given, effect, act = {}) => {
  const { decision, clause: cited } = admit(given, { ...NOBODY, host: null, how: 'declared', effect, ...act });
  return `${decision} ${cited}`;
};
const rulingRule = (decision, effect, scope = {}) => ({
  ...ANY_WORK,
  ...scope,
  decision,
  effect,
  source: 'ruling-1',
  by: 'ruling',
});

test.each([
  ['workspace.write', 'allow stay-in-the-workspace'],
  ['outside.write', 'deny stay-in-the-workspace'],
  ['remote.write', 'deny stay-in-the-workspace'],
  ['spend', 'deny spend-nothing-unbudgeted'],
  ['send', 'deny send-nothing-in-my-name'],
  ['network', 'ask null'],
  ['history.write', 'ask null'],
  ['credential', 'ask null'],
  ['teleport', 'deny null'],
])('with nothing ratified, the decision on %s is: %s', (effect, expected) => {
  expect(decide(rulesOf(clausesInForce([])), effect)).toBe(expected);
});

test('a clause makes an exception to a limit only within its scope', () => {
  const given = rules(clause('Backups', 'allow: [outside.write]\njobs: [backup]'));
  expect(['backup', 'other', null].map((job) => decide(given, 'outside.write', { job }))).toEqual([
    'allow backups',
    'deny stay-in-the-workspace',
    'deny stay-in-the-workspace',
  ]);
});

test('the narrower clause decides, and a denial wins a tie', () => {
  const given = rules(
    clause('Open', 'allow: [network]'),
    clause('Closed', 'deny: [network]'),
    clause('Docs', 'allow: [network]\nhosts: ["*.python.org"]'),
  );
  const hosts = ['docs.python.org', 'evilpython.org', 'docs.python.org.example.com', null];
  expect(hosts.map((host) => decide(given, 'network', { host }))).toEqual([
    'allow docs',
    'deny closed',
    'deny closed',
    'deny closed',
  ]);
});

test('an answer on a card can deny what a clause allows, but cannot allow what a clause denies', () => {
  expect(decide([...rules(clause('Open', 'allow: [network]')), rulingRule('deny', 'network')], 'network')).toBe(
    'deny ruling-1',
  );
  expect(decide([...rules(), rulingRule('allow', 'send')], 'send')).toBe('deny send-nothing-in-my-name');
});

test('"always" covers a declared effect, but not an effect that a model asks for while it works', () => {
  const given = [rulingRule('allow', 'network', { declaredOnly: true })];
  expect(['declared', 'sought'].map((how) => decide(given, 'network', { how }))).toEqual([
    'allow ruling-1',
    'ask null',
  ]);
});

test('the built-in limits do not apply to an action that the author starts, but the author’s own clauses do', () => {
  expect(decide(rules(), 'remote.write', { how: 'tapped' })).toBe('allow null');
  expect(decide(rules(clause('No pushing', 'deny: [remote.write]')), 'remote.write', { how: 'tapped' })).toBe(
    'deny no-pushing',
  );
});

test('an effect that needs the network is refused when the network is denied', () => {
  const given = rules(clause('Mail', 'allow: [send]'), clause('Offline', 'deny: [network]'));
  expect(firstObstacle(given, NOBODY, ['send'])).toMatchObject({ decision: 'deny', clause: 'offline' });
});
