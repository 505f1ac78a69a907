import { stringify } from 'yaml';
import { clip, printable } from '../../core/text/text.js';
import type { TapedRequest, TapedTurn } from './format.js';
import { isSameLine, type Renames, type TextKind } from './variation.js';

/** A part of a request, as text. */
interface Section {
  place: string;
  text: string;
  kind: TextKind;
}

const KIND_BY_TOOL = new Map<string, TextKind>([
  ['read', 'file'],
  ['run', 'output'],
  ['open', 'output'],
]);

function sectionsOf({ model, system, tools, turns }: TapedRequest): Section[] {
  return [
    { place: 'the model’s name', text: model, kind: 'file' },
    { place: 'the system prompt', text: system, kind: 'other' },
    { place: 'the tools', text: tools.join('\n'), kind: 'file' },
    ...turns.flatMap((turn, n) => sectionsOfTurn(`turn ${n + 1}`, turn, turns[n - 1])),
  ];
}

function sectionsOfTurn(place: string, turn: TapedTurn, previous: TapedTurn | undefined): Section[] {
  if (turn.role === 'user') return [{ place, text: turn.text, kind: 'other' }];
  if (turn.role === 'model') {
    const text = stringify(turn.parts, { lineWidth: 0, blockQuote: 'literal' });
    return [{ place: `${place} (the model’s own)`, text, kind: 'other' }];
  }
  const calls = previous?.role === 'model' ? previous.parts.filter((part) => 'call' in part) : [];
  return turn.results.map(({ id, text, isError }) => {
    const tool = calls.find((call) => call.id === id)?.call ?? 'a tool';
    const kind = KIND_BY_TOOL.get(tool) ?? 'other';
    return { place: `${place} (the ${isError ? 'error' : 'result'} of ${tool})`, text, kind };
  });
}

/**
 * Says where a request first differs from the recorded one, with both texts. Null if it does not. It reads on after a
 * difference, since a refresh needs all the `renames`.
 */
export function firstDifference(recorded: TapedRequest, sent: TapedRequest, renames: Renames): string | null {
  const before = sectionsOf(recorded);
  const after = sectionsOf(sent);
  const differences = Array.from({ length: Math.max(before.length, after.length) }, (_, n) =>
    differenceIn(before[n], after[n], renames),
  );
  return differences.find((difference) => difference !== null) ?? null;
}

function differenceIn(recorded: Section | undefined, sent: Section | undefined, renames: Renames): string | null {
  if (!recorded || !sent || recorded.place !== sent.place) {
    const say = (section?: Section): string =>
      section ? `${section.place}, ${quote(section.text, 0)}` : 'no more turns';
    return `where the tape has ${say(recorded)}, and the request has ${say(sent)}`;
  }
  if (recorded.text === sent.text) return null;
  const before = recorded.text.split('\n');
  const after = sent.text.split('\n');
  for (let n = 0; n < Math.max(before.length, after.length); n += 1) {
    const old = before[n];
    const current = after[n];
    if (old !== undefined && current !== undefined && isSameLine(old, current, sent.kind, renames)) continue;
    const column = commonLength(old ?? '', current ?? '');
    return `in ${sent.place}, line ${n + 1}. The tape has ${quote(old, column)}, and the request has ${quote(current, column)}`;
  }
  return null;
}

function commonLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length += 1;
  return length;
}

function quote(line: string | undefined, column: number): string {
  if (line === undefined) return 'no more lines';
  const start = Math.max(0, column - 50);
  return JSON.stringify(`${start > 0 ? '…' : ''}${clip(printable(line.slice(start)), 140)}`);
}
