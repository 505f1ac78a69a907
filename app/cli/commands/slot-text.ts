import { receiptsOf, succeeded } from '../../../core/records/receipt.js';
import { WENT_WRONG, wentWrong } from '../../../core/records/slot.js';
import { countInWords } from '../../../core/text/words.js';
import type { SlotDetails } from '../../usecases/details.js';
import { paragraphs } from '../layout.js';
import { processText } from './process-text.js';

/** How a slot ended, in one sentence about `subject`. */
export function saySlot(subject: string, { state, note, attempt }: SlotDetails): string {
  if (wentWrong(state)) return `${subject} ${WENT_WRONG[state]}: ${note}.`;
  if (state !== 'passed') return `${subject} was ${state}${note ? `: ${note}` : ''}.`;
  if (!attempt) return note ? `${subject} passed: ${note}.` : `${subject} passed, as a commission.`;
  const gates = receiptsOf(attempt.outcome?.receipts ?? [], 'gate').length;
  return gates > 0
    ? `${subject} passed, with ${countInWords(gates, 'gate')}.`
    : `${subject} passed. It has no gate, so that only says that it exited 0.`;
}

/** `saySlot`, followed by the output of the command and of any gate that did not pass. */
export function slotText(subject: string, slot: SlotDetails): string {
  const receipts = (slot.attempt ?? slot.commission?.attempt)?.outcome?.receipts ?? [];
  return paragraphs(
    saySlot(subject, slot),
    ...receiptsOf(receipts, 'command').map((ran) => processText('The command', ran)),
    ...receiptsOf(receipts, 'gate').map((ran) => !succeeded(ran.ending) && processText(`The gate "${ran.run}"`, ran)),
  );
}
