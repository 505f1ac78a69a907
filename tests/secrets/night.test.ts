import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addItem, noteItem } from '../../registry/items.js';
import { podcastFeed } from '../../reports/publish/feed.js';
import { listItems } from '../../store/items.js';
import { claude, standInAgent } from '../support/agents.js';
import { beads, commit, git, read, repository, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { callTool, KEY, loopbackProvider, provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { githubToken } from '../support/secrets.js';
import { listener } from '../support/servers.js';
import { brief, commission, open, outcomeOf, runNight, runSweep } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';

needs('bwrap');

/** The bytes of every file that Steward keeps, but for its own env file. */
function everythingKept({ workspace }) {
  return readdirSync(workspace.state, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'env')
    .map((entry) => readFileSync(join(entry.path, entry.name), 'latin1'))
    .join('\n');
}

test('secrets planted in outputs, a title, a note and a file are in nothing that is kept or sent', async () => {
  const planted = {
    job: 'walnut-71-ferry',
    check: githubToken('Check1'),
    title: githubToken('Title2'),
    note: 'copper-38-meadow',
    file: githubToken('File3'),
    subject: githubToken('Commit4'),
    ruling: githubToken('Ruling5'),
    watched: githubToken('Report6'),
  };
  const model = await loopbackProvider([
    callTool('read', { path: 'config.js' }),
    callTool('search', { pattern: 'ghp' }),
    callTool('run', { command: 'cat config.js; git log; sh check.sh' }),
    callTool('edit', { path: 'answer', new: '43\n' }),
  ]);
  const hook = await listener();
  const steward = liveWorkspace(
    {
      redis: 'off',
      seats: { main: model.seat() },
      orchestrator: { assist: ['classify', 'prose', 'plan', 'diagnose'] },
      checks: { test: 'sh check.sh' },
      jobs: { export: { schedule: '0 0 1 1 *', run: 'cat .env >&2; exit 1' } },
      notify: [{ type: 'webhook', url: hook.url }],
      watch: { reports: ['notes'] },
    },
    {
      '.gitignore': '.env\nnotes\n',
      '.env': `DB_PASSWORD=${planted.job}\nSMTP_PASS=${planted.note}\n`,
      'TODO.md': `- [ ] Rotate ${planted.title} #steward\n`,
      'notes/monday.md': `# Monday\n\nI used ${planted.watched} today.\n`,
      'config.js': `export const github = '${planted.file}';\n`,
      'check.sh': `echo "denied for ${planted.check}"; exit 1\n`,
      answer: '41\n',
    },
    { TEST_KEY: KEY },
  );
  commit(steward.root, `Stop using ${planted.subject}`);
  await steward.json('sweep');
  await steward.json('item', 'note', '1', `The mail password is ${planted.note}`);
  await steward.json('ruling', 'add', `Never push with ${planted.ruling}`);
  await steward.run('job', 'run', 'export');
  const up = await steward.up();
  await steward.json('night');
  up.child.kill('SIGTERM');
  await up.ended;

  const requests = [...model.requests, ...model.proofs].map(({ text }) => text).join('\n');
  const notices = JSON.stringify(hook.requests);
  const kept = everythingKept(steward);
  expect(requests).toContain("export const github = '[secret]'");
  expect(requests).toContain('denied for [secret]');
  expect(requests).toContain('DB_PASSWORD=[secret]');
  expect(notices).toContain('Rotate [secret]');
  expect(kept).toContain('The mail password is [secret]');
  expect(read(steward.workspace.logs, 'steward.log')).toContain('Rotate [secret]');
  const everything = [requests, notices, kept, git(steward.root, 'for-each-ref')].join('\n').toLowerCase();
  for (const [where, secret] of Object.entries(planted))
    expect(everything.includes(secret.replace('ghp_', '').slice(0, 9).toLowerCase()), where).toBe(false);
});

test('a secret is redacted before a title or a comment is cut', async () => {
  const token = githubToken();
  const comments = [{ text: `${'x'.repeat(285)} ${token}`, created_at: '2026-01-02T00:00:00Z' }];
  const session = openWithSeats({}, {}, { 'beads.jsonl': beads([{ title: `${'x'.repeat(985)} ${token}`, comments }]) });
  await runSweep(session);
  addItem(session.store, `${'y'.repeat(985)} ${token}`);
  expect(listItems(session.store, 'all').map(({ title }) => title.slice(-9))).toEqual([' [secret]', ' [secret]']);
  expect(everythingKept(session)).not.toContain('ghp_');
});

test('a value that becomes a secret after it was recorded stays out of requests, notices and reports', async () => {
  const model = await provider([{ text: '' }, { text: '' }]);
  const hook = await listener();
  const session = openWithSeats({ main: model.seat() }, { notify: [{ type: 'webhook', url: hook.url }] });
  const item = addItem(session.store, 'Try walnut_71_ferry on staging');
  noteItem(session.store, item, 'It is walnut_71_ferry');
  brief(session, 'Use walnut_71_ferry', { item: item.id, title: item.title });
  write(session.root, { '.env': 'STAGING_KEY=walnut_71_ferry\n' });
  await runNight(session);
  const report = read(session.workspace.reports, 'report-1', 'report.md');
  expect(report).toContain('on staging');
  expect(JSON.stringify([model.requests, hook.requests, report])).not.toContain('walnut');
});

test('a check whose command holds a password counts', async () => {
  const session = openWithSeats({});
  const id = commission(session, 'echo 1 > a.txt', { checks: ['DB=postgres://app:hunter2@localhost/test true'] });
  await runNight(session);
  expect(outcomeOf(session, id).attempt.verdict.reasons).toEqual([]);
});

test('gates that differ only in a password are each judged by their own run', async () => {
  const gates = ['right1', 'wrong2'].map((password) => `echo postgres://app:${password}@db | grep -q right`);
  const steward = liveWorkspace({ redis: 'off', jobs: { export: { schedule: '0 0 1 1 *', run: 'true', gates } } });
  await steward.run('job', 'run', 'export');
  expect(steward.store.db.prepare('SELECT reasons FROM verdicts').pluck().all().map(JSON.parse)).toEqual([
    [
      {
        code: 'gate-failed',
        message: 'the gate “echo postgres://app:[secret]@db | grep -q right” exited with status 1',
      },
    ],
  ]);
});

test('a token in a source’s command is not in the log, whole or cut', async () => {
  const command = `: ${'x'.repeat(40)} ${githubToken()}; exit 3`;
  const steward = liveWorkspace({ redis: 'off', sources: [{ command, format: 'github' }] });
  await steward.run('sweep');
  const { stdout } = await steward.run('log', '--json');
  expect(stdout).toContain('source.unavailable');
  expect(stdout).not.toContain('ghp_');
});

test('the feed leaves out a value that became a secret after its report was written', async () => {
  const session = open(repository(), { voice: { engine: 'flite' } });
  commission(session, 'false', { title: 'Try walnut-71-ferry on staging' });
  await runNight(session);
  write(session.root, { '.env': 'STAGING_KEY=walnut-71-ferry\n' });
  const feed = podcastFeed(session.store, session.workspace, 'http://127.0.0.1/feed');
  expect(feed).toContain('Try [secret] on staging');
  expect(feed).not.toContain('walnut');
});

test('what an agent sends through the witness is redacted', async () => {
  const model = await loopbackProvider();
  const call = { messages: [{ role: 'user', content: `I read ${githubToken()}` }] };
  const agent = standInAgent([[{ call: {} }, { call }, ...claude.done()]], {
    keyEnv: 'TEST_KEY',
    baseUrl: model.baseUrl,
  });
  const session = openWithSeats({ main: agent.seat }, { sandbox: 'off' });
  brief(session);
  await runNight(session);
  const sent = [...model.requests, ...model.proofs].map(({ text }) => text).join('\n');
  expect(sent).toContain('I read [secret]');
});

test('work that commits a value from an env file fails, and the variable is named', async () => {
  const files = { '.gitignore': '.env\n', '.env': 'DB_PASSWORD=walnut-71-ferry\n' };
  const session = openWithSeats({}, { checkout: { link: ['.env'] } }, files);
  const id = commission(session, 'cat .env > settings.txt', { checks: ['true'] });
  await runNight(session);
  const { attempt } = outcomeOf(session, id);
  expect(attempt.verdict.reasons).toEqual([
    { code: 'secret-found', message: 'there is a secret in settings.txt (the value of DB_PASSWORD)' },
  ]);
});

test.each([
  ['that the author has committed', 'password123', { 'compose.yaml': 'POSTGRES_PASSWORD: password123\n' }],
  ['that is a placeholder', 'test-secret', {}],
])('work may write a value from an env file %s', async (_, value, files) => {
  const session = openWithSeats({}, {}, { '.gitignore': '.env\n', '.env': `DB_PASSWORD=${value}\n`, ...files });
  const id = commission(session, `echo ${value} > ci.yaml`, { checks: ['true'] });
  await runNight(session);
  expect(outcomeOf(session, id).attempt.verdict.reasons).toEqual([]);
});

describe('a model that edits a file with secrets in it', () => {
  const [first, second] = ['first-value-1', 'second-value-2'];
  const files = {
    '.gitignore': '.env\n',
    '.env': `A=${first}\nB=${second}\n`,
    'app.ini': `a = ${first}\nretries = 1\nb = ${second}\n`,
  };
  async function workWith(reply) {
    const model = await provider([reply]);
    const session = openWithSeats({ main: model.seat() }, {}, files);
    const id = brief(session, 'Retry more', { kind: 'change', checks: ['true'], proof: 'no-regression' });
    await runNight(session);
    const [attempt] = session.attempts(id);
    const fileOf = () => git(session.root, 'show', `${attempt.outcome.changes.candidate.commit}:app.ini`);
    return { attempt, fileOf, toolResult: model.requests[1].text };
  }

  test('keeps them when it replaces a passage', async () => {
    const edit = { path: 'app.ini', old: 'retries = 1\nb = [secret]', new: 'retries = 3\nb = [secret]' };
    const { fileOf } = await workWith(callTool('edit', edit));
    expect(fileOf()).toBe(`a = ${first}\nretries = 3\nb = ${second}`);
  });

  test('keeps each with its own line when it writes the file in another order', async () => {
    const { fileOf } = await workWith(callTool('edit', { path: 'app.ini', new: 'b = [secret]\na = [secret]\n' }));
    expect(fileOf()).toBe(`b = ${second}\na = ${first}`);
  });

  test('is refused an edit that leaves unclear which is which', async () => {
    const { toolResult } = await workWith(callTool('edit', { path: 'app.ini', new: 'x = [secret]\ny = [secret]\n' }));
    expect(toolResult).toContain('it is not clear which value each [secret] stands for');
  });

  test('fails if it moves a line to another file, with the mark in place of the value', async () => {
    const { attempt } = await workWith({
      calls: [
        ['edit', { path: 'new.ini', new: 'b = [secret]\n' }],
        ['edit', { path: 'app.ini', old: 'b = [secret]\n', new: '' }],
      ],
    });
    expect(attempt.verdict.reasons).toMatchObject([
      { message: expect.stringContaining('it wrote [secret] over the real value in new.ini') },
    ]);
  });

  test('fails if a command of its own writes the mark over one', async () => {
    const { attempt } = await workWith(callTool('run', { command: "sed -i 's/^a.*/a = [secret]/' app.ini" }));
    expect(attempt.verdict.reasons).toMatchObject([
      { code: 'protected-path', message: expect.stringContaining('it wrote [secret] over the real value in app.ini') },
    ]);
  });
});
