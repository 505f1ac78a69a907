import type { CommissionAttempt } from '../../../core/records/attempt.js';
import { deliverableOf } from '../../../core/records/attempt.js';
import { sayClaims, testedClaimsIn } from '../../../core/records/claim-results.js';
import { failedChecksIn, sayFailedRun } from '../../../core/records/failure.js';
import { isModelWork } from '../../../core/records/order.js';
import { saySteps } from '../../../core/records/plan.js';
import { accountIn, type Receipt, receiptsOf, succeeded } from '../../../core/records/receipt.js';
import { reviewParts } from '../../../core/records/review.js';
import { formatNumber } from '../../../core/text/words.js';
import type { Workspace } from '../../../core/workspace.js';
import type { CommissionDetails } from '../../usecases/details.js';
import { attemptFacts, sayFailedCheck, sayResult, toolUses } from '../../views/attempt-facts.js';
import { commissionFacts } from '../../views/commission-facts.js';
import { columns, fields, indented, paragraphs } from '../layout.js';
import { processText } from './process-text.js';

const TOOLS_SHOWN = 60;
const FAILURE_CHARS_SHOWN = 4000;

/** A commission's whole record, as terminal text. */
export function commissionText(commission: CommissionDetails, workspace: Workspace, zone: string): string {
  const { id, title, attempts } = commission;
  return paragraphs(
    `${id}: ${title}`,
    fields(commissionFacts(commission)),
    ...attempts.map((attempt) => attemptText(attempt, commission.after, workspace, zone)),
  );
}

function attemptText(attempt: CommissionAttempt, after: readonly string[], workspace: Workspace, zone: string): string {
  const { order, outcome } = attempt;
  const receipts = outcome?.receipts ?? [];
  const account = accountIn(receipts);
  const facts = fields(attemptFacts(attempt, after, workspace, zone));
  const modelText = isModelWork(order) && deliverableOf(attempt)?.text;
  const claims = testedClaimsIn(receipts);
  const body = paragraphs(
    facts,
    toolsText('Its tools', receipts),
    claims && sayClaims(claims),
    modelText && `Its own words:\n${indented(modelText)}`,
    account.steps && `The steps:\n${indented(saySteps(account.steps))}`,
    account.notDone && `It has not done:\n${indented(account.notDone)}`,
    account.followUps.length > 0 && `It proposes next:\n${indented(account.followUps.join('\n'))}`,
    ...reviewParts(attempt).map(([label, text]) => `${label}:\n${indented(text)}`),
    ...receiptsOf(receipts, 'reviewer').map((reviewer) => toolsText('The reviewer’s tools', reviewer.receipts)),
    ...receipts.map((receipt) => receiptText(receipt, order.terms.kind === 'document')),
    ...failedChecksIn(receipts).map((failure) => {
      return `${sayFailedCheck(failure.ran)}:\n${indented(sayFailedRun(failure, FAILURE_CHARS_SHOWN) || 'It printed nothing.')}`;
    }),
  );
  return `Attempt ${attempt.number}: ${sayResult(attempt)}\n${indented(body)}`;
}

function toolsText(heading: string, receipts: readonly Receipt[]): string | false {
  const tools = toolUses(receipts);
  const toolsNote = tools.length > TOOLS_SHOWN ? `, the last ${TOOLS_SHOWN} of ${formatNumber(tools.length)}` : '';
  return tools.length > 0 && `${heading}${toolsNote}:\n${columns(tools.slice(-TOOLS_SHOWN), '  ')}`;
}

/** The output of the command, or of a set-up that failed. A document's output is not shortened. */
function receiptText(receipt: Receipt, isDocument: boolean): string | null {
  if (receipt.type === 'command') return processText('The command', receipt, isDocument);
  return receipt.type === 'setup' && !succeeded(receipt.ending) ? processText('The set-up', receipt) : null;
}
