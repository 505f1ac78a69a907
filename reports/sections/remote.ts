import { sayComparison, sayFetchFault, sayOriginal } from '../../core/text/base.js';
import { shortHash } from '../../core/text/health.js';
import { sayDuration } from '../../core/time/duration.js';
import type { Facts } from '../facts/facts.js';
import { toEvents } from '../render/links.js';
import { plain } from '../render/markdown.js';
import { type News, type NewsRank, withoutFigures } from './news.js';
import { type Entry, pageOnlyEntry } from './section.js';

type Known = Pick<Facts, 'remote' | 'now'>;

export function remoteNews(facts: Known): News[] {
  return [...fetchNews(facts), ...standingNews(facts)];
}

function fetchNews({ remote: { standing, fetches }, now }: Known): News[] {
  const found = standing?.kind === 'found' ? standing : null;
  return fetches.flatMap((fetch) => {
    const name = `${fetch.remote}/${fetch.branch}`;
    const isBase = name === (found?.comparison?.upstream ?? `${fetch.remote}/${found?.branch}`);
    const fault = sayFetchFault(fetch);
    // A branch that was never pushed is not missing.
    const wasThere = fetch.fetchedAt !== null || name === found?.comparison?.upstream;
    if (fault === null || (fetch.result === 'missing' && !wasThere)) return [];
    const ages = [
      fetch.fetchedAt !== null && `Steward last fetched it ${sayDuration(now - fetch.fetchedAt)} ago`,
      isBase && found && `the base’s newest commit is ${sayDuration(Math.max(0, now - found.committedAt))} old`,
    ].filter((age) => age !== false && age !== null);
    const isStale = fetch.result !== 'fetched';
    const age = isStale && ages.length > 0 ? `: ${ages.join(', and ')}` : '';
    return {
      rank: 'checks',
      key: `remote/fetch/${name}/${fetch.result}/${withoutFigures(fetch.cause ?? '')}`,
      text: plain(`${fault}. Work went on from what was already here${age}.`),
      reminder: plain(`${name} still cannot be fetched${ages[0] && isStale ? ` (${ages[0]})` : ''}`),
      links: toEvents([fetch]),
    };
  });
}

/** A branch that is behind by more commits each night is the same news, so the keys hold no such count. */
function standingNews({ remote: { standing } }: Known): News[] {
  if (!standing) return [];
  const news = (rank: NewsRank, key: string, text: string, reminder: string | null): News => ({
    rank,
    key: `remote/${key}`,
    text: plain(text),
    reminder: reminder && plain(reminder),
    links: toEvents([standing]),
  });
  if (standing.kind === 'missing')
    return [news('steward-trouble', `missing/${standing.cause}`, standing.cause, 'the base is still missing')];

  const { branch, comparison, original } = standing;
  const all: News[] = [];
  if (comparison && comparison.relation !== 'level') {
    const { relation, upstream, ahead } = comparison;
    // A branch's name keeps its case, even at the start of a sentence.
    const text = `${sayComparison(branch, comparison)}.`;
    all.push(
      relation === 'diverged' || relation === 'rewritten'
        ? news('checks', `${relation}/${upstream}/${ahead}`, text, `${branch} and ${upstream} still differ`)
        : news('other', `${relation}/${upstream}`, text, null),
    );
  }
  if (original) all.push(news('other', `fork/${original.name}`, `Your ${sayOriginal(branch, original)}.`, null));
  return all;
}

/** For the details, every night: the commit that was chosen, and why. */
export function baseEntry({ remote: { standing }, now }: Known): Entry[] {
  if (standing?.kind !== 'found') return [];
  const { branch, commit, committedAt, comparison } = standing;
  const why = comparison ? sayComparison(branch, comparison) : `${branch} is on no remote`;
  const age = sayDuration(Math.max(0, now - committedAt));
  return pageOnlyEntry(plain(`The base was ${shortHash(commit)}, which is ${age} old: ${why}.`), toEvents([standing]));
}
