/**
 * The constitution that `init` writes. Its three clauses apply in every workspace, even with no file, until the author
 * amends them.
 */
export const STARTER_CONSTITUTION = `# Constitution

These are the terms on which Steward works for me. Each heading is a clause. Its prose is for people and models, and
an \`effects\` block is what Steward enforces. What no clause allows or denies, Steward asks me about.

The three below hold from the start. Anything that I add or edit changes nothing until I run
\`steward constitution ratify\`. A clause of my own can make an exception to them.

## Stay in the workspace

Work is done in a checkout of its own and left on a branch. Merging it is my act. Nothing outside this workspace is
changed, here or on another machine.

\`\`\`effects
allow: [workspace.write]
deny: [outside.write, remote.write]
\`\`\`

## Spend nothing unbudgeted

Models may use the budgets that I gave their seats. No other money is spent.

\`\`\`effects
deny: [spend]
\`\`\`

## Send nothing in my name

Nothing is posted, mailed or published as me, unless I tap the action that does it. My silence is never a yes.

\`\`\`effects
deny: [send]
\`\`\`
`;
