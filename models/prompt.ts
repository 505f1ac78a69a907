import { z } from 'zod';
import type { Assignment } from '../core/records/order.js';
import { sha256 } from '../core/text/text.js';
import { count } from '../core/text/words.js';
import type { ToolSpec } from './model.js';

/**
 * Wraps text that comes from neither the author nor Steward in a tag. The tag contains the text's hash, so the text
 * cannot close it.
 */
export function untrusted(source: string, text: string): string {
  const tag = `untrusted-${sha256(text).slice(0, 12)}`;
  return `<${tag} source=${JSON.stringify(source)}>\n${text}\n</${tag}>`;
}

/** llama.cpp turns a schema into a grammar, and a bound this large breaks it. The input is still held to the bound. */
const MAX_LENGTH_SENT = 1999;

export function toolSpec(name: string, description: string, schema: z.ZodObject): ToolSpec {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      if ((jsonSchema.maxLength ?? 0) > MAX_LENGTH_SENT) delete jsonSchema.maxLength;
    },
  });
  return { name, description, parameters: { ...parameters, type: 'object' } };
}

/** A schema in which every key is required, and that has no keyword which a strict provider refuses. */
export function strictSchemaOf(schema: z.ZodObject): object {
  const { $schema: _, ...strict } = z.toJSONSchema(schema, {
    override({ jsonSchema }) {
      delete jsonSchema.default;
      delete jsonSchema.maxLength;
    },
  });
  return strict;
}

const ABOUT_RULINGS =
  'These bind you, and are not to be asked about again. Where one begins with a question in quotation marks, the question is its asker’s wording, and only what follows it is ruled.';

/** The constitution and the rulings, verbatim, for the system prompt. Empty if there are none. */
export function sayRules({
  clauses,
  rulings,
  rulingsWithheld,
}: Pick<Assignment, 'clauses' | 'rulings' | 'rulingsWithheld'>): string {
  return [
    ...(clauses.length > 0 ? ['# The author’s constitution'] : []),
    ...clauses.map(({ title, text }) => `## ${title}\n\n${text}`),
    ...(rulings.length > 0 ? ['# Rulings in force', ABOUT_RULINGS] : []),
    ...rulings.map(({ text }) => text),
    ...(rulingsWithheld > 0
      ? [
          `${count(rulingsWithheld, 'more ruling is', 'more rulings are')} in force, and withheld for want of room. Any that you can recall binds you too.`,
        ]
      : []),
  ].join('\n\n');
}
