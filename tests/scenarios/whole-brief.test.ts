import { describe, expect, test } from 'vitest';
import { NO_PROGRESS } from '../../core/progress.js';
import { sha256 } from '../../core/text/text.js';
import { wholeBackground } from '../../orchestrator/dispatch/background.js';
import { itemsForAutopilot, runAutopilot } from '../../orchestrator/night/autopilot.js';
import { addItem, moveItem, noteItem, resolveItem } from '../../registry/items.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { readMarkdown } from '../../registry/sources/markdown.js';
import { getCommission, setCommissionState } from '../../store/commissions.js';
import { getItem, listItems } from '../../store/items.js';
import { signalsOf } from '../../store/signals.js';
import { firstUserMessage, lastTurnText } from '../support/conversations.js';
import { beads, write } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, outcomeOf, runNight } from '../support/session.js';

async function withTrackers(files, paths = Object.keys(files)) {
  const server = await provider();
  const seats = { main: server.seat(), local: server.seat() };
  const session = openFolderWithSeats(seats, { sources: paths.map((path) => ({ path })) }, files);
  const { store, root, config } = session;
  const refresh = () => refreshRegistry(store, root, config, NO_PROGRESS);
  await refresh();
  function backgroundOf(item) {
    const commission = getCommission(store, brief(session, 'Do it', { item }));
    return wholeBackground(store, config, commission, { seat: 'main', model: 'big-5' }, 24_000).background;
  }
  return { ...session, server, refresh, backgroundOf };
}

const textsOf = ({ material }) => material.slice(1).map(({ text }) => text);
const task = (id, more = '', body = '') => `---\nid: ${id}\ntitle: Task ${id}\nstatus: To Do\n${more}---\n${body}`;
const backlogComments = (...texts) =>
  `\n## Comments\n\n<!-- COMMENTS:BEGIN --> \n${texts.map((text) => `author: Ann\n---\n${text}\n---\n`).join('')}<!-- COMMENTS:END -->\n`;

test.each([
  [
    'indented',
    '- [ ] Fix\n  Like so:\n\n  ```py\n  if a:\n\n      b()\n  ```\n  Then.\n',
    'Like so:\n```py\nif a:\n\n    b()\n```\nThen.',
  ],
  ['straight under it', '- [ ] Fix\n~~~\n- [ ] an example\n~~~\n', '~~~\n- [ ] an example\n~~~'],
  ['in a quotation', '> - [ ] Fix\n>   ```\n>   > a\n>   ```\n', '```\n> a\n```'],
  ['apart from the list', '- [ ] Fix\n\n```\nother\n```\n', ''],
])('fenced code that is %s gives the right body', (_, text, body) => {
  const { rows } = readMarkdown(text, { file: 'TODO.md', zone: 'UTC', now: 0 });
  expect(rows.map((row) => row.body)).toEqual([body]);
});

describe('a brief has the sub-tasks, comments and linked items of', () => {
  test('Markdown, one step only', async () => {
    const { backgroundOf } = await withTrackers({
      'TODO.md': `- [ ] Top\n  - [ ] Mine, like AB-1\n    - [x] Child\n      Its text\n      - [ ] Grandchild\n  - [ ] Sibling\n- [ ] AB-1: Named, see AB-2\n- [ ] AB-2: Far\n`,
    });
    expect(textsOf(backgroundOf('item-2'))).toEqual([
      'item-3 (sub-task, done): Child\nIts text',
      'item-1 (parent, open): Top\n\nAB-1 (mentioned item, open): AB-1: Named, see AB-2',
    ]);
  });

  test('beads', async () => {
    const link = (id, type) => ({ depends_on_id: id, type });
    const { backgroundOf } = await withTrackers({
      'a.jsonl': beads([
        {
          comments: [{ author: 'ann', text: 'One\n  two' }],
          dependencies: [link('b-3', 'blocks'), link('b-4', 'related')],
        },
        { dependencies: [link('b-1', 'parent-child')] },
        {},
        {},
      ]),
    });
    expect(textsOf(backgroundOf('b-1'))).toEqual([
      'b-2 (sub-task, open): Task 2',
      'ann:\nOne\n  two',
      'b-3 (dependency, open): Task 3\n\nb-4 (related item, open): Task 4',
    ]);
  });

  test('GitHub, less hidden comments and what is in another repository', async () => {
    const url = (repository, n) => `https://github.com/me/${repository}/issues/${n}`;
    const comments = [
      { body: 'See #3, and me/other#4', author: { login: 'ann' } },
      { body: 'Spam', isMinimized: true },
    ];
    const { backgroundOf } = await withTrackers({
      'a.json': JSON.stringify([
        { number: 1, title: 'One', comments },
        { number: 2, title: 'Two', parent: { number: '1' }, comments: 5 },
        { number: 3, title: 'Three' },
        { number: 4, title: 'Four', url: url('this', 4), parent: { number: 1, url: url('other', 1) } },
      ]),
    });
    expect(textsOf(backgroundOf('item-1'))).toEqual([
      '2 (sub-task, open): Two',
      'ann:\nSee #3, and me/other#4',
      '3 (mentioned item, open): Three',
    ]);
    expect(backgroundOf('item-2').withheld[0]).toContain('5 comments that its export does not hold');
  });

  test('Backlog.md', async () => {
    const { backgroundOf } = await withTrackers(
      {
        'backlog/tasks/task-1.md': task('task-1', '', `Text\n${backlogComments('First', 'Second')}`),
        'backlog/tasks/task-2.md': task('task-2', 'parent_task_id: TASK-1\n'),
      },
      ['backlog'],
    );
    expect(backgroundOf('task-1').material.map(({ text }) => text)).toEqual([
      'Task task-1\n\nText',
      'task-2 (sub-task, open): Task task-2',
      'author: Ann\nFirst\n\nauthor: Ann\nSecond',
    ]);
  });

  test('CSV', async () => {
    const { backgroundOf } = await withTrackers({
      'a.csv':
        'Issue key,Issue id,Summary,Status,Parent,Description,Notes,Comment,Comment\nA-1,10,One,Open,,Text,More,First,Second\nA-2,11,Two,Open,10,,,,\n',
    });
    expect(textsOf(backgroundOf('A-1'))).toEqual([
      'A-2 (sub-task, open): Two',
      'Notes:\nMore\n\nComment:\nFirst\n\nComment:\nSecond',
    ]);
  });

  test('todo.txt', async () => {
    const { backgroundOf } = await withTrackers({ 'todo.txt': 'One id:a dep:b\nTwo p:a\nThree id:b\n' });
    expect(textsOf(backgroundOf('a'))).toEqual(['item-2 (sub-task, open): Two p:a', 'b (dependency, open): Three']);
  });
});

