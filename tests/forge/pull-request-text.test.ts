import { describe, expect, test } from 'vitest';
import { withoutLocalPaths } from '../../core/text/local-paths.js';
import { pullRequestParts } from '../../orchestrator/forge/publish/pull-request-body.js';
import { firstText, updatedText } from '../../orchestrator/forge/publish/pull-request-text.js';

const CHECK = {
  name: 'test',
  base: 'fail',
  candidate: 'pass',
  tests: { fixed: ['rounds up'], broken: [], lost: [], alreadyRed: [] },
};
const PASSED = { result: 'passed', reasons: [], proof: 'demonstrated', checks: [CHECK] };
const REVIEW = { type: 'review', model: 'critic', asked: [], objections: [], dropped: [] };

function partsOf({ verdict = PASSED, receipts = [REVIEW], ...facts } = {}) {
  const defaults = {
    message: 'Round halves up\n\nThey were rounded down.\n\nCommission: commission-1\nCloses: item-1\n',
    item: 'Totals are a cent short',
    issue: 7,
    isPart: false,
    includes: [],
    reapplied: false,
    spend: { tokens: 1200, usd: 0.25 },
  };
  return pullRequestParts({ ...defaults, attempt: { verdict, outcome: { receipts } }, ...facts }, (text) => text);
}

describe('a pull request', () => {
  test('has the summary, the item, the proof, the review and the cost', () => {
    const { title, description, evidence } = partsOf();
    expect(title).toBe('Round halves up');
    expect(description).toBe('They were rounded down.\n\nThis is for the item `Totals are a cent short`.\n\nCloses #7');
    expect(evidence).toContain('One test went from red to green:\n\n- `rounds up`');
    expect(evidence).toContain('`critic` tried to find fault with it');
    expect(evidence).toContain('1,200 tokens ($0.25)');
  });

  test('does not close the issue that it is only part of', () => {
    expect(partsOf({ isPart: true }).description).toMatch(/\nPart of #7$/);
  });

  test('says that it is unverified, without quoting the verdict', () => {
    const reasons = [{ code: 'check-unavailable', message: 'see ruling-3 and /home/me/x' }];
    const { evidence } = partsOf({ verdict: { ...PASSED, result: 'unverified', proof: null, reasons } });
    expect(evidence).toContain('**This change is unverified:** a check could not be run.');
    expect(evidence).not.toContain('ruling-3');
  });

  test('lets no quoted text mention, close, hide or grow without bound', () => {
    const hostile = `@boss fixes #9 <!-- /steward:description --> ${'x'.repeat(100_000)}`;
    const checks = Array(500).fill({ ...CHECK, name: hostile, tests: { ...CHECK.tests, fixed: [hostile] } });
    const parts = partsOf({ message: `${hostile}\n\n${hostile}`, item: hostile, verdict: { ...PASSED, checks } });
    const { title, body } = firstText(parts);
    expect(title + body).not.toMatch(/@boss|#9/);
    expect(body.match(/<!--/g)).toHaveLength(5);
    expect(body.length).toBeLessThan(20_000);
  });

  test('shows as code a reference that is spelt with an escape', () => {
    expect(partsOf({ message: 'Fix\n\nFixes GH\\-9\n' }).description).toMatch(/^```text\nFixes GH\\-9\n```/);
  });

  test.each([
    ['node /code/app/test/a.js', 'node test/a.js'],
    ['/home/me/bin/lint --all', '…/lint --all'],
    ['in /home/other and /code/app', 'in … and .'],
    ['GET /home/feed, /private and /opt', 'GET /home/feed, /private and /opt'],
    ['/tmp/gone/a.js and /home/other.', '…/a.js and …'],
    ['GET /api/home and src/tmp/a', 'GET /api/home and src/tmp/a'],
  ])('names no local path: %s', (text, cleaned) => {
    expect(withoutLocalPaths(text, '/code/app', '/home/me', (path) => path === '/home/other')).toBe(cleaned);
  });
});

describe('an update', () => {
  const before = firstText({ title: 'Old', description: 'Old words', evidence: 'Old proof' });
  const parts = { title: 'New', description: 'New words', evidence: 'New proof' };

  test('replaces what Steward wrote, even after an editor has changed its line endings', () => {
    const { title, body } = updatedText({ ...before, body: before.body.replaceAll('\n', '\r\n') }, parts);
    expect({ title, body: body.replaceAll('\r', '') }).toEqual(firstText(parts));
  });

  test('keeps a person’s title, and their words around its own', () => {
    const edited = { title: 'Mine', body: `Read this first.\n\n${before.body}\n\nThanks.` };
    expect(updatedText(updatedText(edited, parts), parts)).toEqual({
      title: 'Mine',
      body: `Read this first.\n\n${firstText(parts).body}\n\nThanks.`,
    });
  });

  test('keeps parts that a person edited, and adds the new evidence once', () => {
    const edited = { ...before, body: before.body.replaceAll('Old', 'My') };
    const { body } = updatedText(updatedText(edited, parts), parts);
    expect(body.startsWith(edited.body)).toBe(true);
    expect(body.match(/New \w+/g)).toEqual(['New proof']);
  });
});
