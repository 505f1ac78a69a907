const BLOCK = /(?:^## Comments\s*)?^<!-- COMMENTS:BEGIN -->[^\S\n]*\n([\s\S]*?)^<!-- COMMENTS:END -->[ \t]*\n?/m;

/** A comment is a few `author:` and `created:` lines, and then its text between two lines of `---`. */
const BETWEEN_COMMENTS = /^---\s*(?=^(?:author|created): )/m;

/** Takes the comments out of a Backlog.md task's body. */
export function splitComments(body: string): { rest: string; comments: string[] } {
  // If no block is closed, the pattern would read to the end from each beginning.
  const isClosed = body.lastIndexOf('\n<!-- COMMENTS:END -->') > body.search(/^<!-- COMMENTS:BEGIN -->[^\S\n]*$/m);
  const found = isClosed && BLOCK.exec(body);
  if (!found) return { rest: body, comments: [] };
  const comments = (found[1] ?? '')
    .replace(/^---\s*$(?![\s\S])/m, '')
    .split(BETWEEN_COMMENTS)
    .map((comment) => comment.replace(/(?<!\s)\s*^---\s*\n/m, '\n').trim());
  return { rest: body.replace(BLOCK, ''), comments: comments.filter(Boolean) };
}
