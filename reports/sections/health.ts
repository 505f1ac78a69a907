import {
  type Breakage,
  breakagesOf,
  type CheckHealth,
  currentBreakages,
  currentChecks,
  isSearching,
  resultOfBase,
} from '../../core/records/health.js';
import { sayCheck } from '../../core/records/verdict.js';
import {
  sayCause,
  sayFailing,
  sayFlaky,
  sayNotChecked,
  saySlower,
  sayUnavailable,
  sayWhyRed,
} from '../../core/text/health.js';
import { asSentence, capitalize } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import type { HealthFacts } from '../facts/health.js';
import { toPage } from '../render/links.js';
import { bullets, code, plain } from '../render/markdown.js';
import { type News, withoutFigures } from './news.js';
import { type Entry, pageOnlyEntry } from './section.js';

const MAX_TESTS_LISTED = 20;

/** A red base comes first, with its newest failure. */
export function healthNews({ health }: Pick<Facts, 'health'>): News[] {
  const { seen } = health;
  if (seen.kind === 'off') return [];
  if (seen.kind !== 'base')
    return [checksNews(seen.kind, `the project’s health was not checked, as ${sayNotChecked(health)}`, null)];
  const { branch, commit } = seen;
  const greenAgain = `${branch} is green again`;
  return [
    ...redNews(health, branch),
    ...(health.isGreenAgain ? [{ ...checksNews(`green/${commit}`, greenAgain, null), rank: 'red-base' as const }] : []),
    ...(resultOfBase(health) === null ? [notCheckedNews(health, branch, commit)] : []),
    ...currentChecks(health).flatMap((checked) => faultNews(checked, branch)),
  ];
}

function checksNews(key: string, sentence: string, reminder: string | null): News {
  return {
    rank: 'checks',
    key: `health/${key}`,
    text: plain(asSentence(sentence)),
    reminder: reminder && plain(reminder),
    links: [toPage('findings')],
  };
}

function redNews(health: HealthFacts, branch: string): News[] {
  return currentBreakages(health).map((breakage, index) => {
    const opening = index === 0 ? `${capitalize(branch)} is red: ` : 'Also, ';
    return {
      rank: 'red-base',
      key: `health/red/${breakage.id}/${stateOf(breakage)}`,
      text: plain(`${opening}${sayFailing(breakage)}. ${asSentence(sayCause(breakage.cause))}`),
      reminder: index === 0 ? plain(`${branch} is still red`) : null,
      links: [toPage('findings')],
    };
  });
}

/** A search that goes on for several nights is news when it begins and when it ends. */
function stateOf(breakage: Breakage): string {
  const { cause } = breakage;
  if (isSearching(breakage)) return 'searching';
  return cause.kind === 'commit' ? cause.commit.hash : cause.kind;
}

function notCheckedNews(health: HealthFacts, branch: string, commit: string): News {
  const wasRed = breakagesOf(health.checks).length > 0 ? '. It was red when it was last checked' : '';
  const sentence = `${branch} was not checked, as ${sayNotChecked(health)}${wasRed}`;
  return checksNews(`not-checked/${commit}`, sentence, `${branch} is still not checked`);
}

function faultNews(checked: CheckHealth, branch: string): News[] {
  const { check, result, flaky, slower } = checked;
  const name = sayCheck(check.name);
  const news: News[] = [];
  if (result === 'unavailable') {
    const sentence = `it is not known whether ${branch} is green: ${sayUnavailable(checked)}`;
    news.push(
      checksNews(
        `unavailable/${check.name}/${withoutFigures(checked.whyUnavailable ?? '')}`,
        sentence,
        `${name} still cannot run`,
      ),
    );
  }
  if (result === 'flaky' || flaky.length > 0) {
    const key = `flaky/${check.name}/${flaky.join()}`;
    news.push(checksNews(key, `a check is flaky: ${sayFlaky(checked)}`, `${name} is still flaky`));
  }
  if (slower) news.push(checksNews(`slower/${check.name}`, saySlower(check, slower), null));
  return news;
}

/** For the page: the full names of the tests that fail, where the news gives one or two. */
export function healthEntries({ health }: Pick<Facts, 'health'>): Entry[] {
  return currentBreakages(health).flatMap((breakage) => {
    const { check, tests } = breakage;
    if (tests.length === 0) return [];
    const withheld = tests.length - MAX_TESTS_LISTED;
    const names = [...tests.slice(0, MAX_TESTS_LISTED).map(code), ...(withheld > 0 ? [`and ${withheld} more`] : [])];
    const heading = plain(`${asSentence(sayWhyRed(breakage))} These fail in ${sayCheck(check.name)}:`);
    return pageOnlyEntry(`${heading}\n\n${bullets(names)}`, toPage('findings'));
  });
}
