import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { inertBlock, inertSpan, inertText, inertTitle } from '../../core/text/forge-text.js';

const shown = (text) => text.replaceAll('\u200b', '|');

test.each([
  ['@ana, (@org/team) and _@bo_', '@|ana, (@|org/team) and _@|bo_'],
  ['Fixes #1, closes: o/r#2, gh-3, !4', 'Fixes #|1, closes: o/r#|2, gh-|3, !|4'],
  ['FIXES\nhttps://forge.test/o/r/issues/5', 'FIXES\nhttps://forge.test/o/r/issues/|5'],
  ['&#64;ana &#x40;ana &commat;ana &num;1', '&#|64;ana &|#x40;ana &|commat;ana &|num;1'],
  ['[skip ci] [CI SKIP] [no ci] skip-checks: true', '[|skip ci] [|CI SKIP] [|no ci] skip|-checks: true'],
  ['Co-authored-by: Ana', 'Co-authored|-by: Ana'],
  ['@\u001b[0mana #\u00071', '@|ana #|1'],
])('%j is broken where a forge would act on it', (text, broken) => {
  expect(shown(inertText(text))).toBe(broken);
  expect(inertText(inertText(text))).toBe(inertText(text));
});

test('ordinary text is left as it is', () => {
  const text = 'Mail ana@example.com about zod@4.1\n\n# Why\n\na && b != c, #fff, list[0], https://forge.test/o/r';
  expect(inertText(text)).toBe(text);
});

test('a title is one short line, and no draft', () => {
  const titles = ['WIP: a', '[wip] a', 'Draft: a', 'Wipe\nit', 'Draft a note'];
  expect(titles.map(inertTitle).map(shown)).toEqual(['W|IP: a', '[w|ip] a', 'D|raft: a', 'Wipe it', 'Draft a note']);
  expect(inertTitle('@a '.repeat(200)).length).toBeLessThanOrEqual(200);
});

test('no text gets out of its block or span', () => {
  const pieces = ['`', '```', '~~~', '\n', '\r', ' ', '\\', '\u0000', '<img src=x>', '![a](b)', '</details>', 'a'];
  const texts = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      expect(marked.lexer(`${inertBlock(text)}\nAfter`).map(({ type }) => type)).toEqual(['code', 'paragraph']);
      const [paragraph] = marked.lexer(`Before ${inertSpan(text)} after`);
      expect(paragraph.tokens.map(({ type }) => type)).toEqual(['text', 'codespan', 'text']);
    }),
  );
});
