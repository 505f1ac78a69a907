import fc from 'fast-check';
import { marked } from 'marked';
import sanitizeHtml from 'sanitize-html';
import { expect, test } from 'vitest';
import { oneLine } from '../../core/text/text.js';
import { reportPath } from '../../reports/render/files.js';
import { plain } from '../../reports/render/markdown.js';
import { reportPage } from '../../reports/render/page.js';
import { beads, folder, read, repository } from '../support/files.js';
import { commission, open, runNight } from '../support/session.js';

test('the report separates a demonstrated fix from no regression, and shows why work failed', async () => {
  const session = open(repository({ answer: '41\n' }));
  commission(session, 'echo 42 > answer', { title: 'Fix', checks: ['grep -q 42 answer', 'test -f answer'] });
  commission(session, 'echo >> answer', { title: 'Tidy', checks: ['test -f answer'] });
  commission(session, 'rm answer', { title: 'Break', checks: ['ls answer'] });
  const { markdown, headline } = (await runNight(session)).report;
  expect(headline).toBe('Two of three commissions passed the gate, and two changes are ready for you to merge.');
  expect(markdown).toContain('“grep -q 42 answer” was red without the change, and is green with it.');
  expect(markdown).toMatch(/### Tidy\s+Nothing broke, and nothing shows that it does what was asked/);
  expect(markdown).toMatch(/## What broke\s+### Break[\s\S]+passed before, and fails now[\s\S]+No such file/);
});

test('work appears in only one night report', async () => {
  const session = open();
  commission(session, 'echo Notes', { title: 'Draft the notes', kind: 'document' });
  expect((await runNight(session)).report.markdown).toContain('Draft the notes');
  expect((await runNight(session)).report.markdown).not.toContain('Draft the notes');
});

test('the report still arrives when a source is broken, and says so first', async () => {
  const { report, problems } = await runNight(
    open(folder({ 'beads.jsonl': '{', 'TODO.md': '- [ ] Fresh ➕ 2026-01-07' })),
  );
  expect(report.headline).toBe('Steward could not read beads.jsonl, so what follows may be out of date.');
  expect(problems).toEqual([expect.stringMatching(/^beads\.jsonl:1: /)]);
});

test('a title is escaped on the page', async () => {
  const title = '<script>alert(1)</script> [x](javascript:alert(1)) **bold** | `code`';
  const session = open(folder({ 'beads.jsonl': beads([{ title, id: '`<img>' }]) }));
  await runNight(session);
  const page = read(reportPath(session.workspace, 'report-1', 'html'));
  expect(page).toContain('&lt;script&gt;alert(1)&lt;/script&gt; [x](javascript:alert(1)) **bold** | `code`');
  expect(page).not.toMatch(/<script|<img|href="javascript/);
});

test.each(['night', 'work'])('the page of a %s report runs and loads nothing, whatever its Markdown holds', (kind) => {
  const markdown =
    '# A\n\n---\n\n<script>x</script><p onclick="x">b</p>\n\n[c](javascript:x) ![d](http://e/f.png) Vec<String>';
  const page = reportPage({ title: 'A', kind, markdown, seconds: null }, {}, '');
  expect(page).not.toMatch(/<script|<img|<p onclick|href="javascript:/);
  expect(page).toContain('&lt;script&gt;x&lt;/script&gt;');
  expect(page).toContain('[picture: d] Vec&lt;String&gt;');
});

test('any text is unchanged after it is escaped and rendered as Markdown', () => {
  const text = fc.string({ unit: fc.constantFrom(...'\\`*_[]()<>|~&#+-=!.;1a \n'), minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(text, (written) => {
      const escaped = oneLine(written).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
      expect(sanitizeHtml(marked.parse(plain(written)))).toBe(escaped && `<p>${escaped}</p>\n`);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['nested thousands deep', `${'- '.repeat(40_000)}a`, '<pre>'],
  ['of one huge paragraph', `*Begin* ${'a_'.repeat(40_000)} *end*`, '<em>end</em>'],
])('a deliverable %s is still shown', async (_, text, shown) => {
  const session = open(folder({ text }));
  commission(session, 'cat text', { kind: 'document' });
  expect((await runNight(session)).problems).toEqual([]);
  expect(read(reportPath(session.workspace, 'report-1', 'html'))).toContain(shown);
});
