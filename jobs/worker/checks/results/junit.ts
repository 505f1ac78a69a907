import { decodeXML } from 'entities';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { z } from 'zod';
import type { TestCase } from '../../../../core/records/test-results.js';

/** The parser gives an element with no attributes as its text. */
const element = <Shape extends z.ZodType>(shape: Shape) =>
  z.preprocess((value) => (typeof value === 'string' ? { '#text': value } : value), shape);

const text = z
  .string()
  .default('')
  .transform((written) => decodeXML(written));
const Notes = z.array(element(z.object({ '@message': text, '#text': text }))).default([]);

const Case = element(
  z.object({
    '@name': text,
    '@classname': text,
    '@status': text,
    failure: Notes,
    error: Notes,
    skipped: Notes,
  }),
);

const Suite = z.object({
  '@name': text,
  testcase: z.array(Case).default([]),
  get testsuite(): z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodString, typeof Suite]>>> {
    return z.array(z.union([z.string(), Suite])).optional();
  },
});

const Report = z.object({ testsuites: Suite.shape.testsuite, testsuite: Suite.shape.testsuite });

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  parseTagValue: false,
  // A report defines no entities of its own, so none can be used to blow it up.
  processEntities: false,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

export function readJunit(xml: string): TestCase[] {
  if (xml.trim() === '') throw new Error('it is empty');
  // The parser alone would take a report that is cut off.
  const validity = XMLValidator.validate(xml);
  if (validity !== true) throw new Error(`it is cut off or is not XML, at line ${validity.err.line}`);
  const { testsuites, testsuite } = Report.parse(parser.parse(xml));
  const top = testsuites ?? testsuite;
  if (!top) throw new Error('it has no testsuite element');
  return top.flatMap((suite) => casesIn(suite, []));
}

function casesIn(suite: z.infer<typeof Suite> | string, parents: readonly string[]): TestCase[] {
  if (typeof suite === 'string') return [];
  const own = suite.testcase.map((test): TestCase => {
    const faults = [...test.failure, ...test.error];
    const [fault] = faults;
    // A failing to-do has both a failure and a skip.
    const isSkipped = test.skipped.length > 0 || /^(notrun|disabled|skipped)$/.test(test['@status']);
    // This is how pytest reports a file that it could not import.
    const isFile = fault?.['@message'] === 'collection failure';
    const groups = parents.filter((parent) => !test['@classname'].includes(parent));
    return {
      title: [...new Set([...groups, test['@classname'], test['@name']])].filter(Boolean).join(' > '),
      result: isSkipped ? 'skip' : fault ? 'fail' : 'pass',
      message: faults.map((each) => messageOf(each, isFile)).join('\n'),
      isFile,
    };
  });
  const inner = (suite.testsuite ?? []).flatMap((child) =>
    casesIn(child, typeof child === 'string' || child['@name'] === 'pytest' ? parents : [...parents, child['@name']]),
  );
  return [...own, ...inner];
}

function messageOf(fault: { '@message': string; '#text': string }, isFile: boolean): string {
  const errors = isFile ? fault['#text'].match(/(?<=^E +)\S.*/gm) : null;
  return errors?.join('\n') ?? (fault['@message'] || fault['#text']);
}
