import { MOST_FOLLOW_UPS, type WorkerAccount } from '../../core/records/account.js';
import { asTitle, clip } from '../../core/text/text.js';

/** What a model or an agent is told of each part of its account. */
export const ACCOUNT_FIELDS = {
  outcome:
    'done: all that was asked. partial: a useful part of it. already-done: it was so before you began. blocked: you could not do it',
  commitMessage: 'For a change: a short imperative subject, a blank line, and why',
  notDone: 'What was asked for, and is not done or not checked',
  followUps: `Up to ${MOST_FOLLOW_UPS} titles of further work, which the author may add as items`,
  evidence: 'For already-done: what shows it. Each is a path:line, the name of a passing test, or a commit hash',
} satisfies Record<keyof WorkerAccount, string>;

const MOST_CITATIONS = 20;
const LONGEST_TEXT = 8000;

/** An account as it is kept, from whichever parts were given. */
export function accountFrom(
  given: { [Part in keyof WorkerAccount]?: WorkerAccount[Part] | null | undefined },
): WorkerAccount {
  const titles = (list: string[] | null | undefined): string[] => [...new Set(list?.map(asTitle))].filter(Boolean);
  const followUps = titles(given.followUps);
  const overflow = followUps.slice(MOST_FOLLOW_UPS).map((title) => `\n- ${title}`);
  return {
    outcome: given.outcome ?? null,
    commitMessage: clip(given.commitMessage?.trim() ?? '', LONGEST_TEXT),
    notDone: clip([given.notDone ?? '', ...overflow].join('').trim(), LONGEST_TEXT),
    followUps: followUps.slice(0, MOST_FOLLOW_UPS),
    evidence: titles(given.evidence).slice(0, MOST_CITATIONS),
  };
}
