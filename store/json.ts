import { z } from 'zod';
import { StewardError } from '../core/errors.js';
import { clip, oneLine, printable } from '../core/text/text.js';

export const Strings = z.array(z.string());

/** Zod compiles a schema on first use, unless told not to. That pays off only in a process that reads many values. */
const READS_BEFORE_COMPILING = 500;
let reads = 0;

/** Each pass reads mostly the rows that the last one read, and to check a text costs more than to parse it. */
let checkedTexts = new WeakMap<z.ZodType, Set<string>>();
let checkedLength = 0;
/** In characters. Past this, all the texts are forgotten. */
const MOST_CHECKED_LENGTH = 1_000_000;
/** About what it takes to keep a text, besides its characters. */
const ENTRY_LENGTH = 64;
/** V8 hashes a string of 16,384 characters or more by its length alone. */
const LONGEST_CHECKED_TEXT = 16_000;

/** A stored value is not what Steward wrote. */
export class DamagedStoreError extends StewardError {
  /** What is damaged and how, as a clause without the advice. */
  readonly fault: string;

  constructor(what: string, cause: string) {
    const fault = `${what} cannot be read (${clip(oneLine(printable(cause)), 200)})`;
    super('store-unavailable', `The store is damaged: ${fault}. Restore a backup, with "steward restore FILE".`);
    this.fault = fault;
  }
}

/**
 * Reads a JSON column. `what` names the value in the error, as in `the labels of item-3`. A NULL column gives null.
 *
 * The schema only checks the value and never rebuilds it. So the keys keep their stored order, which hashes depend on,
 * and fields that only an older Steward wrote are kept. A schema's defaults and transforms are not applied.
 * Large schemas are wrapped in `z.lazy`, so that a command does not build those that it never reads.
 */
export function readJson<Value>(schema: z.ZodType<Value, Value>, text: string, what: string): Value;
export function readJson<Value>(schema: z.ZodType<Value, Value>, text: string | null, what: string): Value | null;
export function readJson<Value>(schema: z.ZodType<Value, Value>, text: string | null, what: string): Value | null {
  if (text === null) return null;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new DamagedStoreError(what, 'it is not valid JSON');
  }
  if (wasChecked(schema, text, value)) return value;
  const checked = checkStored(schema, value, what);
  noteChecked(schema, text);
  return checked;
}

/** Whether `value`, which was parsed from `text`, is already known to fit the schema. */
function wasChecked<Value>(schema: z.ZodType<Value, Value>, text: string, _value: unknown): _value is Value {
  return checkedTexts.get(schema)?.has(text) === true;
}

function noteChecked(schema: z.ZodType, text: string): void {
  if (text.length > LONGEST_CHECKED_TEXT) return;
  checkedLength += text.length + ENTRY_LENGTH;
  if (checkedLength > MOST_CHECKED_LENGTH) {
    checkedTexts = new WeakMap();
    checkedLength = 0;
  }
  checkedTexts.set(schema, (checkedTexts.get(schema) ?? new Set<string>()).add(text));
}

/** The check of `readJson`, for a part of a stored value whose schema the store does not know. */
export function checkStored<Value>(schema: z.ZodType<Value, Value>, value: unknown, what: string): Value {
  if (hasShape(schema, value)) return value;
  const { path = [], message = 'it has the wrong shape' } = shapeIssue(schema, value) ?? {};
  throw new DamagedStoreError(what, path.length > 0 ? `${path.join('.')}: ${message}` : message);
}

function hasShape<Value>(schema: z.ZodType<Value, Value>, value: unknown): value is Value {
  reads += 1;
  const options = reads > READS_BEFORE_COMPILING ? undefined : { jitless: true };
  return schema.validate(value, options) || shapeIssue(schema, value) === undefined;
}

function shapeIssue(schema: z.ZodType, value: unknown): z.core.$ZodIssue | undefined {
  return schema.safeParse(value).error?.issues.find((issue) => !isInputLimit(issue));
}

/** Limits on a number's range or a string's length and pattern apply to new input only. A stored row may be older than the limit. */
function isInputLimit(issue: z.core.$ZodIssue): boolean {
  if (issue.code === 'too_small' || issue.code === 'too_big') return issue.origin !== 'array';
  return issue.code === 'invalid_format';
}
