/** Rust keeps unit tests in the file that they test. */

/**
 * Matches comments, strings and characters (whose braces must be ignored), test attributes, and the marks that end an
 * item.
 */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\bb?r(#*)"[\s\S]*?(?:"\1|$(?![\s\S]))|"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\\n]|\\.)'|#\[(?:test|cfg\(test\))\]|#\[cfg\(all\(test\b|[{};]/g;

/** Splits a file into the top-level items that are compiled only for tests, and the rest. */
export function splitRustFile(text: string): { code: string; tests: string } {
  const code: string[] = [];
  const tests: string[] = [];
  let depth = 0;
  let copiedUpTo = 0;
  let itemStart = 0;
  let isTest = false;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '{') depth += 1;
    if (token === '}') depth -= 1;
    if (depth !== 0) continue;
    if (token.startsWith('#')) isTest = true;
    if (token !== '}' && token !== ';') continue;
    const end = index + (text.startsWith('};', index) ? 2 : 1);
    if (isTest) {
      code.push(text.slice(copiedUpTo, itemStart));
      tests.push(text.slice(itemStart, end).trim());
      copiedUpTo = end;
    }
    itemStart = end;
    isTest = false;
  }
  return { code: [...code, text.slice(copiedUpTo)].join('').trimEnd(), tests: tests.join('\n\n') };
}
