import { describe, expect, test } from 'vitest';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, runNight } from '../support/session.js';

const FILES = {
  'src/a.js': 'const port = 8080;\nconst d = 1;\ncall(port);\n',
  'docs/b.md': 'Port 9090\n',
  'picture.bin': 'port\0 7070',
  'windows.txt': '\ufeffone\r\ntwo\r\n',
  'mixed.txt': 'one\r\ntwo\r\nthree\nfour\nfive\n',
  'tabs.py': 'if a:\n\tsay(“hi”)\n',
  'latin.txt': Buffer.from([0x63, 0xe9]),
  'long.txt': `short\n${'x'.repeat(3000)}\n`,
  'many.txt': Array.from({ length: 30 }, (_, n) => `line ${n}\n`).join(''),
  'empty.txt': '',
  '.venv/lib/c.js': 'port 6060\n',
};

/** What the model is told after each of these calls, which it makes in one turn. */
async function resultsOf(...calls) {
  const server = await provider([{ calls }]);
  const session = openFolderWithSeats({ main: server.seat() }, { sandbox: 'off' }, FILES);
  brief(session);
  await runNight(session);
  return server.requests[1].body.messages
    .at(-1)
    .content.map(({ content }) => content.replace(/<\/?untrusted.*>\n?/g, '').trim());
}

describe('a call that would do something else than was meant does nothing', () => {
  test.each([
    [
      'a misnamed argument',
      { path: 'src/a.js', old_string: 'port', new: 'x' },
      /no argument "old_string".*it takes "path", "old", "new"/,
    ],
    ['an empty passage', { path: 'src/a.js', old: '', new: 'x' }, /"old" is empty/],
    ['broken JSON', '{"path": "src/a.js", "new": "x', /not valid JSON/],
  ])('an edit with %s', async (_, input, advice) => {
    const [edit, read] = await resultsOf(['edit', input], ['read', { path: 'src/a.js' }]);
    expect(edit).toMatch(advice);
    expect(read).toContain('const port = 8080;');
  });

  test('a search with a POSIX class, or with a bracket left open', async () => {
    const results = await resultsOf(['search', { pattern: '[[:digit:]]+' }], ['search', { pattern: 'call(' }]);
    expect(results).toEqual([expect.stringContaining('Write \\d'), expect.stringContaining('Put a backslash')]);
  });
});

test('search reads \\d as a digit, skips binary files, and takes a glob', async () => {
  const results = await resultsOf(
    ['search', { pattern: '\\d{4}', path: '.', glob: '*.{js,md,bin}' }],
    ['search', { pattern: '(?<!\\()port\\b', ignoreCase: true, glob: 'src/**' }],
  );
  expect(results).toEqual(['docs/b.md:1:Port 9090\nsrc/a.js:1:const port = 8080;', 'src/a.js:1:const port = 8080;']);
});

test('read shows as many lines as it is asked for, and says where to go on', async () => {
  const [result] = await resultsOf(['read', { path: 'src/a.js', line: 2, limit: 1 }]);
  expect(result).toBe('2\tconst d = 1;\nIt has 3 lines. Read on from line 3.');
});

const bytesOf = (path) => ['run', { command: `node -p "encodeURI(fs.readFileSync('${path}', 'utf8'))"` }];

test('an edit keeps a file’s byte-order mark and line endings, which the model cannot see', async () => {
  const results = await resultsOf(
    ['edit', { path: 'windows.txt', new: 'uno\ndos\n' }],
    bytesOf('windows.txt'),
    ['edit', { path: 'mixed.txt', old: 'one\ntwo', new: 'uno\ndos' }],
    bytesOf('mixed.txt'),
  );
  expect(results[1]).toContain('%EF%BB%BFuno%0D%0Ados%0D%0A');
  expect(results[3]).toContain('uno%0D%0Ados%0D%0Athree%0Afour%0A');
});

test('an edit replaces every match, or a long file, only when it says so', async () => {
  const results = await resultsOf(
    ['edit', { path: 'src/a.js', old: 'port', new: '$&', all: true }],
    ['read', { path: 'src/a.js' }],
    ['edit', { path: 'many.txt', new: 'line 30\n' }],
    ['edit', { path: 'many.txt', new: 'line 30\n', overwrite: true }],
  );
  expect(results[1]).toBe('1\tconst $& = 8080;\n2\tconst d = 1;\n3\tcall($&);');
  expect(results[2]).toMatch(/would discard 30 of its lines, so nothing was done.*set "overwrite"/);
  expect(results[3]).toBe('Replaced all of many.txt, which discarded 30 lines.');
});

