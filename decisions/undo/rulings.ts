import type { Ruling } from '../../core/records/ruling.js';
import { attemptsOf } from '../../store/attempts.js';
import { commissionsIn } from '../../store/commissions.js';
import { ofKind, type StoredConsequence } from '../../store/consequences.js';
import { listRulings, rulingsInForce } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { pinRuling, recordEnactment, writeRuling } from '../rulings.js';
import { answerSameQuestion } from '../subject.js';
import { requestCommissionStop } from '../work.js';

/** Puts the rulings that an answer ended back in force. A ruling's end is final, so each is made again, word for word. */
export function reinstateRulings(store: Store, undone: Ruling, consequences: readonly StoredConsequence[]): string[] {
  const endedByAnswer = ofKind(consequences, 'ruling-end').map(({ subject }) => subject);
  const ended = listRulings(store).filter(
    ({ id, end }) => endedByAnswer.includes(id) || (end?.how === 'superseded' && end.note === undone.id),
  );
  const inForce = rulingsInForce(store);
  return ended.flatMap(({ id, at, end, origin, pinned, ...content }) => {
    if (inForce.some(({ settles }) => answerSameQuestion(settles, content.settles))) return [];
    const channel = content.channel === 'sync' ? undone.channel : content.channel;
    const copy = writeRuling(store, { ...content, channel, card: null, supersedes: null, replaces: [] });
    if (pinned) pinRuling(store, copy.id, true);
    recordEnactment(store, copy, { did: `It puts ${id} back in force, since ${undone.id} was taken back.` });
    return `${id} is back in force, as ${copy.id}.`;
  });
}

/** Stops the running work that has the ruling in its brief, and names the finished work that had it. */
export function recallFromBriefs(store: Store, ruling: Ruling, cause: string): string[] {
  const briefed = commissionsIn(store, ['running', 'passed', 'unverified']).filter(({ id, carryOver }) => {
    const given = attemptsOf(store, id).at(-1)?.order.assignment?.rulings ?? [];
    return !carryOver.restored && given.some((each) => each.id === ruling.id);
  });
  return briefed.map(({ id, state }) => {
    if (state === 'running') requestCommissionStop(store, id, cause);
    return `${id} had it among the rulings in its brief, ${state === 'running' ? 'and begins again without it' : 'so read that work with this in mind'}.`;
  });
}
