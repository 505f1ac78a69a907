import { z } from 'zod';
import { type CardEvidence, type CardOption, EVIDENCE_LABELS } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { Feedback, feedbackOf, sayFeedback, saySkipped } from '../../core/records/feedback.js';
import type { FollowedPullRequest } from '../../core/records/pull-request-reading.js';
import { clip } from '../../core/text/text.js';
import { countInWords } from '../../core/text/words.js';
import type { Store } from '../../store/store.js';
import { cardKind } from '../card-kind.js';
import { rowFor } from '../cards.js';

const MOVES = ['revise', 'retry', 'keep'] as const;

interface Asked {
  commission: Commission;
  pullRequest: FollowedPullRequest;
  feedback: Feedback[];
  /** How much more feedback there is. */
  withheld: number;
  /** Why no model can revise it. Null if one can. */
  noSeat: string | null;
}

export function pullRequestSubject(commission: string): string {
  return `pull-request/${commission}`;
}

/** An open pull request with a failed check, a comment, a problem with its base or someone else's commits. */
export const pullRequestCard = cardKind({
  name: 'pull-request',
  topic: 'pull-request',
  payload: z.object({ commission: z.string(), feedback: z.array(Feedback), canRevise: z.boolean() }),
  moves: MOVES,
  ask(store: Store, asked: Asked) {
    const { commission, pullRequest, feedback, noSeat } = asked;
    const options = optionsFor(asked);
    const hasOnlyCommits = feedback.every(({ kind }) => kind === 'commits');
    return {
      subject: pullRequestSubject(commission.id),
      origin: 'merge',
      payload: { commission: commission.id, feedback, canRevise: noSeat === null },
      question: `The pull request for “${clip(commission.title, 100)}” has ${sayFeedback(feedback)}. ${noSeat ? 'What now?' : 'Revise it?'}`,
      why: sayWhy(asked),
      evidence: evidenceFor(asked),
      options,
      recommendation: noSeat || hasOnlyCommits ? null : 'revise',
      rows: [rowFor(store, commission, pullRequest.url)],
      blocks: [],
    };
  },
  undo: { revise: 'restores', retry: 'restores', keep: 'restores' },
  rules: (_, { commission: id, feedback, canRevise }) => ({
    rank: 210,
    standIn: { never: 'only you can decide what other people’s comments and commits lead to' },
    sendsBack: canRevise ? id : null,
    // Without a model, words could do nothing, and would use up the card.
    grantsAuthority: !canRevise,
    staysWhile: { commissions: [id], states: ['passed', 'unverified', 'failed'] },
    refreshBeforeAnswer: 'branches',
    enact({ move, work }) {
      if (move === 'revise') return work.revise(id, feedback);
      if (move !== 'retry') return { did: 'The pull request is left as it is. Only something new on it asks again.' };
      work.resume(id);
      return { did: `${id} is back in line, to be done afresh.` };
    },
  }),
});

function optionsFor({ commission, feedback, noSeat }: Asked): CardOption<(typeof MOVES)[number]>[] {
  const has = (kind: Feedback['kind']): boolean => feedbackOf(feedback, kind).length > 0;
  // Work that is done afresh would lack someone else's commits.
  const canRunAgain = commission.terms.run !== null && !commission.carryOver.revisions?.length && !has('commits');
  return [
    ...(noSeat ? [] : [{ name: 'revise', does: 'have a model revise it, given what this card shows' } as const]),
    ...(canRunAgain && (has('conflict') || has('stale'))
      ? [{ name: 'retry', does: 'run its command afresh, on the new base' } as const]
      : []),
    { name: 'keep', does: 'leave it as it is, and ask again only about something new' },
  ];
}

function sayWhy({ commission: { id }, feedback, noSeat }: Asked): string {
  const way = noSeat
    ? `No model can revise it: ${noSeat}. To change it with a command, run "steward commission revise ${id} --run CMD". Or commit to its branch, and run "steward commission recheck ${id}".`
    : 'A revision goes through the same gate, and nothing is pushed until it is published again.';
  if (feedbackOf(feedback, 'commits').length === 0) return way;
  return `Steward never overwrites someone else’s commits, and its gate has not judged these. A revision starts from them, in the sandbox, and "steward commission recheck ${id}" judges them as they are. ${way}`;
}

function evidenceFor({ pullRequest: { url, reading }, feedback, withheld }: Asked): CardEvidence {
  const evidence = feedback.map(({ kind, name, text }): [string, string] => {
    if (kind === 'check') return [EVIDENCE_LABELS.failedCheck, `${name}\n${text}`];
    if (kind === 'comment') return [EVIDENCE_LABELS.comment, `${name}\n${text}`];
    if (kind === 'stale') return ['Its base', text];
    return kind === 'commits' ? [EVIDENCE_LABELS.othersCommits, text] : ['Conflict', text];
  });
  const skipped = reading ? saySkipped(reading.skipped) : '';
  if (withheld > 0)
    evidence.push(['Not shown', `${countInWords(withheld, 'more', 'more')}, which the next card asks about`]);
  if (skipped) evidence.push(['Other comments', skipped]);
  return [...evidence, ['Pull request', url]];
}
