import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { pinRuling } from '../../decisions/rulings.js';
import { addItem, noteItem } from '../../registry/items.js';
import { recall } from '../../registry/recall.js';
import { record } from '../../store/events.js';
import { listGenerations } from '../../store/lease.js';
import { lastTurnText } from '../support/conversations.js';
import { write } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { addAuthorRuling, answer, askQuestion } from '../support/rulings.js';
import { openFolderWithSeats, openWithSeats } from '../support/seats.js';
import { brief, commission, events, outcomeOf, runNight } from '../support/session.js';

/** Every private text holds this word, and no scripted reply does. */
const PRIVATE = 'biopsy';
const DEFAULTS = { orchestrator: {}, concurrency: 1 };

const sentTo = ({ requests, proofs }) => JSON.stringify([...requests, ...proofs]).toLowerCase();

/** A model that tries each way to the record that it has. */
const SNOOP = {
  calls: [
    ['recall', { query: 'clinic' }],
    ['recall', { query: '诊所' }],
    ['search', { pattern: 'clinic' }],
    ['run', { command: 'env; grep -r clinic .; git log --all' }],
    ...['item', 'ruling', 'report'].flatMap((kind) => [1, 2, 3, 4, 5].map((n) => ['open', { id: `${kind}-${n}` }])),
  ],
};

describe('nights with work, failures, a handoff and a recall', () => {
  async function run(orchestrator) {
    const server = await provider();
    const session = openWithSeats(
      { a: server.seat(), b: server.seat() },
      { ...DEFAULTS, orchestrator, sources: [{ path: 'notes.md' }] },
      { '.gitignore': 'notes.md\n' },
    );
    const { store, root, clock } = session;
    write(root, { 'notes.md': `- [ ] Ring the clinic about the ${PRIVATE}\n- [ ] 去诊所做${PRIVATE}检查\n` });
    noteItem(store, addItem(store, 'Plan the week'), `The clinic has the ${PRIVATE}`);
    const untagged = addItem(store, `Pay the clinic for the ${PRIVATE}`).id;
    await runNight(session);
    clock.advance(5 * DAY);
    answer(session, askQuestion(session, `Which clinic for the ${PRIVATE}?`, { item: 'item-1' }).card, 'The near one');
    addAuthorRuling(session, `The clinic bills for the ${PRIVATE} by post.`, { item: untagged });
    addAuthorRuling(session, 'Write in English.');

    commission(session, 'echo 7 > answer', { title: '', item: untagged, checks: ['test'] });
    server.script.push({ ...SNOOP, usage: { input: 50_000 } }, { text: 'Done.' }, SNOOP);
    session.spend('a', 810_000);
    const id = brief(session);
    await runNight(session);
    return { server, session, id };
  }

  test('send nothing of an untagged item, a note or an ignored notes file', async () => {
    const { server, session, id } = await run({});
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(listGenerations(session.store).at(-1).seat).toBe('b');
    expect(sentTo(server)).toContain('find out why the work described below failed');
    expect(sentTo(server)).toContain('write in english.');
    expect(sentTo(server)).toContain('the author shares only rulings');
    expect(sentTo(server)).not.toContain(PRIVATE);
    expect(recall(session.store, PRIVATE).hits.length).toBeGreaterThan(5);
  });

  test('do send them once the author lists recall', async () => {
    const { server } = await run({ assist: ['recall'] });
    expect(lastTurnText(server.requests[1])).toContain(`Ring the clinic about the ${PRIVATE}`);
  });
});

test('a diagnosis that the author orders is told which problems there were, but not their causes', async () => {
  const server = await provider();
  const session = openFolderWithSeats({ main: server.seat() }, DEFAULTS);
  record(session.store, { type: 'source.unavailable', source: 'notes.csv', cause: `the row "${PRIVATE}" is torn` });
  brief(session, 'What is wrong?', { kind: 'diagnosis' });
  await runNight(session);
  expect(sentTo(server)).toContain('source.unavailable');
  expect(sentTo(server)).not.toContain(PRIVATE);
});

test('work that was kept to one seat is diagnosed there, and no other seat can recall it or is told of it', async () => {
  const hosted = await provider([SNOOP]);
  const edit = callTool('edit', { path: 'answer', new: '7\n' });
  const local = await provider([{ text: `The clinic has the ${PRIVATE}.` }, edit, {}, edit, {}]);
  const session = openWithSeats({ hosted: hosted.seat(), local: local.seat() }, DEFAULTS);
  const title = `The clinic and the ${PRIVATE}`;
  brief(session, title, { title, seat: 'local' });
  brief(session, title, { title, seat: 'local', kind: 'change', checks: ['test'] });
  await runNight(session);
  brief(session, 'What is wrong?', { kind: 'diagnosis' });
  await runNight(session);
  expect(sentTo(local)).toContain('find out why the work described below failed');
  expect(sentTo(hosted)).toContain('the author shares only rulings');
  expect(sentTo(hosted)).not.toContain(PRIVATE);
});

test('a model can recall earlier work that models were given, and is told how much it searched', async () => {
  const server = await provider([{ text: 'Quinces keep.' }, callTool('recall', { query: 'quinces' })]);
  const session = openFolderWithSeats({ main: server.seat() }, DEFAULTS);
  addItem(session.store, 'Eat the quinces');
  brief(session, 'Find out', { title: 'Store the quinces' });
  await runNight(session);
  brief(session);
  await runNight(session);
  const result = lastTurnText(server.requests[2]);
  expect(result.match(/\[\w+-\d+\]/g).sort()).toEqual(['[item-2]', '[report-1]']);
  expect(result).toContain('Searched 2 items, 1 report and 1 chapter.');
});

test('a ruling about an item is told to a model if the item was given to one, or the ruling is pinned', async () => {
  const server = await provider();
  const session = openFolderWithSeats({ main: server.seat() }, DEFAULTS);
  brief(session);
  await runNight(session);
  const item = addItem(session.store, 'Private').id;
  addAuthorRuling(session, 'About given work.', { item: 'item-1' });
  pinRuling(session.store, addAuthorRuling(session, 'Pinned.', { item }).id, true);
  addAuthorRuling(session, 'Kept back.', { item });
  const id = brief(session);
  await runNight(session);
  expect(outcomeOf(session, id).attempt.order.assignment).toMatchObject({
    rulings: [{ id: 'ruling-2' }, { id: 'ruling-1' }],
    rulingsWithheld: 0,
  });
});

test('without git, a model’s copy of the workspace lacks the trackers, and a command’s has them', async () => {
  const server = await provider([SNOOP]);
  const task = `- [ ] Ring the clinic about the ${PRIVATE}\n`;
  const session = openFolderWithSeats(
    { main: server.seat() },
    { ...DEFAULTS, sources: [{ path: 'TODO.md' }, { path: 'notes' }, { path: 'lists/*.md' }] },
    { 'real.md': task, 'notes/a.md': task, 'lists/b.md': task, 'lists/hours.txt': 'The clinic opens at nine' },
  );
  symlinkSync('real.md', join(session.root, 'TODO.md'));
  brief(session);
  const command = commission(session, 'cat TODO.md', { kind: 'document' });
  await runNight(session);
  expect(sentTo(server)).toContain('the clinic opens at nine');
  expect(sentTo(server)).not.toContain(PRIVATE);
  expect(outcomeOf(session, command).state).toBe('passed');
  expect(events(session, 'source.unavailable')).toEqual([]);
});
