import { distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { clip } from '../text/text.js';
import { listOf } from '../text/words.js';

const TYPE_NAMES: Record<string, string> = {
  string: 'text (put quotes around it)',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys and values, as in "key: value"',
  record: 'keys and values, as in "key: value"',
};

/** Turns a zod issue into messages for the author. Each message comes with the path of the key that it is about. */
export function explainIssue(
  issue: z.core.$ZodIssue,
  schema: z.core.$ZodType,
): { path: PropertyKey[]; message: string }[] {
  if (issue.code !== 'unrecognized_keys') {
    return [{ path: issue.path, message: `${z.core.toDotPath(issue.path) || 'the file'} ${sayIssue(issue)}.` }];
  }
  const validKeys = keysAt(schema, issue.path);
  return issue.keys.map((key) => {
    const name = clip(key, 60);
    const distanceTo = (candidate: string): number => distance(name.toLowerCase(), candidate.toLowerCase());
    const [nearest] = validKeys.toSorted((a, b) => distanceTo(a) - distanceTo(b));
    const hint = nearest ? ` The nearest known key is "${nearest}".` : '';
    return { path: [...issue.path, key], message: `unknown key "${z.core.toDotPath([...issue.path, name])}".${hint}` };
  });
}

function sayIssue(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.message.endsWith('received undefined')) return 'is missing';
      return issue.message.startsWith('must ')
        ? issue.message
        : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${listOf(issue.values.map(String), 'disjunction')}`;
    case 'invalid_key':
      return issue.issues[0]?.message ?? issue.message;
    case 'too_small':
      return issue.origin === 'string' ? 'must not be empty' : `must be at least ${issue.minimum}`;
    case 'too_big':
      return `must be at most ${issue.maximum}`;
    default:
      return issue.message;
  }
}

function keysAt(schema: z.core.$ZodType | undefined, path: PropertyKey[]): string[] {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodObject) {
    return step === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[String(step)], rest);
  }
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, rest);
  if (schema instanceof z.ZodPipe) return [schema.in, schema.out].flatMap((side) => keysAt(side, path));
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return keysAt(schema.unwrap(), path);
  }
  return [];
}
