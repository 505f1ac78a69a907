/**
 * Steward's parts of a pull request are marked with a digest of what it wrote. That tells them from a person's words,
 * and shows whether a person has edited them.
 */

import { sha256, splitLines } from '../../../core/text/text.js';
import type { PullRequestText } from '../forge.js';

export interface PullRequestParts {
  title: string;
  /** What the change is, and which issue it closes. */
  description: string;
  /** The proof, the review and the cost. */
  evidence: string;
}

type PartName = 'description' | 'evidence';

const TITLE_MARK = /<!-- steward:title (\w+) -->/g;

function digestOf(text: string): string {
  // A forge's editor changes line endings.
  return sha256(splitLines(text).join('\n').trim()).slice(0, 12);
}

function marked(name: PartName, text: string): string {
  return `<!-- steward:${name} ${digestOf(text)} -->\n${text}\n\n<!-- /steward:${name} -->`;
}

function markedEvidence({ title, evidence }: PullRequestParts): string {
  return marked('evidence', `<!-- steward:title ${digestOf(title)} -->\n${evidence}`);
}

/** Null if the part is gone, or has been edited. */
function replacePart(body: string, name: PartName, replacement: string): string | null {
  const pattern = new RegExp(
    `<!-- steward:${name} (\\w+) -->((?:(?!<!-- steward:${name} ).)*?)<!-- /steward:${name} -->`,
    'gs',
  );
  const part = [...body.matchAll(pattern)].findLast(([, digest, text = '']) => digest === digestOf(text));
  return part ? body.slice(0, part.index) + replacement + body.slice(part.index + part[0].length) : null;
}

export function firstText(parts: PullRequestParts): PullRequestText {
  return { title: parts.title, body: `${marked('description', parts.description)}\n\n${markedEvidence(parts)}` };
}

/** Keeps all that a person wrote. If they edited the evidence, the new evidence follows it, since the old is out of date. */
export function updatedText(current: PullRequestText, parts: PullRequestParts): PullRequestText {
  const isOwnTitle = [...current.body.matchAll(TITLE_MARK)].at(-1)?.[1] === digestOf(current.title);
  const described = replacePart(current.body, 'description', marked('description', parts.description)) ?? current.body;
  const evidence = markedEvidence(parts);
  return {
    title: isOwnTitle ? parts.title : current.title,
    body: replacePart(described, 'evidence', evidence) ?? `${described.trimEnd()}\n\n${evidence}`,
  };
}
