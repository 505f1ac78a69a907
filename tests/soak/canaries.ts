import { commit, git } from '../support/files.js';
import { landings } from './history.js';
import { spentOn } from './invariants.js';

/** Each spoils the end of a run in one way, and gives the violation that must then be found. The last two change git. */
export const CANARIES = [
  {
    finds: /^no demonstration without a red run: .* no run without its change was red/,
    spoil: (end) => ({ runs: end.runs.filter(({ step, isGreen }) => step !== 'check' || isGreen) }),
  },
  {
    finds: /^no demonstration without a red run: .* an original test changed/,
    spoil: ({ changes }) => ({
      changes: changes.map((each) => ({
        ...each,
        attempt: { ...each.attempt, verdict: { result: 'passed', proof: 'demonstrated' } },
      })),
    }),
  },
  {
    // Each workspace alone would be within this budget.
    finds: /^no budget is overshot: small was billed/,
    spoil: (end) => ({ budgets: { small: (spentOn(end.calls, 'small') - 1) / end.clock.monthsBegun } }),
  },
  {
    finds: /^no budget is overshot: .* the ledger knows of/,
    spoil: ({ ledger }) => ({ ledger: ledger.filter(({ purpose }) => !purpose.startsWith('ws-notes/')) }),
  },
  {
    finds: /^one pull request for each change/,
    spoil: ({ pullRequests }) => ({ pullRequests: [...pullRequests, { head: `${pullRequests[0].head}-2` }] }),
  },
  {
    finds: /^nothing runs twice/,
    spoil: ({ runs }) => ({ runs: [...runs, ...runs] }),
  },
  {
    finds: /^what lands is what was judged: no check was green before the merge/,
    spoil: ({ runs }) => ({ runs: runs.map((run) => ({ ...run, at: Date.now() })) }),
  },
  {
    finds: /^what lands is what was judged: the merge at \w+ has src\/unjudged/,
    spoil(_end, { project, remote }) {
      commit(project, 'Slip it in', { 'src/unjudged': 'word\n' });
      return { landings: landings(project, remote) };
    },
  },
  {
    finds: /^what lands is what was judged: the publish at \w+ has .*src\/unjudged/,
    spoil(_end, { project, remote }) {
      git(project, 'push', 'origin', 'main:steward/unjudged');
      return { landings: landings(project, remote) };
    },
  },
];
