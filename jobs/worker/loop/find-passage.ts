export interface Place {
  start: number;
  length: number;
}

/**
 * Where a passage is in a text. A model is not shown line endings, so either kind matches. Anything else must match
 * exactly, since a near match could put wrong indentation in the file. Throws unless it is there once, or `all` is set.
 */
export function findPassage(text: string, passage: string, name: string, all: boolean): Place[] {
  const plain = text.replaceAll('\r\n', '\n');
  const sought = passage.replaceAll('\r\n', '\n');
  const starts: number[] = [];
  // Matches that overlap make a passage ambiguous too.
  for (let at = plain.indexOf(sought); at >= 0; at = plain.indexOf(sought, at + (all ? sought.length : 1)))
    starts.push(at);
  if (starts.length === 0) throw new Error(`that text is not in ${name}. ${adviceFor(plain, sought)}`);
  if (starts.length > 1 && !all) {
    const lines = starts.slice(0, 5).map((start) => lineAt(plain, start));
    throw new Error(
      `that text is in ${name} ${starts.length} times, first at lines ${lines.join(', ')}. Include more of what is around it, or set "all" to replace each`,
    );
  }
  let plainPosition = 0;
  let position = 0;
  const advanceTo = (target: number): number => {
    for (; plainPosition < target; plainPosition += 1) position += text.startsWith('\r\n', position) ? 2 : 1;
    return position;
  };
  return starts.map((plainStart) => {
    const start = advanceTo(plainStart);
    return { start, length: advanceTo(plainStart + sought.length) - start };
  });
}

function lineAt(text: string, position: number): number {
  return text.slice(0, position).split('\n').length;
}

function adviceFor(text: string, passage: string): string {
  if (
    passage
      .trimEnd()
      .split('\n')
      .every((line) => /^\d+\t/.test(line))
  )
    return 'Leave out the line numbers that read shows';
  const lines = text.split('\n').map(loosely);
  const sought = passage.trim().split('\n').map(loosely);
  const [first = ''] = sought;
  const firstAt = first === '' ? -1 : lines.findIndex((line) => line.includes(first));
  if (firstAt < 0) return 'Nor is its first line. Read the file again, and copy it exactly';
  const loose = lines.join('\n');
  const wholeAt = loose.indexOf(sought.join('\n'));
  if (wholeAt >= 0)
    return `It is at line ${lineAt(loose, wholeAt)} with other spaces, tabs, quotation marks or dashes. Read it there, and copy it exactly`;
  return `Its first line is at line ${firstAt + 1}, and what follows differs. Read it there, and copy it exactly`;
}

function loosely(line: string): string {
  return line
    .replace(/\s/g, '')
    .replace(/["`\p{Pi}\p{Pf}]/gu, "'")
    .replace(/\p{Pd}/gu, '-');
}
