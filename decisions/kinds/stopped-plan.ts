import { z } from 'zod';
import { type CardOption, EVIDENCE_LABELS } from '../../core/records/card.js';
import { UNPASSED_STATES } from '../../core/records/commission.js';
import { sayStepNumbers } from '../../core/records/plan.js';
import { clip } from '../../core/text/text.js';
import { asSentence, pluralize } from '../../core/text/words.js';
import { moveItem } from '../../registry/items.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { awaitsMerge } from '../awaiting-merge.js';
import { cardKind, type WorkActions } from '../card-kind.js';
import { rowFor } from '../cards.js';
import { insertWork } from '../plans/insert-work.js';
import { orderPlan } from '../plans/order.js';
import { type PlanProgress, planProgress, type StepProgress, sayLanded, sayStep } from '../plans/progress.js';
import { proposalOf } from '../plans/proposal.js';
import { mayBeDecision } from '../remark.js';
import { needsOption, neverStands } from '../words-on-work.js';

/** A plan that has nothing under way, and has not finished its item. */
export const stoppedPlanCard = cardKind({
  name: 'stopped-plan',
  topic: 'work',
  payload: z.object({ item: z.string(), planner: z.string(), plan: z.string() }),
  moves: ['retry', 'plan', 'close', 'keep'],
  ask(store: Store, subject: string, progress: PlanProgress) {
    const { parent, planner, plan, steps, leavesOut } = progress;
    const left = steps.filter(({ state }) => state === 'stopped').map(({ number }) => number);
    const isOpen = parent.state === 'open';
    const reopen = isOpen ? '' : `open ${parent.id} again, and `;
    const retry: CardOption<'retry'> = { name: 'retry', does: `${reopen}go on with ${sayStepNumbers(left)}` };
    const close: CardOption<'close'> = { name: 'close', does: `mark ${parent.id} as done, and drop any step left` };
    let cause = left.length > 0 ? 'nothing more is under way' : 'the plan did not cover the whole item';
    if (!isOpen) cause = `${parent.id} was marked ${parent.state} in ${parent.file}, so the rest were stopped`;
    return {
      subject,
      origin: 'gate',
      payload: { item: parent.id, planner, plan },
      question: `Go on with “${clip(parent.title, 100)}”?`,
      why: asSentence(`${sayLanded(progress)}, ${left.length > 0 ? 'and' : 'but'} ${cause}`),
      evidence: [
        [EVIDENCE_LABELS.steps, steps.map(sayStep).join('\n')],
        ...(leavesOut === null ? [] : [[EVIDENCE_LABELS.notDone, leavesOut] satisfies [string, string]]),
      ],
      options: [
        ...(left.length > 0 ? [retry] : []),
        { name: 'plan', does: `${reopen}have a model plan what is left` },
        ...(isOpen ? [close] : []),
        { name: 'keep', does: `leave it ${parent.state}` },
      ],
      recommendation: null,
      rows: [rowFor(store, { item: parent.id, title: parent.title }, `steward item show ${parent.id}`)],
      blocks: [],
    };
  },
  undo: { retry: 'restores', plan: 'restores', close: 'restores', keep: 'restores' },
  rules: (card, { item, planner, plan }) => ({
    rank: 170,
    standIn: { never: 'only you can say what becomes of a plan' },
    refreshBeforeAnswer: 'branches',
    rulingFor: neverStands,
    enact({ store, ruling, move: chosen, work }) {
      if (chosen === null && mayBeDecision(ruling.choice)) throw needsOption(card);
      // Words go on with the steps that are left, or else with planning the rest.
      const move = chosen ?? (card.options.some(({ name }) => name === 'retry') ? 'retry' : 'plan');
      const note = chosen === null ? ruling.choice : ruling.note;
      if (move === 'keep') return { did: `${item} is left as it stands.` };
      moveItem(store, getItem(store, item), move === 'close' ? 'done' : 'open', 'ruling');
      if (move === 'close') return { did: `${item} is done, on your word. "steward item reopen ID" undoes that.` };
      if (move === 'plan') {
        const { terms, replaces } = proposalOf(store, planner, plan);
        const id = orderPlan(store, { item: getItem(store, item), terms, replaces, note });
        return { did: `${id} is in line, to plan what is left of ${item}.` };
      }
      const stopped = planProgress(store, item)?.steps.filter(({ state }) => state === 'stopped') ?? [];
      for (const step of stopped) resumeStep(store, work, step, note);
      const numbers = sayStepNumbers(stopped.map(({ number }) => number));
      return { did: asSentence(`${numbers} ${pluralize(stopped.length, 'is', 'are')} under way again`) };
    },
  }),
});

function resumeStep(store: Store, work: WorkActions, { item, commission }: StepProgress, note: string | null): void {
  const { id, state, title, terms, after } = commission;
  moveItem(store, item, 'open', 'ruling');
  if (UNPASSED_STATES.includes(state)) work.resume(id);
  else if (state === 'merged' || (state === 'passed' && !awaitsMerge(store, commission))) {
    // Work that has landed cannot be run again, so what is left of the step gets a commission of its own.
    const brief = terms.brief && [terms.brief, note].filter(Boolean).join('\n\n');
    insertWork(store, { item: item.id, title, terms: { ...terms, brief }, after, ownsItem: true });
  }
}
