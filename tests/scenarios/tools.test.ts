import { describe, expect, test } from 'vitest';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, runNight } from '../support/session.js';

const FILES = {
  'src/a.js': 'const port = 8080;\nconst d = 1;\ncall(port);\n',
  'docs/b.md': 'Port 9090\n',
  'picture.bin': 'port\0 7070',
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
      /no argument "old_string".*it takes "path", "old" and "new"/,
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
