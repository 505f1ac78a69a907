import { basename, extname } from 'node:path';
import { isMap, isScalar, parseDocument } from 'yaml';
import { LIMITS } from '../../core/limits.js';
import { asTitle, readProse, sha256, splitLines } from '../../core/text/text.js';
import { DATE_PATTERN, dateFault, readDate } from '../../core/time/dates.js';
import { keepingLines } from '../render/document.js';
import { textOf } from '../render/markdown.js';

/** A report that someone else wrote, as Markdown or as plain text. */
export interface ReportFile {
  title: string;
  body: string;
  /** The date that it gives itself, or why that could not be used. */
  date: { at: number } | { fault: string } | null;
  /** Of its words, whatever its name, its line ends and the space around it. */
  digest: string;
}

const FRONT_MATTER = /^---[ \t]*\n([\w-]+ *:[\s\S]{0,10000}?)\n---[ \t]*(?:\n|$)/;
const TITLE = /^(?:#{1,6}[ \t]+(.+)|(.+)\n=+[ \t]*)(?:\n|$)/m;
/** A heading that is further down names a section, and not the whole. */
const TOP_LINES = 10;
const DATE_KEYS = ['date', 'created', 'timestamp', 'written', 'updated'];
const DATE_LINE = new RegExp(`^[-*_ ]*(?:${DATE_KEYS.join('|')})[*_ ]*:[*_ ]*(.+?)[*_ ]*$`, 'im');

/** Null if the file is blank. `name` is what the author calls it. */
export function readReportFile(path: string, name: string, zone: string): ReportFile | null {
  const whole = readProse(path, name);
  const [matter = '', yaml = ''] = FRONT_MATTER.exec(whole) ?? [];
  const rest = whole.slice(matter.length).trimStart();
  if (rest === '') return null;

  const fields = fieldsOf(yaml);
  const [line = '', hashed, underlined] =
    TITLE.exec(
      rest
        .split('\n', TOP_LINES)
        .join('\n')
        .split(/^ *```/m)[0] ?? '',
    ) ?? [];
  const heading = asTitle(textOf(`# ${(hashed ?? underlined ?? '').slice(0, 2 * LIMITS.titleCharacters)}`));
  const title = asTitle(fields.get('title') ?? '') || heading || asTitle(basename(path, extname(path)));
  const body = (title === heading && rest.startsWith(line) ? rest.slice(line.length) : rest).trim();
  const dated =
    DATE_KEYS.map((key) => fields.get(key)).find(Boolean) ??
    DATE_LINE.exec(
      body
        .split('\n', TOP_LINES)
        .map((text) => text.slice(0, 200))
        .join('\n'),
    )?.[1] ??
    new RegExp(DATE_PATTERN, 'i').exec(`${fields.get('title') ?? ''} ${heading}`.slice(0, 4000))?.[0];
  return {
    title,
    body: /\.(md|markdown)$/i.test(path) ? body : keepingLines(body.replace(/(?<!^ *)\*|\*(?! )|[\\`_~[]/gm, '\\$&')),
    date: dated === undefined ? null : dateOf(dated, zone),
    digest: digestOf(whole),
  };
}

export function digestOf(text: string): string {
  return sha256(
    splitLines(text.trim())
      .map((line) => line.trimEnd())
      .join('\n'),
  );
}

/** The keys that have a plain value. Front matter that is not YAML has none, and is no reason to refuse a report. */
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
