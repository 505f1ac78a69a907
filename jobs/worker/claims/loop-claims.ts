import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { ACCOUNT_FIELDS, deliversNothing, WORK_OUTCOMES } from '../../../core/records/account.js';
import { type ClaimsReceipt, MAX_CLAIMS, StatedClaim } from '../../../core/records/claims.js';
import type { Receipt } from '../../../core/records/receipt.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { clip } from '../../../core/text/text.js';
import { accountFrom } from '../account-fields.js';
import type { LoopResult } from '../loop/loop.js';
import { type Tool, tool } from '../loop/tool.js';
import type { Toolbox } from '../loop/toolbox.js';
import { checkClaims } from './check.js';
import type { Quotable } from './look-up.js';
import { recordingInto } from './recording.js';

/** After this many, the work is taken as it is, so that a model that cannot correct itself does not spend its cap. */
const MAX_CORRECTIONS = 2;

const FINISH_FIELDS = {
  outcome: z.enum(WORK_OUTCOMES).optional().describe(ACCOUNT_FIELDS.outcome),
  report: z.string().max(LIMITS.noteBytes),
  claims: z.array(StatedClaim).default([]).describe('Each finding of the report, with the quotation that shows it'),
  notDone: z.string().optional().describe(ACCOUNT_FIELDS.notDone),
  followUps: z.array(z.string()).optional().describe(ACCOUNT_FIELDS.followUps),
  evidence: z.array(z.string()).optional().describe(ACCOUNT_FIELDS.evidence),
};

/** Takes the claims of a model in the tool loop, and tells it what is wrong with them while it can still correct that. */
export class LoopClaims {
  private handedIn: { result: LoopResult; claims: StatedClaim[] } | null = null;
  private corrections = 0;

  constructor(
    private readonly quotable: Quotable,
    private readonly redactor: Redactor,
  ) {}

  /** The same tools, with their results kept for quoting, and a `finish` that takes claims. */
  equip(toolbox: Toolbox): Toolbox {
    const offered = toolbox.offered.map((offer) =>
      offer.name === 'finish' ? this.finishTool() : recordingInto(this.quotable.sources, offer),
    );
    return { ...toolbox, offered };
  }

  /**
   * Adds the receipt for the claims, and returns the work's result. A model that stops short while it corrects its
   * claims keeps the work that it had handed in.
   */
  async settle(ended: LoopResult, receipts: Receipt[]): Promise<LoopResult> {
    const { result: earlier, claims = [] } = this.handedIn ?? {};
    const gaveUp = ended.ending.kind === 'limit' || (ended.ending.kind === 'finished' && !ended.account);
    const result = earlier && gaveUp ? earlier : ended;
    if (result.ending.kind === 'finished')
      receipts.push(await checkClaims(result.text, claims, this.quotable, this.redactor));
    return result;
  }

  private finishTool(): Tool {
    return tool(
      'finish',
      'End the work, and hand in its outcome, your report and its claims. The report is the work itself.',
      FINISH_FIELDS,
      async ({ report, claims, ...fields }) => {
        const result = { text: report, ending: { kind: 'finished' }, account: accountFrom(fields) } as const;
        this.handedIn = { result, claims };
        if (deliversNothing(result.account.outcome) || this.corrections >= MAX_CORRECTIONS) return result;
        const faults = faultsIn(await checkClaims(report, claims, this.quotable, this.redactor));
        if (faults.length === 0) return result;
        this.corrections += 1;
        return {
          text: `Not finished yet. As it is, the work would fail:\n${faults.join('\n')}\nLook again where you need to. Correct each of these, or take it out of the claims and the report. Then call finish again, with the whole report and all its claims.`,
        };
      },
    );
  }
}

function faultsIn({ claims, overLimit, missingLines }: ClaimsReceipt): string[] {
  return [
    ...(claims.length === 0 ? ['There are no claims. Give at least one.'] : []),
    ...(overLimit > 0 ? [`There are more than ${MAX_CLAIMS} claims. Keep those that matter most.`] : []),
    ...claims.flatMap(({ place, lookup }, index) =>
      'fault' in lookup ? `Claim ${index + 1}, at ${JSON.stringify(clip(place, 120))}: ${lookup.fault}.` : [],
    ),
    ...missingLines.slice(0, MAX_CLAIMS).map((cited) => `The report cites ${cited}, which does not exist.`),
  ].map((fault) => `- ${fault}`);
}
