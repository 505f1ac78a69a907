/** Valid inputs for each reader, which the fuzzer then spoils. Each should use as much of its format as it can. */

const lines = (...all) => `${all.join('\n')}\n`;
const jsonLines = (...records) => lines(...records.map((record) => JSON.stringify(record)));
const AT = '2026-01-05T10:00:00Z';

export const TAP = [
  lines(
    'TAP version 13',
    '# Subtest: sums',
    '    ok 1 - adds',
    '    not ok 2 - carries',
    '      ---',
    '      error: "1 is not 2"',
    '      expected: [2]',
    '      actual: {a: 1}',
    '      ...',
    '    1..2',
    'not ok 1 - sums # time=3ms',
    'ok 2 - later # SKIP no time',
    '1..2',
  ),
  lines('TAP version 13', '# sums', 'ok 1 equal', 'not ok 2 equal', '', '1..2', '# tests 2', '# pass  1'),
];

export const JUNIT = lines(
  '<?xml version="1.0"?>',
  '<testsuites><testsuite name="sums">',
  '<testcase classname="a.B" name="adds &amp; carries"/>',
  '<testcase name="fails"><failure message="1 is not 2"><![CDATA[at x.py:3]]></failure></testcase>',
  '<testcase name="file"><error message="collection failure">x\nE   No module</error></testcase>',
  '<!-- later --><testsuite name="inner"><testcase name="later"><skipped/></testcase></testsuite>',
  '</testsuite></testsuites>',
);

const failure = { ancestorTitles: ['sums'], title: 'adds', status: 'failed', failureMessages: ['No\n    at a.js:1'] };
export const JEST = JSON.stringify({
  testResults: [{ name: '/p/a.js', status: 'failed', assertionResults: [failure] }],
});

const goEvent = (Action, more) => ({ Time: AT, Action, Package: 'sums', ...more });
export const GO = jsonLines(
  goEvent('start'),
  goEvent('run', { Test: 'TestA' }),
  goEvent('output', { Test: 'TestA/1', Output: '    a_test.go:9: no\n' }),
  goEvent('fail', { Test: 'TestA/1' }),
  goEvent('fail', { Test: 'TestA' }),
  goEvent('fail'),
);

export const CARGO = lines(
  '     Running unittests src/lib.rs (target/debug/deps/sums-0a1b)',
  '',
  'running 3 tests',
  'test adds - should panic ... ok',
  'test src/lib.rs - later (line 3) ... ignored',
  'test carries ... FAILED',
  '',
  'failures:',
  '',
  '---- carries stdout ----',
  'panicked at src/lib.rs:9',
  '',
  'failures:',
  '    carries',
  '',
  'test result: FAILED. 1 passed; 1 failed; 1 ignored',
);

export const UNITTEST = lines(
  'test_a (sums.T.test_a)',
  'Adds. ... ok',
  "test_b (sums.T.test_b) ... skipped 'later'",
  'test_c (sums.T.test_c) ... FAIL',
  '',
  '='.repeat(70),
  'FAIL: test_c (sums.T.test_c)',
  '-'.repeat(70),
  '  File "sums.py", line 9',
  '    assert 1 == 2',
  'AssertionError',
  '',
  'Ran 3 tests in 0.1s',
  '',
  'FAILED (failures=1, skipped=1)',
);

export const CRONTABS = [
  lines(
    'SHELL=/bin/bash',
    'PATH = "/bin:$HOME/bin"',
    'CRON_TZ=Europe/Paris',
    '# Backups',
    "*/5 1-3,7 * jan-mar mon cd ~/a && nice -n 5 ./save.sh 'x' $(date +\\%F) > /dev/null 2>&1",
    '@daily A=1 flock /tmp/l mail me%Hello%there',
    '@reboot start',
  ),
  lines('MAILTO=""', '17 * * * * root cd / && run-parts --report /etc/cron.hourly', '@weekly www-data tidy # old'),
];

export const SCHEDULES = ['*/5 1-3,7 1,L jan-mar/2 mon-fri', '0 30 2 ? * 5L,1#2', '@daily', 'cron(0 2 * * ? *)'];

export const MARKDOWN = lines(
  '---',
  'tags: [work]',
  '---',
  '# Plan',
  '- [ ] ABC-1: Pay **rent** #home (due 2026-02-01) [lease](a.md) `code` ⏫ 🆔 a1',
  '  A note',
  '  ```',
  '  - [ ] no task',
  '  ```',
  '  1. [x] Find the key ✅ 2026-01-02 [priority:: high] ⛔ a1, b2',
  '<!-- - [ ] hidden -->',
  '> * [ ] Water 🔁 every 2 weeks on Monday 📅 2026-01-03 ^block',
  '- [ ] Read 🔁 every month on the 30th when done ⏳ 2026-01-03',
  '- [-] ~~Dropped~~ by 3 March 2026 %%aside%%',
);

export const KANBAN = lines(
  '---',
  'kanban-plugin: board',
  '---',
  '## To do (3)',
  '- [ ] Pay @{2026-02-01} @@{10:30}<br>rent #home',
  '\t- [ ] Part @[[2026-02-02]]',
  '## Done',
  '**Complete**',
  '- [x] Old',
  '***',
  '## Archive',
  '- [x] Older',
  '%% kanban:settings',
  '```',
  '{"date-format":"YYYY-MM-DD","date-trigger":"@"}',
  '```',
  '%%',
);

export const KIRO = lines('# Plan', '- [ ] 1. Build', '  - _Requirements: 1.1_', '- [-] 1.1 Begin', '- [ ]* 2. Test');

