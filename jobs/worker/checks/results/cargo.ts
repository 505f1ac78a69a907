import type { TestCase } from '../../../../core/records/test-results.js';

const PROGRAM = /^ +(?:Running (?:unittests )?(\S+) \(.*?(?<![\w-])([\w-]+)-[0-9a-f]+\)|Doc-tests (\S+))$/gm;

export function isCargoOutput(output: string): boolean {
  return /^running \d+ tests?\n(test .+ \.\.\. |\n*test result: )/m.test(output);
}

/** Reads the text of `cargo test`, which has no other format on a stable toolchain. */
export function readCargo(output: string): TestCase[] {
  const [before = '', ...sections] = output.split(/^(?=running \d+ tests?$)/m);
  return sections.flatMap((section, index) => {
    const [, file, crate, docTestCrate] = [...(sections[index - 1] ?? before).matchAll(PROGRAM)].at(-1) ?? [];
    return readSection(section, [crate ?? docTestCrate, file]);
  });
}

function readSection(section: string, program: (string | undefined)[]): TestCase[] {
  const [, failureList = ''] = /^failures:\n((?: {4}.+\n)+)\ntest result: /m.exec(section) ?? [];
  const failed = new Set(failureList.split('\n').map((line) => line.trim()));
  const messages = new Map(
    section.split(/^(?=---- .+ stdout ----$|failures:$)/m).map((block) => {
      const [heading = '', ...lines] = block.split('\n');
      return [heading, lines.filter((line) => !line.startsWith('note: run with')).join('\n')];
    }),
  );
  const resultOf = (name: string, isIgnored: boolean): TestCase['result'] => {
    if (failed.has(name)) return 'fail';
    return isIgnored ? 'skip' : 'pass';
  };
  const testLines = section.matchAll(/^test (.+?)(?: - (?:should panic|compile|compile fail))? \.\.\. (ignored)?/gm);
  const cases = [...testLines].map(
    ([, name = '', ignored]): TestCase => ({
      // A doc test's name has its line number. That is removed, because any edit above the test changes it.
      title: [...program, name.replace(/ \(line \d+\)$/, '')].filter(Boolean).join(' > '),
      result: resultOf(name, Boolean(ignored)),
      message: messages.get(`---- ${name} stdout ----`) ?? '',
      isFile: false,
    }),
  );
  const [, passed, failures] = /^test result: \w+\. (\d+) passed; (\d+) failed;/m.exec(section) ?? [];
  const countOf = (wanted: TestCase['result']): string =>
    String(cases.filter(({ result }) => result === wanted).length);
  if (passed !== countOf('pass') || failures !== countOf('fail'))
    throw new Error('it is cut off: its tests do not match a summary');
  return cases;
}
