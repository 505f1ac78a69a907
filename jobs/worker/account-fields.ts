import { MAX_FOLLOW_UPS, type WorkerAccount } from '../../core/records/account.js';
import { asTitle, clip } from '../../core/text/text.js';

const MAX_CITATIONS = 20;
const MAX_TEXT_LENGTH = 8000;

/** Builds the worker's account of its work in the stored form, from whichever fields were given. */
export function accountFrom(
  fields: { [Part in keyof WorkerAccount]?: WorkerAccount[Part] | null | undefined },
): WorkerAccount {
  const titles = (list: string[] | null | undefined): string[] => [...new Set(list?.map(asTitle))].filter(Boolean);
  const followUps = titles(fields.followUps);
  const overflow = followUps.slice(MAX_FOLLOW_UPS).map((title) => `\n- ${title}`);
  return {
    outcome: fields.outcome ?? null,
    commitMessage: clip(fields.commitMessage?.trim() ?? '', MAX_TEXT_LENGTH),
    notDone: clip([fields.notDone ?? '', ...overflow].join('').trim(), MAX_TEXT_LENGTH),
    followUps: followUps.slice(0, MAX_FOLLOW_UPS),
    evidence: titles(fields.evidence).slice(0, MAX_CITATIONS),
  };
}