test('only the author’s words can link to an item outside the tracker, and none to work that is kept to another seat', async () => {
  const session = await withTrackers({
    'a.jsonl': beads([{ description: 'See item-3, item-4, AB-1 and b-2' }, { title: 'Local only' }]),
    'notes.md': '- [ ] AB-1: Private\n',
  });
  const { store, backgroundOf } = session;
  const named = addItem(store, 'Named by the author');
  noteItem(store, named, 'A note on another item');
  const item = resolveItem(store, 'b-1');
  noteItem(store, item, 'See AB-1', 'agent');
  noteItem(store, item, `See ${named.id}`);
  brief(session, 'Do it', { item: 'b-2', seat: 'local' });
  const background = backgroundOf('b-1');
  expect(textsOf(background)).toEqual(['See AB-1', `${named.id} (mentioned item, open): Named by the author`]);
  expect(background.withheld).toEqual([expect.stringContaining('kept 1 linked item to another seat')]);
});

test('a huge thread is cut to its latest comments and can be opened, and only the author’s note is trusted', async () => {
  const comments = Array.from({ length: 3000 }, (_, n) => ({ text: `Comment ${n}. ${'Words. '.repeat(40)}` }));
  const session = await withTrackers({ 'a.jsonl': beads([{ comments }]) });
  const { store, server } = session;
  noteItem(store, getItem(store, 'item-1'), 'Mine.');
  noteItem(store, getItem(store, 'item-1'), 'An agent’s.', 'agent');
  server.script.push(({ text }) => callTool('open', { id: /artifact-\w{16}/.exec(text)[0], find: 'Comment 7.' }));
  const id = brief(session, 'Do it', { item: 'b-1' });
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  const turn = JSON.stringify(firstUserMessage(server.requests[0]));
  const trusted = turn.replace(/<(untrusted-\w+) .*?<\/\1>/g, '');
  expect(turn).toContain('Comment 2999.');
  expect(turn).toContain('An agent’s.');
  expect(turn).not.toContain('Comment 7.');
  expect(trusted).toContain('Mine.');
  expect(trusted).toMatch(/only part of the comments: .* from the last \d+ of 3000/);
  expect(trusted).not.toMatch(/An agent’s|Comment 2999/);
  expect(lastTurnText(server.requests[1])).toContain('Comment 7. Words.');
});

describe('autopilot does not order finished work again', () => {
  const finish = ({ store, config }) => {
    runAutopilot(store, config, { kind: 'folder' });
    setCommissionState(store, 'commission-1', 'failed');
  };
  const wanted = ({ store, config }) => itemsForAutopilot(store, config).map(({ id }) => id);
  const asFirstRead = ({ store }, body, revision) => {
    store.db.prepare('UPDATE items SET body = ?, revision = coalesce(?, revision), details = NULL').run(body, revision);
    store.db.exec('UPDATE sources SET last_read = NULL');
  };

  test('when an upgrade finds its code, but does when the code is edited', async () => {
    const todo = (code) => ({ 'TODO.md': `- [ ] Fix #steward\n  Text\n  \`\`\`\n  ${code}\n  \`\`\`\n` });
    const session = await withTrackers(todo('one'));
    const { store, root, refresh } = session;
    asFirstRead(session, 'Text', sha256(' Fix #steward\nText'));
    finish(session);
    await refresh();
    expect(listItems(store, 'all')).toMatchObject([{ id: 'item-1', body: 'Text\n```\none\n```' }]);
    expect(signalsOf(store, 'item-1')).toEqual([]);
    expect(wanted(session)).toEqual([]);

    moveItem(store, getItem(store, 'item-1'), 'parked', 'author');
    write(root, todo('two'));
    await refresh();
    expect(wanted(session)).toEqual(['item-1']);
  });

  test('when a task gets a comment, even across an upgrade', async () => {
    const file = (...texts) => ({
      'backlog/tasks/task-1.md': task('task-1', 'labels: [steward]\n', `Text\n${backlogComments(...texts)}`),
    });
    const session = await withTrackers(file('First'), ['backlog']);
    asFirstRead(session, 'Text\n\n## Comments\n\nauthor: Ann\n---\nFirst\n---', null);
    finish(session);
    for (const texts of [
      ['First', 'Second'],
      ['First', 'Second', 'Third'],
    ]) {
      write(session.root, file(...texts));
      await session.refresh();
      expect(wanted(session)).toEqual([]);
    }
  });
});
