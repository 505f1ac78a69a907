import type { Facts } from '../facts/facts.js';
import type { PushFact } from '../facts/pushes.js';
import { toCommission } from '../render/links.js';
import { plain, quoted } from '../render/markdown.js';
import type { News } from './news.js';

/** An open pull request is told with the others, so this is only what did not lead to one. */
export function pushNews({ pushes }: Facts): News[] {
  return pushes.flatMap((fact): News[] => {
    const { n, state, commission } = fact.push;
    const text = sayPush(fact);
    if (!text) return [];
    const reminder = state === 'published' || state === 'refused' ? null : `${commission} waits to be published`;
    return [{ rank: 'work', key: `push/${n}/${state}`, text, reminder, links: [toCommission(commission)] }];
  });
}

function sayPush({ push: { state, fault, branch, destination }, title }: PushFact): string | null {
  const work = quoted(title, 70);
  if (state === 'refused') return `${work} was not published: ${plain(fault?.cause ?? '')}.`;
  if (state !== 'published')
    return fault && `${work} is not published yet, and will be tried again: ${plain(fault.cause)}.`;
  const where = plain(`${branch} on ${destination.headRemote}`);
  return destination.whyNoForge && `${work} was pushed to ${where}, with no pull request.`;
}
