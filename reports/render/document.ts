import { passagesOf } from '../../audio/passages.js';
import { sentencesOf } from '../../audio/sentences.js';
import { codeOf } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { clip } from '../../core/text/text.js';
import type { NewReport } from '../../store/reports.js';
import { type Link, markdownLinks } from './links.js';
import { blocks, codeBlock, plain, prose, textOf } from './markdown.js';

/** About an hour of speech. */
const MAX_NARRATED_CHARACTERS = 60_000;

/** A text that Steward did not write, with Steward's notes on where it came from. */
export interface Document {
  title: string;
  /** Markdown. */
  body: string;
  /** Shown above the text, and read aloud before it. */
  status: string;
  /** Shown above the text, and not read aloud. */
  detail: string;
  links: Link[];
  /** Steward's own sections, which come before the text. */
  lead?: { page: string; aloud: string };
  /** In Markdown. By default, the headline and the summary are taken from the start of the text. */
  headline?: string;
}

/** Turns text such as a command's output into Markdown that keeps its line breaks. */
export function keepLineBreaks(text: string): string {
  return text.replace(/(?<=\S) *\n(?=.)/g, '  \n');
}

export function workReport(
  { title, body, status, detail, links, lead, headline }: Document,
  origin: Pick<NewReport, 'dedupeKey' | 'file' | 'carries'>,
): NewReport {
  const heading = `# ${plain(title)}`;
  const { shown, spoken, firstParagraph } = prepareBody(body);
  return {
    ...origin,
    kind: 'work',
    title,
    headline: clip(sentencesOf(headline ? textOf(headline) : firstParagraph)[0] ?? title, 300),
    summary: [textOf(status), headline ? '' : firstParagraph].filter(Boolean),
    markdown: `${blocks(heading, prose(status, detail, markdownLinks(links)), '---', lead?.page, shown)}\n`,
    script: blocks(heading, status, lead?.aloud, spoken),
    throughEvent: null,
  };
}

const TOO_DEEP = new RegExp(
  String.raw`^(?:(?: {0,4}(?:>|[-*+] |\d{1,9}[.)] )){${LIMITS.nesting + 1}}|[ \t]{${4 * LIMITS.nesting},}[-*+\d])`,
  'm',
);

function prepareBody(body: string): { shown: string; spoken: string; firstParagraph: string } {
  const unparsed = {
    shown: codeBlock(body),
    spoken: 'Its text is nested too deeply to be read aloud.',
    firstParagraph: '',
  };
  if (TOO_DEEP.test(body)) return unparsed;
  const end = body.length > MAX_NARRATED_CHARACTERS ? body.lastIndexOf('\n', MAX_NARRATED_CHARACTERS) : body.length;
  const start = body.slice(0, end > MAX_NARRATED_CHARACTERS / 2 || end === body.length ? end : MAX_NARRATED_CHARACTERS);
  try {
    const firstParagraph =
      passagesOf(start).find(({ kind, text }) => kind === 'paragraph' && !/^$|^\w+: .{0,40}$/.test(text))?.text ?? '';
    const truncationNote = start.length < body.length && 'This report is long, and only its first part is read aloud.';
    return { shown: body, spoken: blocks(truncationNote, start), firstParagraph: clip(firstParagraph, 600) };
  } catch (error) {
    if (codeOf(error) !== 'bad-file') throw error;
    return unparsed;
  }
}
