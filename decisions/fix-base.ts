import type { Check, Terms } from '../core/records/commission.js';
import { type Breakage, breakagesOf } from '../core/records/health.js';
import { sayCheck } from '../core/records/verdict.js';
import { sayCause } from '../core/text/health.js';
import { asSentence, someOf } from '../core/text/words.js';
import { untrusted } from '../models/prompt.js';
import { lastHealth } from '../store/health.js';
import type { Store } from '../store/store.js';

const MAX_TESTS_LISTED = 30;

/** The work that makes the base green again. It is judged by the checks that fail, whatever other work is judged by. */
export function fixForBase(store: Store, terms: Terms): { title: string; terms: Terms } {
  const red = lastHealth(store).checks.filter(({ breakages }) => breakages.length > 0);
  const failing = red.map(({ check }) => check);
  const others = terms.checks.filter(({ name }) => !failing.some((check) => check.name === name));
  const brief = [
    'The checks fail on the base. Find the cause and fix it, keeping what the commits meant to do. Do not delete, skip or weaken a test.',
    ...breakagesOf(red).map(describe),
  ].join('\n\n');
  return {
    title: 'Make the checks pass on the base again',
    terms: { ...terms, brief, checks: [...failing, ...others] },
  };
}

/** Whoever wrote the commit chose its subject and its tests' names, so they must not read as the author's orders. */
function describe({ check, tests, cause, output }: Breakage & { check: Check }): string {
  const details = [
    tests.length > 0 && `Failing: ${someOf(tests, MAX_TESTS_LISTED)}`,
    asSentence(sayCause(cause)),
    output,
  ];
  const show = cause.kind === 'commit' ? ` See "git show ${cause.commit.hash}".` : '';
  return `${asSentence(`${sayCheck(check.name)} fails`)}${show}\n${untrusted('the failure', details.filter(Boolean).join('\n'))}`;
}
