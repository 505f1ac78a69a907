import {
  doesNotHold,
  sayClaimCounts,
  sayPlace,
  type TestedClaim,
  type TestedClaims,
  worstFirst,
} from '../../core/records/claim-results.js';
import { quoteModel } from '../../core/text/quote.js';
import { clip } from '../../core/text/text.js';
import { asSentence, capitalize } from '../../core/text/words.js';
import { blocks, bullets, code, plain, prose } from '../render/markdown.js';

const MAX_QUOTE_SHOWN = 300;

function quoteAt(evidence: Parameters<typeof sayPlace>[0] & { quote: string }): string {
  return `${code(sayPlace(evidence))}: ${code(clip(evidence.quote, MAX_QUOTE_SHOWN).trim() || 'no quotation')}`;
}

/** Its first letter is left as it is, because it may begin a name in the code. */
function quotedSentence(words: string): string {
  return plain(quoteModel(/[.!?]$/.test(words) ? words : `${words}.`));
}

/** The mark comes first, so that no excerpt of a report starts with an unmarked claim. `who` names its seat. */
function markedClaim({ status, claim }: TestedClaim, who?: string): string {
  return `**${capitalize(status)}${who ? `, from ${plain(who)}` : ''}.** ${quotedSentence(claim)}`;
}

function againstClaim({ fault, refutation }: TestedClaim): string | null {
  if (refutation) return `The reviewer: ${quotedSentence(refutation.because)}`;
  return fault && plain(asSentence(`but ${fault}`));
}

/** One line for the page, with the claim's evidence and what stands against it. */
export function claimLine(claim: TestedClaim, who?: string): string {
  const { refutation } = claim;
  return prose(
    markedClaim(claim, who),
    `It quotes ${quoteAt(claim)}.`,
    againstClaim(claim),
    refutation && `That rests on ${quoteAt(refutation)}.`,
  );
}

/** Places and code are left out, because they are of no use to a listener. */
export function claimAloud(claim: TestedClaim, who?: string): string {
  return prose(markedClaim(claim, who), againstClaim(claim));
}

export function claimsSection({ claims }: TestedClaims): { page: string; aloud: string } {
  const sorted = worstFirst(claims);
  const around = (list: string): string => blocks('## Its claims', list, '## Its report, in its own words');
  return {
    page: around(bullets(sorted.map((claim) => claimLine(claim)))),
    aloud: around(blocks(...sorted.map((claim) => claimAloud(claim)))),
  };
}

/** For a report that only quotes the work: the counts, and each claim that does not hold. */
export function claimsInBrief(tested: TestedClaims | null): string | false {
  if (!tested) return false;
  const against = worstFirst(tested.claims).filter(doesNotHold);
  return blocks(plain(sayClaimCounts(tested)), bullets(against.map((claim) => claimLine(claim))));
}
