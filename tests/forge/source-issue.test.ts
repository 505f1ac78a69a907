import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { planItem } from '../../app/usecases/plan-item.js';
import { issueNumberOf } from '../../orchestrator/forge/publish/source-issue.js';
import { listItems } from '../../store/items.js';
import { folder, git, repository, write } from '../support/files.js';
import { github } from '../support/github.js';
import { setVariables } from '../support/hosted.js';
import { planReply, planWorkspace, workReply } from '../support/plans.js';
import { publish, refusal } from '../support/publishing.js';
import { open, runSweep } from '../support/session.js';

test.each([
  ['gh issue list --json number,title', ['origin'], 7],
  ['gh issue list --json number,title', ['origin', 'upstream'], null],
  ['gh issue list -R other/project --json number,title', ['origin'], null],
  ['gh issue list --json number,title | cat', ['origin'], null],
])('with no address, an issue from "%s" and the remotes %j is number %j', async (command, remotes, number) => {
  const programs = folder({ gh: `#!/bin/sh\necho '[{"number":7,"title":"It is 1"}]'\n` });
  chmodSync(join(programs, 'gh'), 0o755);
  setVariables({ PATH: `${programs}:${process.env.PATH}` });
  const session = open(repository({ 'steward.yaml': JSON.stringify({ sources: [{ command, format: 'github' }] }) }));
  await runSweep(session);
  for (const remote of remotes) git(session.root, 'remote', 'add', remote, folder());
  expect(await issueNumberOf(session, null, listItems(session.store, 'all')[0])).toBe(number);
});

describe('on GitHub', () => {
  github.setUp();

  test('a plan’s step names its issue, and does not close it', async () => {
    const session = await planWorkspace({ keys: { sources: [{ path: 'issues.json', format: 'github' }] } });
    const hosted = await github.host(session.root);
    session.config.forge = hosted.settings;
    const issue = await hosted.openIssue('Add export');
    write(session.root, { 'issues.json': JSON.stringify([{ ...issue, title: 'Add export' }]) });
    await runSweep(session);
    await planItem(session, 'item-1', {});
    await session.night(planReply());
    await session.answer(session.cards('plan')[0], 'accept');
    await session.night(workReply({ parse: '1\n' }), workReply({ print: '1\n' }));

    expect(await publish(session, { id: 'commission-2' })).toEqual(refusal(0, 'Opened pull request'));
    const [{ body }] = await hosted.pullRequests();
    expect(body).toContain(`Part of #${issue.number}`);
    expect(body).not.toContain('Closes');
  });
});
