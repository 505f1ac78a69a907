/** Rust keeps unit tests in the file that they test. */

/** Comments, strings and characters, whose braces mean nothing, and then the marks that end an item. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\bb?r(#*)"[\s\S]*?(?:"\1|$(?![\s\S]))|"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\\n]|\\.)'|#\[(?:test|cfg\(test\))\]|#\[cfg\(all\(test\b|[{};]/g;

/** A file's top-level items that are compiled only for tests, and the rest of it. */
export function splitRustFile(text: string): { code: string; tests: string } {
  const code: string[] = [];
  const tests: string[] = [];
  let depth = 0;
  let copied = 0;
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
      code.push(text.slice(copied, itemStart));
      tests.push(text.slice(itemStart, end).trim());
      copied = end;
    }
    itemStart = end;
    isTest = false;
  }
  return { code: [...code, text.slice(copied)].join('').trimEnd(), tests: tests.join('\n\n') };
}
