import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from '../../core/secrets/redactor.js';
import { readMarkdown } from '../../registry/sources/markdown.js';
import { prepareRow } from '../../registry/sources/row.js';

const context = { file: 'TODO.md', zone: 'UTC', now: Date.parse('2026-06-01') };
const rowsOf = (text) => readMarkdown(text, context).rows;

test('each checkbox mark maps to a state', () => {
  const rows = rowsOf([...' /?~>xX-'].map((mark) => `- [${mark}] Task`).join('\n'));
  expect(rows.map(({ state }) => state).join()).toBe('open,open,open,parked,parked,done,done,dropped');
  expect(rows.map(({ started }) => started).indexOf(true)).toBe(1);
});

test.each([
  '* [ ] Task',
  '+ [ ] Task',
  '1. [ ] Task',
  '2) [ ] Task',
  '> - [ ] Task',
  '\t-[ ] Task  ',
  '- [] Task\r\n',
  '# List\r\r- [ ] **Task**',
])('%j is an open task', (text) => {
  expect(rowsOf(text)).toMatchObject([{ title: 'Task', state: 'open' }]);
});

test('links are not checkboxes, and checkboxes in code or comments are skipped and counted', () => {
  const text =
    '- [x](https://example.com)\n````\n```\n- [ ] Example\n````\n<!--\n- [ ] Hidden\n-->\n- [ ] Real\n- [ ]\n';
  expect(readMarkdown(text, context)).toMatchObject({ rows: [{ title: 'Real', line: 9 }], skipped: 3 });
});

test.each([
  ['- [ ][ABC-12] Renew', { title: '[ABC-12] Renew', ref: 'ABC-12' }],
  ['- [x](urgent) Renew', { title: '(urgent) Renew', state: 'done' }],
  ['- [✔️] Renew', { state: 'done' }],
  ['- [✅] Renew', { state: 'done' }],
  ['\x1b[31m- [ ] Renew\x1b[0m', { title: 'Renew' }],
  ['- [ ] 🔁 Retry the upload', { title: '🔁 Retry the upload' }],
  ['- [ ] Launch ⛔ Blocked by legal', { title: 'Launch ⛔ Blocked by legal' }],
  ['- [ ] 🏁 Launch the site', { title: '🏁 Launch the site' }],
  ['- [ ] Launch ⛔ a1,b2 🏁 delete', { title: 'Launch' }],
  ['- [ ] Call 📅 2026-01-05T10:00', { title: 'Call', dueAt: Date.parse('2026-01-05T10:00Z') }],
  ['- [1] Knuth\n%%\n- [ ] Hidden\n%%\n%% A remark %%\n- [ ] Real', { title: 'Real' }],
])('%j is read as people mean it', (text, row) => {
  expect(rowsOf(text)).toMatchObject([row]);
});

test('a code block that is never closed is refused, since it would hide work', () => {
  expect(() => rowsOf('- [ ] One\n```\n- [ ] Two')).toThrow('TODO.md:2: this code block is never closed');
});

test.each([
  '- [ ] Renew #ops ⏫ ➕ 2026-01-02 📅 2026-02-23 🆔 r1 🔁 every year',
  '- [ ] Renew #ops [priority:: High] [created:: 2 Jan 2026] [due:: 23.02.2026] [id:: r1]',
])('reads the fields of %s', (line) => {
  const dates = { createdAt: Date.parse('2026-01-02'), dueAt: Date.parse('2026-02-23') };
  expect(rowsOf(line)).toMatchObject([{ title: 'Renew #ops', labels: ['ops'], priority: 1, ref: 'r1', ...dates }]);
});

test('a date in the text is the creation date, unless it is a deadline', () => {
  expect(rowsOf('- [ ] Follow up the call of 2026-03-04\n- [ ] File by 2026-03-04')).toMatchObject([
    { createdAt: Date.parse('2026-03-04'), dueAt: null },
    { createdAt: null, dueAt: Date.parse('2026-03-04') },
  ]);
});

test('an ambiguous due date is refused with its line number', () => {
  expect(() => rowsOf('\n- [ ] Pay 📅 01/02/2026')).toThrow('TODO.md:2: the due date "01/02/2026" could be day-first');
});

test('indented lines are the body, and indented checkboxes are parts', () => {
  const [parent] = rowsOf('- [ ] Move\n  to the new flat\n  - [x] Pack\n  - [ ] Drive\n- [ ] Rest');
  expect(parent).toMatchObject({ body: 'to the new flat', parts: 2, partsClosed: 1, endLine: 4 });
});

test('a long title is cut, and marked', () => {
  const [row] = rowsOf(`- [ ] ${'x'.repeat(50_000)}`);
  expect(prepareRow(row, new Redactor()).title).toBe(`${'x'.repeat(999)}…`);
});

test('any text gives either rows with titles or an error with a line number', () => {
  const piece = fc.oneof(
    fc.constantFrom('- [ ] ', '- [x]', '\n', '  ', '```', '<!--', '📅 ', '2026-13-01', '[id::', ']'),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      try {
        for (const { title } of rowsOf(pieces.join(''))) expect(title).toMatch(/^[^\n]+$/);
      } catch (error) {
        expect(error.message).toMatch(/^TODO\.md:\d+: /);
      }
    }),
  );
});
