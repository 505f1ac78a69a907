import type { Commission } from '../core/records/commission.js';
import type { Observation } from '../core/records/finding.js';
import type { Item, Signal } from '../core/records/item.js';
import type { Ruling } from '../core/records/ruling.js';
import { DAY } from '../core/time/duration.js';
import type { Detector } from './detector.js';
import { PLANTED_AT, PLANTED_ITEM } from './planted.js';
import { asksForAuthor, closingCommit, quote } from './silence-rules.js';

/** For how long after an item is closed the detector checks its evidence. */
const RECENT = 14 * DAY;

const CLASSES = {
  supported: 'its signals show that the work was done',
  unsupported: 'its signals only mention the work, or say that it is unfinished, blocked or put off',
};

/** Finds where an item's state and the evidence about it disagree. */
export const closure: Detector = {
  name: 'closure',
  planted: {
    view: { closedSince: () => [{ ...PLANTED_ITEM, state: 'done', movedAt: PLANTED_AT, movedBy: 'source' }] },
    finds: 'closed-without-evidence',
  },
  async detect(view) {
    const closed = view.closedSince(view.now - RECENT);
    const open = new Map([...view.touchedItems(), ...view.vanishedItems()].map((item) => [item.id, item]));
    const rulings = view.rulings().filter(({ warrant, provision }) => warrant === 'author' && provision === null);
    const observations = [...open.values()].flatMap((item) => {
      const found = checkOpenItem(item, view.signalsOf(item.id), rulings);
      // While steps are under way, no commit can have finished the item, whatever its message says.
      const isEarly = found?.class === 'finished-by-commit' && view.hasPlanUnderWay(item.id);
      return found && !isEarly ? found : [];
    });

    const doubtful: Item[] = [];
    for (const item of closed.filter(({ movedBy }) => movedBy === 'source' || movedBy === 'author')) {
      const evidence = evidenceOf(item, view.signalsOf(item.id), view.commissionsOf(item.id));
      if (evidence === 'none')
        observations.push(closedWithoutEvidence(item, 'no commit, verdict or note speaks of it'));
      if (evidence === 'words' && item.movedBy === 'source') doubtful.push(item);
    }

    // A model can add a finding here. It can never remove a finding.
    const cases = doubtful.map(({ id, priority, movedAt }) => ({ item: id, priority, since: movedAt ?? 0 }));
    const { classes, classifying } = (await view.classify?.(CLASSES, cases)) ?? {};
    for (const item of doubtful) {
      const classification = classes?.get(item.id);
      if (classification?.class === 'unsupported')
        observations.push({ ...closedWithoutEvidence(item, classification.because), classifiedBy: 'model' });
    }
    return { observations, examined: closed.length + open.size, skipped: 0, classifying };
  },
};

function evidenceOf(
  { movedAt }: Item,
  signals: readonly Signal[],
  commissions: readonly Commission[],
): 'record' | 'words' | 'none' {
  const isAccepted = commissions.some(
    ({ state, terms }) =>
      state === 'merged' || (state === 'passed' && terms.kind !== 'change' && terms.kind !== 'plan'),
  );
  const isClosedByRecord = signals.some(
    ({ kind, closes, at }) => closes || (kind === 'answer' && at >= (movedAt ?? 0)),
  );
  if (isAccepted || isClosedByRecord) return 'record';
  const isMentioned = signals.some(
    ({ kind, text }) => kind === 'commit' || (kind === 'note' && text !== 'Reopened') || text.startsWith('Comment:'),
  );
  return isMentioned ? 'words' : 'none';
}

function closedWithoutEvidence({ id, movedAt, movedBy, file }: Item, why: string): Observation {
  const about = { key: id, item: id, since: movedAt };
  if (movedBy === 'author')
    return { ...about, class: 'closed-on-your-word', because: `you closed it without evidence: ${why}` };
  return { ...about, class: 'closed-without-evidence', because: `it was closed in ${file}, and ${why}` };
}

function checkOpenItem(item: Item, signals: readonly Signal[], rulings: readonly Ruling[]): Observation | null {
  const { id, vanishedAt, file } = item;
  const about = { key: id, item: id };
  const closing = closingCommit(signals);
  if (closing)
    return {
      ...about,
      class: 'finished-by-commit',
      since: closing.at,
      because: `commit ${quote(closing.text)} says that it finishes this`,
    };
  if (vanishedAt !== null)
    return {
      ...about,
      class: 'vanished',
      since: vanishedAt,
      because: `it is no longer in ${file}, and was never closed`,
    };

  const ruling = rulings.findLast(({ items }) => items.includes(id));
  const isStale =
    ruling &&
    file !== null &&
    asksForAuthor(item) &&
    !signals.some(({ kind, at }) => kind === 'tracker' && at > ruling.at);
  if (!isStale) return null;
  return {
    ...about,
    class: 'answered',
    since: ruling.at,
    because: `its row in ${file} still asks for you, and you answered in ${ruling.id}`,
  };
}
