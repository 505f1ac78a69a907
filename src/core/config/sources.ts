import { z } from 'zod';
import { DATE_ORDERS } from '../dates.js';
import { SOURCE_FORMATS, type SourceFormat } from '../records/item.js';
import { text, word } from './fields.js';

/** The formats that people edit by hand. The others are exports, and an edit to one would reach no tracker. */
export const WRITABLE_FORMATS: readonly SourceFormat[] = ['markdown', 'todotxt', 'backlog', 'csv'];

export const SourceEntry = z
  .strictObject({
    path: text.optional(),
    command: text.optional(),
    format: word(SOURCE_FORMATS).optional(),
    dateOrder: word(DATE_ORDERS).optional(),
    writeBack: z.boolean().default(false),
    onClose: text.optional(),
  })
  .superRefine(({ path, command, format, writeBack }, context) => {
    const refuse = (message: string, ...key: string[]): void =>
      context.addIssue({ code: 'custom', message, path: key });
    const formats = SOURCE_FORMATS.join(', ');
    if ((path === undefined) === (command === undefined)) refuse('needs either path or command');
    else if (command !== undefined && format === undefined)
      refuse(`is missing: say what the command prints (${formats})`, 'format');
    else if (format === undefined && /\.(ya?ml|xlsx?|ods|db)$/i.test(path ?? ''))
      refuse(
        `is not named like a format that Steward reads (${formats}). Export it as CSV, or say which it is with "format"`,
      );

    const isExport = format ? !WRITABLE_FORMATS.includes(format) : /\.(jsonl?|ndjson|beads)$/i.test(path ?? '');
    if (writeBack && (command !== undefined || isExport))
      refuse('is only for a file that people edit. For this source, use onClose', 'writeBack');
  });
export type SourceEntry = z.output<typeof SourceEntry>;
