import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Redactor } from '../../core/secrets/redactor.js';
import { readReportFile } from '../../reports/publish/report-file.js';
import { textOf } from '../../reports/render/markdown.js';
import { folder } from '../support/files.js';

const parseReport = (text, name = 'notes.md') =>
  readReportFile(join(folder({ [name]: text }), name), name, 'UTC', new Redactor());

test.each([
  '---\ntitle: The audit\ndate: 2026-01-06\n---\n# The audit\n\nIt held.',
  '\uFEFF\r\n\r\n---\r\nTitle: "The audit"\r\nCreated: 6 Jan 2026\r\ntags: [a, b]\r\n---\r\nIt held.\r\n',
  '# The *audit* #\r\r**Date:** January 6th, 2026\r\rIt held.',
  '#\u00a0The\u00a0\u001b[1maudit\u001b[0m\nDate: 2026-01-06\n\nIt held.',
  'The audit\n=========\n- date: 2026/01/06\n\nIt held.',
])('%j has the same title and date', (text) => {
  expect(parseReport(text)).toMatchObject({
    title: 'The audit',
    date: { at: Date.parse('2026-01-06') },
    body: expect.stringMatching(/^[^#]*It held\.$/),
  });
});

test('a date in the title is used, a date in the file name or the body is not, and an ambiguous date is reported', () => {
  expect(parseReport('# Audit, 2026-01-06\n\nIt held.').date).toEqual({ at: Date.parse('2026-01-06') });
  expect(parseReport('It broke on 2025-01-01.', '2025-02-02.md')).toMatchObject({ title: '2025-02-02', date: null });
  expect(parseReport('Date: 03/04/2026\n\nIt held.').date.fault).toContain('day-first or month-first');
});

test('invalid front matter is ignored', () => {
  for (const frontMatter of ['title: [', 'a: &x [1]\ntitle: *x'])
    expect(parseReport(`---\n${frontMatter}\n---\nIt held.`)).toMatchObject({ title: 'notes', body: 'It held.' });
});

test('a title may be a subheading or come after other text, and a date in a front matter title is used', () => {
  expect(
    ['## Audit\nText', 'Draft\n\n# Audit\nText', '```\n# Code\n```'].map((text) => parseReport(text).title),
  ).toEqual(['Audit', 'Audit', 'notes']);
  expect(parseReport('---\ntitle: Audit 2026-01-06\n---\nIt held.').date).toEqual({ at: Date.parse('2026-01-06') });
});

test('plain text loses no underscore or asterisk', () => {
  expect(textOf(parseReport('See __init__.py and a*b*c', 'notes.txt').body)).toBe('See __init__.py and a*b*c');
});