test('a call that cannot be carried out in full is told what to do instead', async () => {
  const cases = [
    ['edit', { path: 'src/a.js', old: 'port', new: 'x' }, /2 times, first at lines 1, 3.*set "all"/],
    ['edit', { path: 'tabs.py', old: 'if a:\n    say("hi")', new: 'x' }, /at line 1 with other spaces/],
    ['edit', { path: 'src/a.js', old: 'const d = 1;\nrun();', new: 'x' }, /first line is at line 2/],
    ['edit', { path: 'src/a.js', old: '2\tconst d = 1;', new: 'x' }, /Leave out the line numbers/],
    ['edit', { path: 'src/a.js', old: '8080', new: '8080' }, /nothing would change/],
    ['edit', { path: 'src/a.js', new: 'x', all: true }, /"all" needs "old"/],
    ['edit', { path: 'latin.txt', old: 'c', new: 'x' }, /not UTF-8 text. Use run/],
    ['read', { path: 'picture.bin' }, /binary.*Use run/],
    ['read', { path: 'long.txt' }, /are cut, the first at line 2.*use run/],
    ['read', { path: 'empty.txt' }, /is empty/],
    ['read', { path: 'a.js' }, /no a.js. Find it with list/],
    ['list', { path: 'lib' }, /no lib. Find it with list/],
    ['search', { pattern: 'x', path: 'lib' }, /no lib. Find it with list/],
    ['search', { pattern: 'x', glob: '*.rs' }, /No file matches that glob/],
    ['run', { command: 'tail -f empty.txt', seconds: 1 }, /raise "seconds"/],
  ];
  const results = await resultsOf(...cases.map(([tool, input]) => [tool, input]));
  expect(results).toEqual(cases.map(([, , advice]) => expect.stringMatching(advice)));
});

test('list finds files by name and search shows the lines around a match, outside installed packages', async () => {
  const results = await resultsOf(
    ['list', { glob: '*.js' }],
    ['search', { pattern: 'call|6060', context: 1 }],
    ['search', { pattern: '6060', path: '.venv' }],
  );
  expect(results).toEqual([
    'src/a.js',
    'src/a.js-2-const d = 1;\nsrc/a.js:3:call(port);',
    '.venv/lib/c.js:1:port 6060',
  ]);
});

test('run waits neither for input nor for a process in the background', async () => {
  const [result] = await resultsOf(['run', { command: 'tail -f empty.txt & cat; echo over' }]);
  expect(result).toBe('[run 1] exited with status 0.\nover');
});

test('run is bash', async () => {
  const [result] = await resultsOf([
    'run',
    { command: 'words=(a \'b c\'); [[ -d src ]] && echo "$(declare -p words)"' },
  ]);
  expect(result).toContain('[1]="b c"');
});

test('a failure in the middle of a long log is shown, with the log’s end', async () => {
  const passing = 'seq -f "ok %g passes" 4000';
  const [result] = await resultsOf([
    'run',
    { command: `${passing}; echo 'not ok 7 rounds'; echo '  expected 3'; ${passing}; echo finished` },
  ]);
  expect(result).toContain('not ok 7 rounds\n  expected 3');
  expect(result).toContain('finished');
});

test('no tool’s schema has a bound that would break llama.cpp’s grammar', async () => {
  const server = await provider([callTool('finish', { report: 'Done.' })]);
  const session = openFolderWithSeats({ main: server.seat({ api: 'chat' }) });
  brief(session);
  await runNight(session);
  const bounds = [...server.requests[0].text.matchAll(/"maxLength":(\d+)/g)].map(([, bound]) => Number(bound));
  expect(bounds).toContain(100);
  expect(Math.max(...bounds)).toBeLessThan(2000);
});

test('autopilot gives its work the cap and the time limit that steward.yaml names', async () => {
  const server = await provider();
  const keys = { autopilot: { cap: '90k', timeout: '5m' } };
  const session = openFolderWithSeats({ main: server.seat() }, keys, { 'TODO.md': '- [ ] Write it up #steward\n' });
  await runNight(session);
  expect(session.attempts('commission-1')[0].order.terms).toMatchObject({ cap: 90_000, timeoutMs: 300_000 });
});
