import { MOST_FOLLOW_UPS, type WorkerAccount } from '../../core/records/account.js';
import { asTitle, clip } from '../../core/text/text.js';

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
