import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tryCommits } from '../../app/operations/doctor-commits.js';
import { mergeCommission } from '../../app/usecases/merge.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { signCommits } from '../../orchestrator/merge/sign.js';
import { findExpired } from '../../orchestrator/night/retention.js';
import { openCards } from '../../store/cards.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { killedAt } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { commission, outcomeOf, runNight } from '../support/session.js';

const { signal } = new AbortController();
const EMAIL = 'author@example.com';
const BRANCH = 'steward/1-some-work';

const run = (program, ...args) => execFileSync(program, args, { stdio: 'pipe' });
const merge = (session, id) => mergeCommission(session, id, false, NO_PROGRESS, signal);
const signatures = (root, range) => git(root, 'log', '--format=%G?', range).split('\n');

function signWith(root, settings) {
  const all = { 'user.name': 'Author', 'user.email': EMAIL, 'commit.gpgsign': 'true', ...settings };
  for (const [key, value] of Object.entries(all)) git(root, 'config', key, value);
}

async function withChange() {
  const session = openWithSeats({});
  const id = commission(session, 'echo 42 > answer', { checks: ['test'] });
  await runNight(session);
  return { session, id, root: session.root, start: git(session.root, 'rev-parse', 'main') };
}

describe('an ssh key', () => {
  needs('ssh-keygen');

  function useKey(root, passphrase = '') {
    const keys = folder();
    const key = join(keys, 'key');
    run('ssh-keygen', '-q', '-t', 'ed25519', '-a', '1', '-N', passphrase, '-f', key);
    write(keys, { signers: `${EMAIL} ${read(`${key}.pub`)}` });
    signWith(root, {
      'gpg.format': 'ssh',
      'user.signingkey': key,
      'gpg.ssh.allowedSignersFile': join(keys, 'signers'),
    });
    return key;
  }

  test('signs the work, the merge and the work that was built on it, and their branches still expire', async () => {
    const { session, id, root, start } = await withChange();
    const next = commission(session, 'echo 1 > more', { checks: ['test'], after: [id], title: 'More' });
    await runNight(session);
    useKey(root);
    commit(root, 'Meanwhile', { other: '1\n' });
    await merge(session, id);
    await merge(session, next);

    expect(signatures(root, `${start}..main`)).toEqual(['G', 'G', 'G', 'G']);
    expect([read(root, 'answer'), read(root, 'more')]).toEqual(['42\n', '1\n']);
    const expired = await findExpired(session.store, { retention: -1000 });
    expect(expired.branches).toContain(BRANCH);
  });

  test('signs unmerged work that a merge brings, which is then on record as merged', async () => {
    const { session, id, root, start } = await withChange();
    const next = commission(session, 'echo 1 > more', { checks: ['test'], after: [id], title: 'More' });
    await runNight(session);
    useKey(root);
    await merge(session, next);
    expect(signatures(root, `${start}..main`)).toEqual(['G', 'G']);
    expect(outcomeOf(session, id).state).toBe('merged');
  });

  test.each(['merge.built', 'merge.done'])('signs one commit, though Steward is killed before %s', async (event) => {
    const { session, id, root, start } = await withChange();
    useKey(root);
    await cli(root, killedAt(session, event, 'before')).run('commission', 'merge', id);
    expect(outcomeOf(session, id).state).toBe('passed');
    await cli(root).run('sweep');
    expect(outcomeOf(session, id).state).toBe('merged');
    expect(signatures(root, `${start}..main`)).toEqual(['G']);
  });

  test('that is locked merges nothing, and the card says why until it is unlocked', async () => {
    const { session, id, root, start } = await withChange();
    const key = useKey(root, 'secret words');
    await expect(merge(session, id)).rejects.toMatchObject({ code: 'unavailable' });
    expect(git(root, 'rev-parse', 'main')).toBe(start);
    expect(JSON.stringify(openCards(session.store))).toMatch(/could not be signed: .*passphrase.*Unlock your key/);
    expect((await tryCommits(session.config, root, folder(), signal)).result).toBe('fail');

    run('ssh-keygen', '-p', '-P', 'secret words', '-N', '', '-f', key);
    expect((await tryCommits(session.config, root, folder(), signal)).result).toBe('pass');
    await merge(session, id);
    expect(signatures(root, `${start}..main`)).toEqual(['G']);
  });

  test('rewrites the author’s commit only if it is on top of unsigned work, and never someone else’s', async () => {
    const { session, root, start } = await withChange();
    const sign = (tip) => signCommits(session.workspace, git(root, 'rev-parse', tip), [start]);
    git(root, 'switch', '--quiet', '--detach', BRANCH);
    commit(root, 'Mine\n\nWhy.', { note: '1\n' });
    useKey(root);
    const signed = await sign('HEAD');
    const details = (tip) => git(root, 'log', '--format=%T %an %ad %B', `${start}..${tip}`);
    expect(details(signed.tip)).toBe(details('HEAD'));
    expect(await sign(signed.tip)).toEqual(signed);

    git(root, 'commit', '--allow-empty', '--author', 'Other <other@example.com>', '--message', 'Theirs');
    expect(await sign('HEAD')).toEqual({ ok: false, cause: expect.stringContaining('someone else’s commit') });
  });
});

describe('a gpg key', () => {
  needs('gpg', 'gpgconf');

  /** Returns the file that a prompt would leave. */
  function useKey(root, passphrase) {
    const home = folder({ pinentry: '#!/bin/sh\ntouch "$0.asked"\n' });
    write(home, { 'gpg-agent.conf': `pinentry-program ${home}/pinentry\ns2k-count 65536\n` });
    vi.stubEnv('GNUPGHOME', home);
    onTestFinished(() => {
      run('gpgconf', '--homedir', home, '--kill', 'gpg-agent');
      vi.unstubAllEnvs();
    });
    const noPrompt = ['--batch', '--pinentry-mode', 'loopback', '--passphrase', passphrase];
    run('gpg', ...noPrompt, '--quick-generate-key', `Author <${EMAIL}>`, 'ed25519', 'sign');
    run('gpgconf', '--reload', 'gpg-agent');
    signWith(root, {});
    return join(home, 'pinentry.asked');
  }

  test('signs once, so that a push and a later merge have the same commit', async () => {
    const { session, id, root, start } = await withChange();
    useKey(root, '');
    const pushed = await signCommits(session.workspace, git(root, 'rev-parse', BRANCH), [start]);
    write(process.env.GNUPGHOME, { 'gpg.conf': 'sig-notation again@example.com=yes\n' });
    await merge(session, id);
    expect(git(root, 'rev-parse', 'main')).toBe(pushed.tip);
    expect(signatures(root, `${start}..main`)).toEqual(['G']);
  });

  test('that is locked is not asked for', async () => {
    const { session, id, root } = await withChange();
    const asked = useKey(root, 'secret words');
    await expect(merge(session, id)).rejects.toThrow('could not be signed');
    expect(existsSync(asked)).toBe(false);
  });
});
