import { basename, extname } from 'node:path';
import { isMap, isScalar, parseDocument } from 'yaml';
import { LIMITS } from '../../core/limits.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { asTitle, readProse, sha256, splitLines } from '../../core/text/text.js';
import { DATE_PATTERN, dateFault, readDate } from '../../core/time/dates.js';
import { keepLineBreaks } from '../render/document.js';
import { textOf } from '../render/markdown.js';

/** A report that someone else wrote, as Markdown or as plain text. */
export interface ReportFile {
  title: string;
  body: string;
  /** The date that the file states, or why that date could not be used. */
  date: { at: number } | { fault: string } | null;
  /** A hash of the text. It ignores the file's name, the line endings and the surrounding whitespace. */
  digest: string;
}

const FRONT_MATTER = /^---[ \t]*\n([\w-]+ *:[\s\S]{0,10000}?)\n---[ \t]*(?:\n|$)/;
const TITLE = /^(?:#{1,6}[ \t]+(.+)|(.+)\n=+[ \t]*)(?:\n|$)/m;
/** A heading below these lines names a section, not the whole report. */
const TOP_LINES = 10;
const DATE_KEYS = ['date', 'created', 'timestamp', 'written', 'updated'];
const DATE_LINE = new RegExp(`^[-*_ ]*(?:${DATE_KEYS.join('|')})[*_ ]*:[*_ ]*(.+?)[*_ ]*$`, 'im');

/** Returns null if the file is blank. `name` is the path as the author knows it. */
export function readReportFile(path: string, name: string, zone: string, redactor: Redactor): ReportFile | null {
  const written = readProse(path, name);
  const whole = redactor.redact(written);
  const [frontMatter = '', yaml = ''] = FRONT_MATTER.exec(whole) ?? [];
  const rest = whole.slice(frontMatter.length).trimStart();
  if (rest === '') return null;

  const fields = fieldsOf(yaml);
  const topLines = rest.split('\n', TOP_LINES).join('\n');
  const beforeCode = topLines.split(/^ *```/m)[0] ?? '';
  const [line = '', hashHeading, underlinedHeading] = TITLE.exec(beforeCode) ?? [];
  const heading = asTitle(textOf(`# ${(hashHeading ?? underlinedHeading ?? '').slice(0, 2 * LIMITS.titleCharacters)}`));
  const title = asTitle(fields.get('title') ?? '') || heading || asTitle(basename(path, extname(path)));
  const body = (title === heading && rest.startsWith(line) ? rest.slice(line.length) : rest).trim();
  const bodyStart = body.split('\n', TOP_LINES).map((text) => text.slice(0, 200));
  const dateText =
    DATE_KEYS.map((key) => fields.get(key)).find(Boolean) ??
    DATE_LINE.exec(bodyStart.join('\n'))?.[1] ??
    new RegExp(DATE_PATTERN, 'i').exec(`${fields.get('title') ?? ''} ${heading}`.slice(0, 4000))?.[0];
  return {
    title,
    body: /\.(md|markdown)$/i.test(path) ? body : keepLineBreaks(body.replace(/(?<!^ *)\*|\*(?! )|[\\`_~[]/gm, '\\$&')),
    date: dateText === undefined ? null : dateOf(dateText, zone),
    digest: digestOf(written),
  };
}

export function digestOf(text: string): string {
  return sha256(
    splitLines(text.trim())
      .map((line) => line.trimEnd())
      .join('\n'),
  );
}

/** The front matter fields that have a scalar value. Invalid YAML gives no fields, and the report is still accepted. */
function fieldsOf(yaml: string): Map<string, string> {
  const { contents, errors } = parseDocument(yaml, { schema: 'failsafe' });
  const pairs = errors.length === 0 && isMap(contents) ? contents.items : [];
  return new Map(
    pairs.flatMap(({ key, value }) => (isScalar(value) ? [[String(key).toLowerCase(), String(value)]] : [])),
  );
}

function dateOf(written: string, zone: string): ReportFile['date'] {
  const reading = readDate(written, zone);
  return reading.kind === 'date' ? { at: reading.at } : { fault: dateFault(asTitle(written), reading.kind) };
}
