import type { SlotDetails } from '../../usecases/details.js';
import { processesOf, saySlot } from '../../views/job-text.js';
import { paragraphs } from '../layout.js';
import { processText } from './process-text.js';

/** `saySlot`, followed by the output of the command and of any gate that did not pass. */
export function slotText(subject: string, slot: SlotDetails): string {
  return paragraphs(saySlot(subject, slot), ...processesOf(slot).map(({ label, ran }) => processText(label, ran)));
}
