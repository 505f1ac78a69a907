import Database from 'better-sqlite3';
import { decodeHTMLStrict } from 'entities';
import { expect, test } from 'vitest';
import { scriptFor } from '../../audio/script.js';
import { renderReport } from '../../reports/render/render.js';
import { listReports } from '../../store/reports.js';
import { folder, read } from '../support/files.js';
import { open, runNight } from '../support/session.js';

/** Each spoken sentence, with the text that plays it. A cue's start time is its index. */
function marked(report) {
  const cues = scriptFor(report.script).map(({ text }, start) => ({ text, start, end: start + 1 }));
  const { opening, sections } = renderReport(report, cues);
  const page = opening + sections.join('');
  const shown = cues.map(() => '');
  for (const [, at, text] of page.matchAll(/<span data-at="(\d+)">([^<]*)</g)) shown[at] += decodeHTMLStrict(text);
  return { page, pairs: cues.map(({ text }, index) => [text, shown[index]]) };
}

const document = (text) => ({ kind: 'work', markdown: `# Notes\n\n---\n\n${text}`, script: `# Notes\n\n${text}` });
const withoutSpans = (page) => decodeHTMLStrict(page.replace(/<\/?span[^>]*>/g, ''));

test.each([
  `It isn't "done" & it won’t be. Next.`,
  'One **bold** and *slanted* `a < b && c` word. **Two. Three** end here.',
  'See [the page](https://example.com/?a=1&b="2") first. Then go.',
  'Yes. Yes. No. Yes.\n\n- Yes.\n- No.',
  'A tag such as `</span><script>alert(1)</script>` is text. So is &amp;lt; and $& too.',
  '修复连接。然后测试。',
  '> A quoted line.\n\n## A heading. With a stop',
])('every sentence is marked with its own time: %s', (text) => {
  const { page, pairs } = marked(document(text));
  for (const [spoken, shown] of pairs) expect(shown).toBe(spoken);
  expect(page).not.toContain('<script');
  const plain = renderReport(document(text));
  expect(withoutSpans(page)).toBe(withoutSpans(plain.opening + plain.sections.join('')));
});

test('a table’s row is marked, though it is read with its columns’ titles', () => {
  const { pairs } = marked(document('| Name | Size |\n|---|---|\n| ant | small |\n| whale | large |'));
  expect(pairs.slice(1).map(([, shown]) => shown)).toEqual(['antsmall', 'whalelarge']);
});

test('in the demo’s stored reports, every spoken sentence is marked, except those that only the transcript has', () => {
  const db = new Database(':memory:').unsafeMode();
  db.exec(read(import.meta.dirname, '../store/formats/2.sql'));
  const pairs = db
    .prepare('SELECT kind, markdown, script FROM reports')
    .all()
    .flatMap((report) => marked(report).pairs);
  db.close();
  const unmarked = pairs.filter(([, shown]) => shown === '').map(([spoken]) => spoken);
  expect(pairs.length).toBeGreaterThan(70);
  expect(unmarked.filter((text) => !/^Card \d+\.$|: see the page\.$|^Nothing of it was merged/.test(text))).toEqual([]);
});

test('nights on one date have different titles', async () => {
  const session = open(folder());
  await runNight(session);
  session.clock.advance(60_000);
  for (let night = 0; night < 3; night += 1) await runNight(session);
  expect(listReports(session.store).map(({ title }) => title)).toEqual([
    'Night report, Wednesday 7 January 2026, from 12:01 (report-4)',
    'Night report, Wednesday 7 January 2026, from 12:01 (report-3)',
    'Night report, Wednesday 7 January 2026, from 12:01',
    'Night report, Wednesday 7 January 2026',
  ]);
});
