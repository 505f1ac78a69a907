import { decodeXML } from 'entities';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { z } from 'zod';
import { messageOf as messageOfError } from '../../../../core/errors.js';
import type { TestCase } from '../../../../core/records/test-results.js';

/** The parser gives an element with no attributes as its text. */
const element = <Shape extends z.ZodType>(shape: Shape) =>
  z.preprocess((value) => (typeof value === 'string' ? { '#text': value } : value), shape);

const text = z
  .string()
  .default('')
  .transform((encoded) => decodeXML(encoded));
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
  // Reports need no custom entities. Leaving them unprocessed prevents entity expansion attacks.
  processEntities: false,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

export function readJunit(xml: string): TestCase[] {
  if (xml.trim() === '') throw new Error('it is empty');
  // The parser alone would accept a report that is cut off.
  const validity = XMLValidator.validate(xml);
  if (validity !== true) throw new Error(`it is cut off or is not XML, at line ${validity.err.line}`);
  const { testsuites, testsuite } = Report.parse(parseXml(xml));
  const top = testsuites ?? testsuite;
  if (!top) throw new Error('it has no testsuite element');
  return top.flatMap((suite) => casesIn(suite, []));
}

/** The parser refuses some things that the validator lets through, such as very deep nesting. */
function parseXml(xml: string): unknown {
  try {
    return parser.parse(xml);
  } catch (error) {
    throw new Error(`it is malformed or nested too deeply (${messageOfError(error)})`);
  }
}

function casesIn(suite: z.infer<typeof Suite> | string, parents: readonly string[]): TestCase[] {
  if (typeof suite === 'string') return [];
  const directCases = suite.testcase.map((test): TestCase => {
    const faults = [...test.failure, ...test.error];
    const [fault] = faults;
    // A failing to-do test has both a failure and a skip, and counts as skipped.
    const isSkipped = test.skipped.length > 0 || /^(notrun|disabled|skipped)$/.test(test['@status']);
    // This is how pytest reports a file that it could not import.
    const isFile = fault?.['@message'] === 'collection failure';
    const groups = parents.filter((parent) => !test['@classname'].includes(parent));
    const resultIfRun = fault ? 'fail' : 'pass';
    return {
      title: [...new Set([...groups, test['@classname'], test['@name']])].filter(Boolean).join(' > '),
      result: isSkipped ? 'skip' : resultIfRun,
      message: faults.map((each) => messageOf(each, isFile)).join('\n'),
      isFile,
    };
  });
  const nestedCases = (suite.testsuite ?? []).flatMap((child) =>
    casesIn(child, typeof child === 'string' || child['@name'] === 'pytest' ? parents : [...parents, child['@name']]),
  );
  return [...directCases, ...nestedCases];
}

function messageOf(fault: { '@message': string; '#text': string }, isFile: boolean): string {
  const errors = isFile ? fault['#text'].match(/\S(?<=^E +.).*/gm) : null;
  return errors?.join('\n') ?? (fault['@message'] || fault['#text']);
}
