import { passagesOf } from '../../audio/passages.js';
import { sentencesOf } from '../../audio/sentences.js';
import { codeOf } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { clip } from '../../core/text/text.js';
import type { NewReport } from '../../store/reports.js';
import { type Link, linked } from './links.js';
import { blocks, codeBlock, plain, prose, textOf } from './markdown.js';

/** About an hour of speech. */
const CHARACTERS_ALOUD = 60_000;

/** A text that Steward did not write, and what it has to say of where that came from. */
export interface Document {
  title: string;
  /** Markdown. */
  body: string;
  /** It stands above the text, and is read before it. `detail` is for the page alone. */
  standing: string;
  detail: string;
  links: Link[];
}

/** Text whose lines are meant as lines, such as a command's output, as Markdown that keeps them. */
export function keepingLines(text: string): string {
  return text.replace(/(?<=\S) *\n(?=.)/g, '  \n');
}

export function workReport(
  { title, body, standing, detail, links }: Document,
  origin: Pick<NewReport, 'dedupeKey' | 'file' | 'carries'>,
): NewReport {
  const heading = `# ${plain(title)}`;
  const { shown, spoken, gist } = readingOf(body);
  return {
    ...origin,
    kind: 'work',
    title,
    headline: clip(sentencesOf(gist)[0] ?? title, 300),
    summary: [textOf(standing), gist].filter(Boolean),
    markdown: `${blocks(heading, prose(standing, detail, linked(links)), '---', shown)}\n`,
    script: blocks(heading, standing, spoken),
    throughEvent: null,
  };
}

const TOO_DEEP = new RegExp(
  String.raw`^(?:(?: {0,4}(?:>|[-*+] |\d{1,9}[.)] )){${LIMITS.nesting + 1}}|[ \t]{${4 * LIMITS.nesting},}[-*+\d])`,
  'm',
);

function readingOf(body: string): { shown: string; spoken: string; gist: string } {
  const asItIs = { shown: codeBlock(body), spoken: 'Its text is nested too deeply to be read aloud.', gist: '' };
  if (TOO_DEEP.test(body)) return asItIs;
  const end = body.length > CHARACTERS_ALOUD ? body.lastIndexOf('\n', CHARACTERS_ALOUD) : body.length;
  const start = body.slice(0, end > CHARACTERS_ALOUD / 2 || end === body.length ? end : CHARACTERS_ALOUD);
  try {
    const gist =
      passagesOf(start).find(({ kind, text }) => kind === 'paragraph' && !/^$|^\w+: .{0,40}$/.test(text))?.text ?? '';
    const cut = start.length < body.length && 'This report is long, and only its first part is read aloud.';
    return { shown: body, spoken: blocks(cut, start), gist: clip(gist, 600) };
  } catch (error) {
    if (codeOf(error) !== 'bad-file') throw error;
    return asItIs;
  }
}
