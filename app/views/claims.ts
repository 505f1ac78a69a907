import type { TestedClaims } from '../../core/records/claim-results.js';
import { sayLocation } from '../../core/records/claims.js';

/** The fields are null for work that handed in no claims. */
export function testedClaimsJson(tested: TestedClaims | null): object {
  const claims = tested?.claims.map(({ number, claim, place, quote, status, fault, refutation }) => ({
    number,
    claim,
    place,
    quote,
    status,
    fault,
    refutation: refutation && {
      because: refutation.because,
      place: sayLocation(refutation.found),
      quote: refutation.quote,
    },
  }));
  return {
    claims: claims ?? null,
    droppedRefutations: tested?.dropped ?? null,
    whyUnchecked: tested?.whyUnchecked ?? null,
  };
}
