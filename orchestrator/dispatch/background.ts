/** What a model needs to know about a commission, besides the brief and the rules. */

import type { Config } from '../../core/config/schema.js';
import { endpointOf, seatNamed } from '../../core/config/seats.js';
import type { CarryOver, Commission } from '../../core/records/commission.js';
import type { Assignment } from '../../core/records/order.js';
import { formatNumber } from '../../core/text/words.js';
import { saveBriefArtifact } from '../../store/brief-artifacts.js';
import { getItem } from '../../store/items.js';
import { redactInput } from '../../store/redact.js';
import { getRuling } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { diagnosisEvidence } from '../night/diagnosis-evidence.js';
import { failureOf } from '../outcomes/retry.js';
import { planMaterial } from '../plans/material.js';
import { reportOf, workUnderRevision } from './earlier-work.js';
import { feedbackSections } from './feedback-material.js';
import { bytesOf, type FittedSection, fitSections, type Section } from './fit-material.js';
import { itemSections, type Recipient } from './item-material.js';

type Background = Pick<Assignment, 'material' | 'events' | 'notes' | 'remarks' | 'earlierReport' | 'withheld'> &
  Pick<CarryOver, 'answers' | 'checkpoint' | 'failure'>;

/** The rest of the spare room is kept for rulings. */
const SHARE_OF_SPARE_ROOM = 0.75;

const EARLIER_REPORT = 'the earlier report';

/** The parts that are never cut. A trial's item is left out, because it would reveal the trial to the model. */
export function requiredBackground(store: Store, config: Config, commission: Commission): Background {
  const { checkpoint, failure, answers, revisions = [], from } = commission.carryOver;
  const { id, ref, title, body } = getItem(store, commission.item);
  const { material, events } =
    commission.terms.kind === 'diagnosis' ? diagnosisEvidence(store, config, commission) : { material: [], events: [] };
  const item = commission.origin === 'trial' ? [] : [{ source: ref ?? id, text: `${title}\n\n${body}`.trim() }];
  const remarks = revisions.flatMap(({ note }) => note ?? []);
  const work = workUnderRevision(store, commission);
  // A later attempt of the revision may have fixed what failed.
  const failed = from === null && work?.verdict?.result === 'failed' ? work.verdict : null;
  return {
    material: [...item, ...planMaterial(store, commission), ...material],
    events,
    checkpoint,
    failure: failure ?? (failed && failureOf(failed.reasons, work?.outcome?.receipts ?? [])),
    answers: answers.filter(({ ruling }) => getRuling(store, ruling).end === null),
    ...(remarks.length > 0 && { remarks }),
    ...(work && commission.terms.kind !== 'change' && { earlierReport: reportOf(store, work) }),
  };
}

/** The required parts, and as much of the rest as fits in `spareBytes`. What does not fit is kept as an artifact. */
export function wholeBackground(
  store: Store,
  config: Config,
  commission: Commission,
  recipient: Recipient,
  spareBytes: number,
): { background: Background; bytesLeft: number } {
  const background = requiredBackground(store, config, commission);
  const { sections, withheld } = itemSections(store, commission, recipient);
  const work = commission.terms.kind === 'change' ? workUnderRevision(store, commission) : null;
  const report: Section[] = work
    ? [{ name: EARLIER_REPORT, source: work.id, texts: [reportOf(store, work)], prefers: 'first' }]
    : [];
  const all = [...sections, ...feedbackSections(store, commission), ...report];
  const fitted = fitSections(redactInput(store, all), spareBytes * SHARE_OF_SPARE_ROOM);

  const seat = seatNamed(config, recipient.seat);
  const canOpen = !(seat && endpointOf(seat).agent);
  for (const section of fitted) {
    const { name, source, shown, isWhole } = section;
    if (!isWhole) withheld.push(sayWithheld(store, section, canOpen));
    if (shown.length === 0) continue;
    if (source === null) background.notes = shown;
    else if (name === EARLIER_REPORT) background.earlierReport = shown.join('');
    else background.material.push({ source, text: shown.join('\n\n') });
  }
  if (withheld.length > 0) background.withheld = withheld;
  const used = bytesOf([...fitted.flatMap(({ shown }) => shown), ...withheld]);
  return { background, bytesLeft: Math.max(0, spareBytes - used) };
}

/** An agent works with its own tools, which cannot open an artifact. */
function sayWithheld(store: Store, { name, source, texts, shown, prefers }: FittedSection, canOpen: boolean): string {
  const artifact = saveBriefArtifact(store, source ?? name, texts.join('\n\n'));
  const which = shown.length < texts.length ? `, from the ${prefers} ${shown.length} of ${texts.length}` : '';
  const amount = `${formatNumber(bytesOf(shown))} of ${formatNumber(bytesOf(texts))} bytes${which}`;
  const how = canOpen ? `"open" reads all of it, as ${artifact}` : `It is kept as ${artifact}, so ask if you need it`;
  return `There was room for only part of ${name}: ${amount}. ${how}.`;
}
