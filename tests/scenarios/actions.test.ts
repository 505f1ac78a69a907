import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listActionRuns } from '../../store/actions.js';
import { openCards } from '../../store/cards.js';
import { cli } from '../support/cli.js';
import { beads, folder, git, read, write } from '../support/files.js';
import { clause, killedAt, ratifyClauses } from '../support/rulings.js';
import { listener } from '../support/servers.js';
import { commission, runNight } from '../support/session.js';
import { liveWorkspace, settings } from '../support/unattended.js';

const PUBLISH = {
  run: 'git push origin "$STEWARD_BRANCH"',
  undo: 'delete the remote branch',
  effects: ['remote.write'],
};

async function withPublishCard(publish = PUBLISH, keys = {}) {
  const live = liveWorkspace({ redis: 'off', actions: { publish }, ...keys }, {}, { SOME_TOKEN: 'hush-hush-hush' });
  const remote = folder();
  git(remote, 'init', '--bare');
  git(live.root, 'remote', 'add', 'origin', remote);
  commission(live, 'echo x > a', { title: '$(touch title) `touch title`', checks: ['true'] });
  await runNight(live);
  return { ...live, pushed: () => git(remote, 'for-each-ref', '--format=%(refname:lstrip=2)') };
}

test('publish pushes only after the author answers, and shell characters in a branch name are not run', async () => {
  const { root, json, pushed } = await withPublishCard();
  const branch = 'steward/$(id>pwned);`id>pwned`&"x"|\'y\'';
  git(root, 'branch', '--move', 'steward/1-touch-title-touch-title', branch);
  await json('night');
  const [card] = await json('card', 'list');
  expect(card.evidence.slice(-3).map(({ text }) => text)).toEqual([
    PUBLISH.run,
    `${branch} (remote.write)`,
    PUBLISH.undo,
  ]);
  expect(pushed()).toBe('');

  await json('card', 'answer', card.id, 'publish');
  await json('card', 'answer', card.id, 'publish');
  expect(pushed()).toEqual(branch);
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect(git(root, 'rev-list', '--count', 'main')).toBe('1');
  expect(await json('action', 'list')).toMatchObject([
    { action: 'publish', state: 'passed', receipt: { ending: { code: 0 } } },
  ]);
});

test('an answer never runs a command other than the one that its card showed', async () => {
  const { root, run, json } = await withPublishCard();
  write(root, settings({ actions: { publish: { run: 'touch other' } } }));
  expect(await run('card', 'answer', 'card-1', 'publish')).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining('withdrawn'),
  });
  expect(await json('action', 'list')).toEqual([]);
  expect((await json('card', 'list')).map(({ id }) => id)).toEqual(['card-2']);
});

test('an action that a clause denies is not offered', async () => {
  const live = await withPublishCard();
  ratifyClauses(live, clause('No pushing', 'deny: [remote.write]'));
  await live.json('sweep');
  expect((await live.json('card', 'list'))[0].options).not.toContain('publish');
});

test('an action that fails goes back on its card, and its receipt holds no secret', async () => {
  const { run, json } = await withPublishCard({ run: 'echo "denied $SOME_TOKEN" >&2; exit 7' });
  expect(await run('card', 'answer', 'card-1', 'publish')).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('status 7 (denied [secret])'),
  });
  expect(await json('card', 'show', '1')).toMatchObject({ state: 'open' });
  expect(JSON.stringify(await json('action', 'list'))).not.toContain('hush');
});

test('an action is not given the voice’s key', async () => {
  const speech = await listener(500);
  const voice = { engine: 'openai', baseUrl: speech.url, model: 'm', voice: 'v', keyEnv: 'SOME_TOKEN' };
  const { run } = await withPublishCard({ run: 'test -z "$SOME_TOKEN"' }, { voice });
  expect((await run('card', 'answer', 'card-1', 'publish')).exit).toBe(0);
});

test('an interrupted action is recorded as unknown, and runs again only if the author answers again', async () => {
  const live = await withPublishCard();
  expect(
    (await cli(live.root, killedAt(live, 'action.ended', 'before')).run('card', 'answer', '1', 'publish')).exit,
  ).toBeNull();
  await runNight(live);
  expect(listActionRuns(live.store).map(({ state }) => state)).toEqual(['unknown']);
  expect(openCards(live.store)[0].evidence[0][1]).toMatch('may have had its effect');
});

test('closing items offers the source’s action once, on one card whose rows can be left out', async () => {
  const close = {
    run: 'test "$STEWARD_REF" != b-3 && echo "$STEWARD_REF $STEWARD_TITLE" >> .git/closed',
    undo: 'reopen it',
  };
  const rows = beads(
    [{ title: '$(id); "x"' }, {}, {}].map((row) => ({ ...row, created_at: '2020-01-01T00:00:00Z', notes: 'Done.' })),
  );
  const { root, json, run } = liveWorkspace(
    { sources: [{ path: 'beads.jsonl', onClose: 'close' }], actions: { close } },
    { 'beads.jsonl': rows },
  );
  await json('sweep');
  await json('card', 'answer', 'card-1', 'close');
  expect(await json('card', 'list')).toMatchObject([{ question: 'Run close for these three items?' }]);
  expect(existsSync(join(root, '.git/closed'))).toBe(false);

  expect((await run('card', 'answer', 'card-2', 'run', '--except', 'b-2')).exit).toBe(1);
  await json('sweep');
  expect(read(root, '.git/closed')).toBe('b-1 $(id); "x"\n');
  expect(await json('card', 'list')).toMatchObject([{ rows: [{ ref: 'b-3' }] }]);
  await json('card', 'answer', 'card-3', 'no');
  await json('sweep');
  expect(await json('card', 'list')).toEqual([]);
});
