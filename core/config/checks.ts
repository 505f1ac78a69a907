import { z } from 'zod';
import type { Check } from '../records/commission.js';
import { text } from './fields.js';

const CheckEntry = z.strictObject({
  run: text.describe('The command'),
  junit: text
    .refine((path) => !/^[/~]|(^|\/)\.\.(\/|$)/.test(path), 'must be a path or a glob within the workspace')
    .optional()
    .describe('The JUnit XML that it writes, as a path or a glob. For a runner that Steward does not know'),
});

export const Checks = z.record(
  z.string(),
  z.preprocess((value) => (typeof value === 'object' ? value : { run: value }), CheckEntry),
);

export type Checks = z.output<typeof Checks>;

/** Null if steward.yaml has no check of that name. */
export function checkNamed(checks: Checks, name: string): Check | null {
  const entry = Object.hasOwn(checks, name) ? checks[name] : undefined;
  return entry ? { name, ...entry } : null;
}
