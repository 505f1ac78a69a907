import { quoteModel } from '../../core/text/quote.js';
import { clip } from '../../core/text/text.js';
import { capitalize, countInWords, listOf, numberInWords } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { toEvents } from '../render/links.js';
import { bullets, plain, prose } from '../render/markdown.js';
import { byImportance, type CommitKind, groupCommits, type ReadCommit, readCommit } from './commit-topics.js';
import type { News } from './news.js';
import { type Entry, pageOnlyEntry } from './section.js';

const TITLE_LENGTH = 90;
const MAX_GROUPS = 8;
const INTRODUCTIONS: Partial<Record<CommitKind, [one: string, many: string]>> = {
  breaking: ['the breaking change', 'the breaking changes'],
  security: ['the security fix', 'the security fixes'],
  fix: ['the fix', 'the fixes'],
};

/** The commits that reached the base, in a sentence or two: how many, whose, about what, and those that matter most. */
export function commitNews({ project: { arrivals } }: Facts): News[] {
  if (!arrivals) return [];
  const all = arrivals.commits.map(readCommit);
  const commits = all.filter(({ isMerge }) => !isMerge);
  if (commits.length === 0) return [];
  const total = commits.length + arrivals.unread;
  const branch = plain(arrivals.branch);
  const notable = byImportance(all).filter(({ kind }, index) => index === 0 || (index === 1 && kind !== 'upkeep'));
  const release = commits.find(({ kind }) => kind === 'release');
  const changes = notable.filter(({ kind }) => !release || kind !== 'upkeep');
  const version = release && `release ${plain(clip(release.title.split(' ').at(-1) ?? '', 24))}`;
  const parts = [listOf(sayCommits(changes)), version].filter(Boolean);
  const names = parts.join(changes.length > 1 ? ', and ' : ' and ');
  const isAllNamed = changes.length + (release ? 1 : 0) >= total;
  const landed = `${capitalize(countInWords(total, 'commit'))} reached ${branch}`;

  let text = `${landed} from ${sayAuthors(commits)}${names && `${isAllNamed ? ':' : ', including'} ${names}`}.`;
  if (total > 3) {
    const whose = arrivals.unread > 0 ? `. The latest ${commits.length} are from` : ' from';
    text = prose(`${landed}${whose} ${sayAuthors(commits)}${sayTopics(commits)}.`, names && `They include ${names}.`);
  }
  const key = `commits/${commits[0]?.hash}`;
  return [{ rank: 'commits', key, text, reminder: null, links: toEvents(arrivals.events) }];
}

/** For the page: a line for each topic, when there are more commits than the news can cover. */
export function commitEntries({ project: { arrivals } }: Facts): Entry[] {
  const commits = arrivals?.commits.filter(({ isMerge }) => !isMerge).map(readCommit) ?? [];
  if (!arrivals || commits.length <= 3) return [];
  const groups = groupCommits(commits, ({ topic, by }) => (by === 'bot' ? 'Automated' : (topic ?? 'Elsewhere')));
  const lines = groups.slice(0, MAX_GROUPS).map(([topic, group]) => {
    const titles = sayCommits(byImportance(group).slice(0, 2));
    const examples = titles.length > 0 ? `${titles.length < group.length ? ', including' : ':'} ${listOf(titles)}` : '';
    return `**${plain(topic)}**: ${countInWords(group.length, 'commit')} from ${sayAuthors(group)}${examples}.`;
  });
  const rest = groups.slice(MAX_GROUPS).flatMap(([, group]) => group).length + arrivals.unread;
  if (rest > 0) lines.push(`And ${countInWords(rest, 'more commit')}.`);
  return pageOnlyEntry(`### Commits on ${plain(arrivals.branch)}\n\n${bullets(lines)}`, toEvents(arrivals.events));
}

/** Two of a kind share their introduction, as in "the fixes A and B". */
function sayCommits(commits: readonly ReadCommit[]): string[] {
  const introductions = commits.map(({ kind, title }) =>
    kind === 'fix' && /^(fix|prevent|avoid)/i.test(title) ? undefined : INTRODUCTIONS[kind],
  );
  return commits.map(({ title }, index) => {
    const words = introductions[index];
    const isShared = words === introductions[index + 1];
    return prose(words !== introductions[index - 1] && words?.[isShared ? 1 : 0], quoteSubject(title));
  });
}

/** Anyone can write a subject, so it is put in quotation marks that it cannot close. A long one is cut between words. */
function quoteSubject(title: string): string {
  return quoteModel(plain(clip(title, TITLE_LENGTH).replace(/,? \S*…$/, '…')));
}

function sayAuthors(commits: readonly ReadCommit[]): string {
  const people = groupCommits(commits, ({ by, author }) => {
    if (by === 'bot') return null;
    return by === 'you' ? 'you' : plain(author) || 'someone unnamed';
  }).map(([name]) => name);
  const bots = groupCommits(commits, ({ by, author }) => (by === 'bot' ? author : null)).map(([name]) => name);
  if (people.length === 0) return listOf(bots.slice(0, 2).map((name) => plain(name.replace('[bot]', ''))));
  const named = people.length > 3 ? [...people.slice(0, 2), `${numberInWords(people.length - 2)} others`] : people;
  return listOf([...named, ...(bots.length > 0 ? [bots.length === 1 ? 'a bot' : 'bots'] : [])]);
}

/** A topic is named only if it has a good share of the commits. */
function sayTopics(commits: readonly ReadCommit[]): string {
  const large = groupCommits(commits, ({ topic, by }) => (by === 'bot' ? null : topic))
    .filter(([, group]) => group.length >= Math.max(2, commits.length / 5))
    .slice(0, 2);
  const [first] = large;
  if (!first) return '';
  if (first[1].length === commits.length) return `, all in ${plain(first[0])}`;
  return `, with ${listOf(large.map(([topic, group]) => `${numberInWords(group.length)} in ${plain(topic)}`))}`;
}
