import type { Commission } from '../../core/records/commission.js';
import { type Feedback, feedbackOf } from '../../core/records/feedback.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import type { Store } from '../../store/store.js';
import type { Section } from './fit-material.js';

/** The feedback of the revisions since the last push. What an earlier one was given has been answered and published. */
export function unpublishedFeedback(store: Store, { id, carryOver: { revisions = [] } }: Commission): Feedback[] {
  if (!revisions.some(({ feedback }) => feedback)) return [];
  const pushed = pullRequestOf(store, id)?.attempt;
  const first = revisions.findIndex(({ of }) => of === pushed);
  return revisions.slice(Math.max(first, 0)).flatMap(({ feedback = [] }) => feedback);
}

/** Each has a source, so that the model gets it as untrusted material. */
export function feedbackSections(store: Store, commission: Commission): Section[] {
  const feedback = unpublishedFeedback(store, commission);
  const section = (kind: Feedback['kind'], source: string): Section[] => {
    const texts = feedbackOf(feedback, kind).map(({ name, text }) => `${name}\n${text}`);
    return texts.length > 0 ? [{ name: `the ${source}`, source, texts, prefers: 'last' }] : [];
  };
  return [...section('check', 'pull request’s failed checks'), ...section('comment', 'pull request’s comments')];
}
