import { saySkipped } from '../../core/records/feedback.js';
import type { PullRequest } from '../../core/records/pull-request.js';
import { PULL_REQUEST_MOVES } from '../../core/records/pull-request-reading.js';
import { asSentence, capitalize, countInWords } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import { sayWaiting, type Wait, type WaitingPullRequest } from '../../decisions/pull-requests/waiting.js';
import type { Facts } from '../facts/facts.js';
import type { PullRequestFacts } from '../facts/pull-requests.js';
import { type Link, toCommission, toPage } from '../render/links.js';
import { plain, prose, quoted } from '../render/markdown.js';
import type { News } from './news.js';

/** More than this many of one sort would crowd out the rest of the short version. */
const MOST_NAMED = 5;

const REMINDERS: Record<Wait['on'], [one: string, many: string]> = {
  you: ['waits on you', 'wait on you'],
  merge: ['is ready to merge', 'are ready to merge'],
  nobody: ['has no reviewer', 'have no reviewer'],
  reviewers: ['waits for review', 'wait for review'],
  ci: ['waits on CI', 'wait on CI'],
  steward: ['waits on Steward', 'wait on Steward'],
  unknown: ['is unread', 'are unread'],
};

export function pullRequestNews(facts: Facts): News[] {
  const { moved, waiting } = facts.pullRequests;
  const order = Object.keys(REMINDERS);
  const readable = waiting
    .filter(({ pullRequest }) => pullRequest.fault === null)
    .toSorted((a, b) => order.indexOf(a.wait.on) - order.indexOf(b.wait.on));
  return [
    ...someNews(moved.map(movedNews), (n) => `${n} merged, closed or reopened`),
    ...faultNews(facts),
    ...someNews(
      readable.map((each) => waitingNews(facts, each, readable)),
      (n) => `${n} open, and \`steward status\` says whom each waits on`,
    ),
  ];
}

function someNews(all: readonly News[], sayRest: (subject: string) => string): News[] {
  const rest = all.slice(MOST_NAMED);
  const [first] = rest;
  if (!first) return [...all];
  const text = `${capitalize(sayRest(countInWords(rest.length, 'more pull request is', 'more pull requests are')))}.`;
  return [
    ...all.slice(0, MOST_NAMED),
    { ...first, key: rest.map(({ key }) => key).join(), text, links: [toPage('work')] },
  ];
}

function linksTo({ url, number, commission }: PullRequest): Link[] {
  // The address comes from the forge, and must stay inside its link.
  const path = URL.parse(url)?.href.replaceAll('(', '%28').replaceAll(')', '%29');
  return [toCommission(commission), ...(path?.startsWith('http') ? [{ label: `pull request ${number}`, path }] : [])];
}

function movedNews({ event, pullRequest, title }: PullRequestFacts['moved'][number]): News {
  return {
    rank: 'work',
    key: `pull-request/${event.id}`,
    text: prose(`The pull request for ${quoted(title, 70)} ${PULL_REQUEST_MOVES[event.to]}.`, plain(event.note)),
    reminder: null,
    links: linksTo(pullRequest),
  };
}

function waitingNews({ now, silenceAfter }: Facts, waiting: WaitingPullRequest, all: WaitingPullRequest[]): News {
  const { pullRequest, commission, wait, holdsUp } = waiting;
  const idleFor = now - pullRequest.movedAt;
  const idlePeriods = Math.floor(idleFor / silenceAfter);
  const skipped = pullRequest.reading && saySkipped(pullRequest.reading.skipped);
  const { length } = all.filter((other) => other.wait.on === wait.on);
  const [one, many] = REMINDERS[wait.on];
  return {
    rank: wait.on === 'you' || wait.on === 'merge' || holdsUp.length > 0 ? 'work' : 'commits',
    key: `pull-request/${commission.id}/${pullRequest.pushedCommit}/${wait.text}/${skipped}/${[idlePeriods, ...holdsUp].join()}`,
    text: prose(
      `The pull request for ${quoted(commission.title, 70)} ${plain(sayWaiting(waiting, now))}.`,
      idlePeriods > 0 && `Nothing has happened on it for ${sayDuration(idleFor)}.`,
      skipped && asSentence(capitalize(skipped)),
    ),
    reminder: countInWords(length, `pull request ${one}`, `pull requests ${many}`),
    links: linksTo(pullRequest),
  };
}

/** One statement for each cause, and none about what those pull requests were last seen to wait on. */
function faultNews({ pullRequests: { waiting }, now }: Facts): News[] {
  const unread = waiting.filter(({ pullRequest }) => pullRequest.fault !== null);
  return [...new Set(unread.map(({ pullRequest }) => pullRequest.fault ?? ''))].map((fault) => {
    const those = unread.filter(({ pullRequest }) => pullRequest.fault === fault);
    const [first] = those;
    const counted = countInWords(those.length, 'pull request');
    const which = first && those.length === 1 ? `the pull request for ${quoted(first.commission.title, 70)}` : counted;
    const lastRead = Math.min(...those.map(({ pullRequest: { readAt, pushedAt } }) => readAt ?? pushedAt));
    return {
      rank: 'steward-trouble',
      key: `pull-request/unread/${fault}/${those.length}`,
      text: `Steward could not read ${which}, and has known nothing new for ${sayDuration(now - lastRead)}. ${plain(asSentence(fault))}`,
      reminder: `${counted} cannot be read`,
      links: first && those.length === 1 ? linksTo(first.pullRequest) : [toPage('work')],
    };
  });
}
