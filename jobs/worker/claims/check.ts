import { citedLines } from '../../../core/records/citations.js';
import { type CheckedClaim, type ClaimsReceipt, MAX_CLAIMS, type StatedClaim } from '../../../core/records/claims.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { someOf } from '../../../core/text/words.js';
import { lookUp, type Quotable } from './look-up.js';

const MAX_CLAIM_LENGTH = 1000;
const MAX_QUOTE_LENGTH = 2000;

/** Checks a report's claims, and the lines that its text cites. */
export async function checkClaims(
  report: string,
  stated: readonly StatedClaim[],
  quotable: Quotable,
  redactor: Redactor,
): Promise<ClaimsReceipt> {
  const claims: CheckedClaim[] = [];
  for (const claim of stated.slice(0, MAX_CLAIMS)) claims.push(await checkClaim(claim, quotable, redactor));
  return {
    type: 'claims',
    claims,
    overLimit: stated.length - claims.length,
    missingLines: await missingLinesIn(report, quotable),
  };
}

export async function checkClaim(stated: StatedClaim, quotable: Quotable, redactor: Redactor): Promise<CheckedClaim> {
  const { claim, place, quote } = redactor.redactAll(stated);
  const shown = {
    claim: clip(oneLine(claim), MAX_CLAIM_LENGTH),
    place: clip(oneLine(place), MAX_CLAIM_LENGTH),
    quote: clip(quote.trim(), MAX_QUOTE_LENGTH),
  };
  if (shown.claim === '') return { ...shown, lookup: { fault: 'it states nothing' } };
  const lookup = await lookUp(shown.place, quote, quotable);
  const missing = 'found' in lookup ? await missingLinesIn(claim, quotable) : [];
  return { ...shown, lookup: missing.length > 0 ? { fault: `there is no ${someOf(missing, 3)}` } : lookup };
}

/** A stack trace can name lines outside the author's files, so those count if the model was shown them. */
async function missingLinesIn(text: string, { files, sources }: Quotable): Promise<string[]> {
  const lineCounts = new Map<string, number | null>();
  const countLines = async (path: string): Promise<number | null> => {
    if (!lineCounts.has(path)) {
      const file = await files.read(path);
      lineCounts.set(path, file?.text.replace(/\n$/, '').split('\n').length ?? null);
    }
    return lineCounts.get(path) ?? null;
  };
  const missing = new Set<string>();
  for (const { path, line, looksLikeFile } of citedLines(text)) {
    const cited = `${path}:${line}`;
    let length = await countLines(path);
    if (length === null) {
      if (!looksLikeFile || sources.showed(cited)) continue;
      length = 0;
      for (const longer of files.endingIn(path)) length = Math.max(length, (await countLines(longer)) ?? 0);
    }
    if (line < 1 || line > length) missing.add(clip(cited, 120));
  }
  return [...missing];
}
