import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { refuseIfWronglyStored } from '../../orchestrator/merge/filters.js';
import { commit, git, read, repository, write } from '../support/files.js';
import { allObjects, forbid, inHome, merge, resultOf, sh, work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { callTool, provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { brief, open, outcomeOf, runNight } from '../support/session.js';

const ADD = 'echo "salary: 1200" > private/february';
const ROT13 = 'tr a-z n-za-m';

function encrypt(root) {
  sh(root, 'git-crypt init');
  commit(root, 'Encrypt', { '.gitattributes': 'private/** filter=git-crypt\n', 'private/january': 'rent: 900\n' });
  return root;
}

function withFilter(commands, files) {
  const root = repository();
  for (const [kind, command] of Object.entries(commands)) git(root, 'config', `filter.mine.${kind}`, command);
  commit(root, 'Filter', { '.gitattributes': '*.txt filter=mine\n', ...files });
  return open(root);
}

describe('git-crypt', () => {
  needs('git-crypt', 'bwrap');

  test('a new file is encrypted, is checked as it was written, and is plain in the author’s files after the merge', async () => {
    const session = open(encrypt(repository()));
    const { root } = session;
    const result = await work(session, ADD, { checks: ['grep -q salary private/february && git diff --exit-code'] });
    expect(result.state).toBe('passed');
    commit(root, 'Move on', { other: '1\n' });
    expect(await merge(session, result)).toBe('merged');
    expect(read(root, 'private/february')).toBe('salary: 1200\n');
    expect(git(root, 'hash-object', 'private/february')).toBe(git(root, 'rev-parse', 'main:private/february'));
    expect(git(root, 'status', '--short')).toBe('');
    expect(allObjects(root)).not.toContain('salary');
  });

  test('failed work is encrypted too', async () => {
    const session = open(encrypt(repository()));
    const { state, branch } = await work(session, `${ADD}; exit 1`);
    expect(state).toBe('failed');
    expect(git(session.root, 'show', `${branch}:private/february`)).toContain('GITCRYPT');
    expect(allObjects(session.root)).not.toContain('salary');
  });

  test('work and its checks see neither the author’s plain text nor the key', async () => {
    const session = open(encrypt(repository()));
    const seesNothing = `! grep -rq rent private && test -z "$(find .. ${session.root} -path '*keys/default')"`;
    expect((await work(session, `${seesNothing} && ${ADD}`, { checks: [seesNothing] })).state).toBe('passed');
  });

  test.each([
    ['edits an encrypted file', 'echo "salary: 1200" >> private/january'],
    ['moves an encrypted file and edits it', 'mv private/january private/old; echo "salary: 1200" >> private/old'],
    ['copies an encrypted file out', `${ADD}; cp private/january public`],
    ['drops the attribute', `${ADD}; : > .gitattributes`],
    ['shadows the attribute', `${ADD}; echo 'february -filter' > private/.gitattributes`],
    ['shadows it for files to come', `${ADD}; echo 'private/march filter=git-crypt !filter' >> .gitattributes`],
    ['gives another file the filter', `${ADD}; echo 1 > other; echo 'other filter=git-crypt' >> .gitattributes`],
  ])('work that %s gets no branch, names the filter and is kept', async (_, run) => {
    const session = open(encrypt(repository()));
    const { state, branch, why, kept } = await work(session, run);
    expect(state).toBe('unverified');
    expect(branch).toBeNull();
    expect(why).toContain('git-crypt');
    expect(sh(kept, 'cat private/*')).toContain('salary');
    expect(allObjects(session.root)).not.toContain('salary');
  });

  test('an ignored .gitattributes does not turn the filter off', async () => {
    const session = open(encrypt(repository()));
    const hide = "echo '* -filter' > private/.gitattributes; echo private/.gitattributes > .gitignore";
    expect((await work(session, `${ADD}; ${hide}`)).state).toBe('passed');
    expect(allObjects(session.root)).not.toContain('salary');
  });

  test('a file that is renamed within the encrypted folder is not encrypted twice', async () => {
    const session = open(encrypt(repository()));
    const result = await work(session, 'mv private/january private/old', { checks: ['! grep -rq rent private'] });
    expect(await merge(session, result)).toBe('merged');
    expect(read(session.root, 'private/old')).toBe('rent: 900\n');
  });

  test('while it is locked, a file for it is refused and other work passes', async () => {
    const session = open(encrypt(repository()));
    sh(session.root, 'git-crypt lock');
    expect((await work(session, ADD)).why).toContain('"git-crypt", which is locked or not set up');
    expect((await work(session, 'echo 1 > public')).state).toBe('passed');
    expect(allObjects(session.root)).not.toContain('salary');
  });

  test('an attribute that the author has not committed yet still keeps plain text off a branch', async () => {
    const session = open(encrypt(repository()));
    write(session.root, { '.gitattributes': 'private/** filter=git-crypt\npay filter=git-crypt\n' });
    expect((await work(session, 'echo salary > pay')).why).toContain('gives pay the git filter "git-crypt"');
    expect(allObjects(session.root)).not.toContain('salary');
  });

  test('work from before the author encrypted its path is not merged', async () => {
    const session = open(repository());
    const result = await work(session, `mkdir private; ${ADD}`);
    encrypt(session.root);
    expect(await merge(session, result)).toContain('private/february goes through the git filter "git-crypt"');
  });

  test('nor is work from before the author did so in .git/info/attributes', async () => {
    const session = open(encrypt(repository()));
    const result = await work(session, 'echo salary > pay');
    write(session.root, { '.git/info/attributes': 'pay filter=git-crypt\n' });
    expect(await merge(session, result)).toContain('pay goes through the git filter "git-crypt"');
  });

  test('a merge changes nothing if the filter can no longer run', async () => {
    const session = open(encrypt(repository()));
    const result = await work(session, `${ADD}; echo 1 > a`);
    git(session.root, 'config', 'filter.git-crypt.smudge', 'false');
    expect(await merge(session, result)).toContain('your git filter "git-crypt" failed on private/february');
    expect(git(session.root, 'status', '--short')).toBe('');
  });

  test('work that a release without filters committed is not merged', async () => {
    const session = open(encrypt(repository()));
    const result = await work(session, ADD);
    const { order, outcome } = outcomeOf(session, result.id).attempt;
    const { commit: candidate } = outcome.changes.candidate;
    const released = { ...order, gitSettings: undefined };
    const merging = refuseIfWronglyStored(session.workspace, released, candidate, order.base.commit, candidate);
    await expect(merging).rejects.toThrow('private/february was committed without its git filter');
  });

  test('a ruling made after the verdict is held against the plain text', async () => {
    const session = open(encrypt(repository()));
    const result = await work(session, ADD);
    forbid(session, 'salary');
    expect(await merge(session, result)).toContain('private/february');
  });

  test('a model’s repair can edit the encrypted file that its first attempt wrote', async () => {
    const server = await provider([
      callTool('run', { command: ADD }),
      callTool('finish', { outcome: 'done', report: 'Added.' }),
      callTool('run', { command: 'sed -i s/1200/1300/ private/february' }),
      callTool('finish', { outcome: 'done', report: 'Fixed.' }),
    ]);
    const session = openWithSeats({ main: server.seat() }, {}, { README: '' });
    encrypt(session.root);
    const id = brief(session, 'Add February', { kind: 'change', checks: ['grep -q 1300 private/february'] });
    await runNight(session);
    expect(await merge(session, resultOf(session, id))).toBe('merged');
    expect(read(session.root, 'private/february')).toBe('salary: 1300\n');
    expect(allObjects(session.root)).not.toContain('salary');
  });
});

describe('another filter', () => {
  needs('bwrap');

  test.each([
    ['only cleans', { clean: 'sed /^output/d' }, 'a 1\nb 2'],
    ['tidies both ways', { clean: 'sed /^output/d | tr -s " "', smudge: 'sed "s/ /  /"' }, 'a 1\nb 2'],
  ])('that %s is applied to an edit', async (_, commands, stored) => {
    const session = withFilter(commands, { 'a.txt': 'a 1\n' });
    const { branch } = await work(session, 'printf "b 2\noutput\n" >> a.txt');
    expect(git(session.root, 'show', `${branch}:a.txt`)).toBe(stored);
  });

  test('runs the author’s script, which work cannot replace', async () => {
    const script = { 'scripts/clean.sh': '#!/bin/sh\n. scripts/how.sh\n', 'scripts/how.sh': 'tr a-z A-Z\n' };
    const session = withFilter({ clean: './scripts/clean.sh' }, script);
    const { branch } = await work(session, 'echo cat > scripts/how.sh; echo quiet > a.txt');
    expect(git(session.root, 'show', `${branch}:a.txt`)).toBe('QUIET');
    expect((await work(session, 'echo cat >> scripts/clean.sh')).why).toContain('it changes scripts/clean.sh');
  });

  test('runs in the sandbox, with the file in the home folder that its command names', async () => {
    inHome({ rules: 's/old/new/\n', diary: 'private\n' });
    const session = withFilter({ clean: 'sed -f ~/rules; ls ~' }, {});
    const { branch } = await work(session, 'echo old > a.txt');
    expect(git(session.root, 'show', `${branch}:a.txt`)).toBe('new\nrules');
  });

  describe('in Python', () => {
    needs('python3');

    test.each(['"$PWD"/.venv', '.venv'])('has the packages of the environment %s', async (environment) => {
      const session = withFilter({}, { '.gitignore': '.venv\n' });
      sh(
        session.root,
        `python3 -m venv --without-pip .venv
        git config filter.mine.clean ${environment}'/bin/python3 -m shout'
        cd .venv/lib/*/site-packages; echo 'print(input().upper())' > shout.py`,
      );
      const { branch } = await work(session, 'echo quiet > a.txt');
      expect(git(session.root, 'show', `${branch}:a.txt`)).toBe('QUIET');
    });
  });

  test('that fails stores nothing, although git would go on without it', async () => {
    const session = withFilter({ clean: 'echo no key >&2; exit 1' }, {});
    const { branch, why } = await work(session, 'echo salary > a.txt');
    expect(branch).toBeNull();
    expect(why).toContain('a.txt goes through the git filter "mine", which failed (no key)');
  });

  test('that passes text through when it cannot find its key stores nothing', async () => {
    inHome({ '.keys/mine': '' });
    const command = `if ls ~/.keys/* >/dev/null; then ${ROT13}; else cat; fi`;
    const session = withFilter({ clean: command, smudge: command }, { 'a.txt': 'rent\n' });
    const { branch, why } = await work(session, 'echo salary > b.txt');
    expect(branch).toBeNull();
    expect(why).toContain('another result in the sandbox');
  });

  test('that passes its own output through does not store what was added to that', async () => {
    const clean = `t=$(cat); case $t in ENC*) echo "$t";; *) echo ENC; echo "$t" | ${ROT13};; esac`;
    const session = withFilter({ clean, smudge: `sed 1d | ${ROT13}` }, { 'a.txt': 'rent\n' });
    const { branch, why } = await work(session, 'cp a.txt b.txt; echo salary >> b.txt');
    expect(branch).toBeNull();
    expect(why).toContain('does not give back what the work wrote');
  });

  test('cannot be defined by the work', async () => {
    const session = withFilter({ clean: 'cat' }, {});
    const mark = join(session.root, 'ran');
    const { branch } = await work(session, `git config filter.mine.clean 'touch ${mark}; echo x'; echo 1 > a.txt`);
    expect(git(session.root, 'show', `${branch}:a.txt`)).toBe('1');
    expect(existsSync(mark)).toBe(false);
  });
});
