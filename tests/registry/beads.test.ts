import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBeads } from '../../registry/sources/beads.js';
import { beads } from '../support/files.js';

const read = (text) => readBeads(text, { file: 'issues.jsonl', zone: 'UTC', now: 0 });

test('each status maps to a state, in any letter case', () => {
  const statuses = ['open', 'in_progress', 'blocked', 'deferred', 'pinned', 'Closed'];
  const { rows } = read(beads(statuses.map((status) => ({ status }))));
  expect(rows.map(({ state }) => state)).toEqual(['open', 'open', 'open', 'parked', 'parked', 'done']);
});

test('rows that are not work are skipped and counted', () => {
  const others = [
    { status: 'tombstone' },
    { ephemeral: 1 },
    { is_template: true },
    { _type: 'memory', title: null },
    { issue_type: 'agent' },
  ];
  expect(read(`\r\n${beads([{}, ...others])}\n\n`)).toMatchObject({ rows: [{ ref: 'b-1' }], skipped: 5 });
});

test('an update or a comment counts as activity, and creation does not', () => {
  const comments = [{ text: 'On it', created_at: '2026-01-02T00:00:00-08:00' }];
  const { rows } = read(
    beads([{ updated_at: '2026-01-01T00:00:00Z' }, { updated_at: '2026-01-03T00:00:00Z' }, { comments }]),
  );
  expect(rows.map(({ moves }) => moves.map(({ at }) => at))).toEqual([
    [],
    [Date.parse('2026-01-03')],
    [Date.parse('2026-01-02T08:00Z')],
  ]);
});

test('the newer of two versions of an issue is used, comparing times and not strings', () => {
  const versions = [
    { id: 'x-1', title: 'Newer', updated_at: '2026-01-02T20:00:00-08:00' },
    { id: 'x-1', title: 'Older', updated_at: '2026-01-03T01:00:00Z' },
  ];
  expect(read(beads(versions)).rows).toMatchObject([{ title: 'Newer' }]);
});

test('children count as parts of their parent, in any order in the file', () => {
  const child = (status, parent) => ({ status, dependencies: [{ depends_on_id: parent, type: 'parent-child' }] });
  expect(read(beads([child('closed', 'b-2'), {}, child('open', 'elsewhere')])).rows[1]).toMatchObject({
    parts: 1,
    partsClosed: 1,
  });
});

test.each([
  ['{"id": "b-2", "tit', 'the line is not a whole JSON object'],
  ['<<<<<<< HEAD', 'this is a merge conflict marker'],
  ['[]', 'the line must be one JSON object'],
  ['{"id": "b-2"}', 'title is missing'],
  ['{"id": "b-2", "title": "T", "updated_at": "last week"}', 'updated_at "last week" is not a date'],
])('refuses %s with its line and cause', (line, cause) => {
  expect(() => read(beads([{}]) + line)).toThrow(`issues.jsonl:2: ${cause}`);
});

test('any value in any field gives either a row or an error with a line number', () => {
  const field = fc.constantFrom('id', 'title', 'status', 'priority', 'labels', 'comments', 'dependencies', 'due_at');
  fc.assert(
    fc.property(fc.dictionary(field, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }), (row) => {
      try {
        expect(read(beads([row])).rows).toHaveLength(1);
      } catch (error) {
        expect(error.message).toMatch(/^issues\.jsonl:1: /);
      }
    }),
  );
});
