import { z } from 'zod';

export const MAX_CLAIMS = 40;

/** The description of each field, as sent to the model or agent. */
export const CLAIM_FIELDS = {
  claim: 'One statement of fact, which can be read by itself',
  place: 'Where the quotation is: path:line, the address of a page, a record such as report-3, "run 2" or "event 17"',
  quote: 'What shows it: a line or a few, copied exactly from that place, with nothing left out',
};

/** A claim as the model hands it in. Nothing in it has been checked. */
export const StatedClaim = z.object({
  claim: z.string().describe(CLAIM_FIELDS.claim),
  place: z.string().describe(CLAIM_FIELDS.place),
  quote: z.string().describe(CLAIM_FIELDS.quote),
});
export type StatedClaim = z.infer<typeof StatedClaim>;

/** Where Steward found a quotation. */
export const Location = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), path: z.string(), line: z.number(), lastLine: z.number() }),
  z.object({ kind: z.literal('run'), number: z.number(), command: z.string() }),
  /** A page, a record or an event. */
  z.object({ kind: z.literal('text'), source: z.string() }),
]);
export type Location = z.infer<typeof Location>;

/** The result of looking for a quotation. `fault` is a clause, such as `the quotation is not in a.js`. */
const Lookup = z.union([z.object({ found: Location }), z.object({ fault: z.string() })]);
export type Lookup = z.infer<typeof Lookup>;

export const CheckedClaim = StatedClaim.extend({ lookup: Lookup });
export type CheckedClaim = z.infer<typeof CheckedClaim>;

/** The claims of an audit, research or diagnosis, and whether Steward found their quotations. */
export const ClaimsReceipt = z.object({
  type: z.literal('claims'),
  claims: z.array(CheckedClaim),
  /** How many more claims were handed in than `MAX_CLAIMS`. */
  overLimit: z.number(),
  /** Each `path:line` in the report that does not exist. */
  missingLines: z.array(z.string()),
});
export type ClaimsReceipt = z.infer<typeof ClaimsReceipt>;

export const Refutation = z.object({ because: z.string(), quote: z.string(), found: Location });
export type Refutation = z.infer<typeof Refutation>;

/** What came of a fresh context's try at refuting the claims. */
export const RefutationsReceipt = z.object({
  type: z.literal('refutations'),
  /** The claims that it tested, numbered from 1. A refutation is here only if Steward found its quotation. */
  tested: z.array(z.object({ number: z.number(), refutation: Refutation.nullable() })),
  dropped: z.number(),
  /** Why it tested nothing, as a clause. Null if it replied. */
  skipped: z.string().nullable(),
});
export type RefutationsReceipt = z.infer<typeof RefutationsReceipt>;

export function sayLocation(location: Location): string {
  if (location.kind === 'file') return `${location.path}:${location.line}`;
  return location.kind === 'run' ? `run ${location.number}` : location.source;
}