export const LOGSEQ = lines(
  'title:: Plan',
  '- TODO [#A] Pay [[rent]] #home ((64a1))',
  '  SCHEDULED: <2026-02-01 Sun 10:00 .+1w>',
  '  id:: 64a1',
  '  :LOGBOOK:',
  '  CLOCK: [2026-01-02 Fri 10:00:00]--[2026-01-02 Fri 11:00:00] =>  01:00:00',
  '  :END:',
  '\t- DOING Part',
  '\t  DEADLINE: <2026-02-03 Tue>',
  '- ## DONE Old',
  '  #+BEGIN_QUOTE',
  '  #+END_QUOTE',
);

export const TODO_TXT = lines(
  '(A) 2026-01-01 Pay rent +home @desk due:2026-02-01 t:2026-01-20 rec:+1m id:1',
  'x 2026-01-03 2026-01-01 Find the key pri:B p:1 https://example.com/a',
  'Water rec:3b dep:1 h:0',
);

const subtask = { id: 1, title: 'Part', status: 'done', dependencies: ['1.1'] };
const task = { id: 1, title: 'Pay', details: ['a'], status: 'pending', updatedAt: AT, subtasks: [subtask] };
export const TASK_MASTER = JSON.stringify({ master: { tasks: [task] } }, null, 1);

export const BEADS = jsonLines(
  { id: 'b-1', title: 'Pay', status: 'open', priority: 1, created_at: AT, defer_until: AT, labels: ['home'] },
  { id: 'b-2', title: 'Part', description: 'Why', dependencies: [{ depends_on_id: 'b-1', type: 'parent-child' }] },
  { id: 'b-3', title: 'Old', status: 'closed', closed_at: AT, comments: [{ text: 'Done', created_at: AT }] },
);

export const BACKLOG = lines(
  '---',
  'id: task-1',
  'title: "Pay rent"',
  'status: To Do',
  "created_date: '2026-01-02 10:00'",
  'labels: [home]',
  'dependencies:',
  '  - task-2',
  '---',
  '## Description',
  '<!-- SECTION:DESCRIPTION:BEGIN -->',
  '- [ ] #1 Paid',
  '## Comments',
  '<!-- COMMENTS:BEGIN -->',
  'author: me',
  '---',
  'Soon',
  '---',
  '<!-- COMMENTS:END -->',
);

const comments = [{ body: 'Soon', createdAt: AT, author: { login: 'me' } }];
export const GITHUB = JSON.stringify([
  { number: 1, title: 'Pay', body: 'Blocked by #2\n- [ ] #2', state: 'OPEN', createdAt: AT, labels: ['p1'], comments },
  { number: 2, title: 'Part', state: 'closed', closed_at: AT, parent: { number: 1, url: 'https://h/a/b/issues/1' } },
]);

export const TABLES = [
  lines(
    'Issue key,Summary,Status,Created,Due date,Labels,Blocked by,Parent,Comment,Priority,Owner',
    'A-1,"Pay, ""rent""",To Do,05/Jan/26 10:00 AM,2026-02-01,"a, b",A-2,,"05/Jan/26 10:00 AM;me;Soon\nor not",P1,me',
    'A-2,Part,Done,06/Jan/26 10:00 AM,,,,A-1,,High,A-1',
  ),
  lines(
    'sep=;',
    'Plan',
    'Aufgabe;Erledigt;Dates;Parent item',
    'Pay;nein;13.02.2026 → 14.02.2026;Old (a.md)',
    'Old;ja;;',
  ),
  lines(
    'TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE',
    'task,Pay @home,,1,1,,,3 Feb at 10:00,en,UTC',
    'note,Soon,,,,,,,,',
    'task,Part,,4,2,,,every day,en,UTC',
  ),
];

const usage = { input_tokens: 10, output_tokens: 5 };
const turn = (type, ...content) => ({ type, timestamp: AT, message: { id: 'm1', model: 'big-5', content, usage } });
export const CLAUDE = jsonLines(
  turn(
    'assistant',
    { type: 'text', text: 'Hi' },
    { type: 'tool_use', id: 't1', name: 'Bash', input: { command: 'ls' } },
  ),
  turn('user', { type: 'tool_result', tool_use_id: 't1', is_error: true, content: 'Exit code 1\nNo' }),
  { type: 'rate_limit_event', rate_limit_info: { rateLimitType: 'seven_day', utilization: 0.5, resetsAt: 1767607200 } },
  { type: 'result', subtype: 'success', result: 'Done', usage },
);

const window = { used_percent: 5, window_minutes: 300, resets_at: 1767607200 };
export const CODEX = jsonLines(
  { type: 'session_meta', timestamp: AT, payload: { forked_from_id: 's0' } },
  { type: 'item.completed', item: { id: 'i1', type: 'command_execution', command: 'ls', exit_code: 0 } },
  { type: 'item.completed', item: { id: 'i2', type: 'file_change', status: 'completed', changes: [{ path: 'a' }] } },
  { type: 'response_item', timestamp: AT, payload: { type: 'function_call', call_id: 'c1' } },
  { type: 'event_msg', payload: { info: { total_token_usage: usage }, rate_limits: { primary: window } } },
  { type: 'turn.failed', usage, error: { message: 'status: 429' } },
);

export const REPLY_STREAM = [
  { type: 'message_start', message: { model: 'big-5', usage } },
  { type: 'content_block_start', content_block: { to: { model: 'small-5' } } },
  { type: 'message_delta', usage },
]
  .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  .join('');

export const ENV_FILE = lines('export A="b\\nc" # d', "# OLD='e'", 'F: `g`', 'H = i#j;');

export const SOURCE_FILE = lines('let a = 1;\r', 'url = "https://me:word@example.com"', 'Authorization: Bearer abc');
