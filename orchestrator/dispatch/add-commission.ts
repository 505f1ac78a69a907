import { posix } from 'node:path';
import { type Checks, checkNamed } from '../../core/config/checks.js';
import type { Config } from '../../core/config/schema.js';
import { StewardError } from '../../core/errors.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import {
  type Check,
  type Commission,
  isReadOnly,
  NO_CARRY_OVER,
  type Terms,
  UNPASSED_STATES,
} from '../../core/records/commission.js';
import type { CommissionOrder } from '../../core/records/order.js';
import type { Submission } from '../../core/records/submission.js';
import { globMatcher } from '../../core/text/globs.js';
import { withoutTag } from '../../core/text/subject.js';
import { asTitle, clip } from '../../core/text/text.js';
import { MINUTE } from '../../core/time/duration.js';
import { ALWAYS_PROTECTED, CONFIG_FILE } from '../../core/workspace.js';
import { addItem, resolveItem } from '../../registry/items.js';
import { findCommission, getCommission, insertCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { redactInput } from '../../store/redact.js';
import type { Store } from '../../store/store.js';

export const DEFAULT_TIMEOUT: number = 30 * MINUTE;

/** The default terms for a brief. */
export function termsFor(brief: string, base: CommissionOrder['base']): Terms {
  return {
    kind: base.kind === 'git' ? 'change' : 'document',
    run: null,
    brief,
    seat: null,
    model: null,
    cap: null,
    checks: [],
    evidence: [],
    requires: [],
    effects: [],
    timeoutMs: DEFAULT_TIMEOUT,
  };
}

/** Finds a commission by its id or its bare number. */
export function resolveCommission(store: Store, name: string): Commission {
  const commission = findCommission(store, name.toLowerCase()) ?? findCommission(store, `commission-${name}`);
  if (commission) return commission;
  throw new StewardError('not-found', `There is no commission "${clip(name, 60)}". See "steward commission list".`);
}

/** Each of `given` is the name of a check in steward.yaml, or else a command. */
export function resolveChecks(given: readonly string[], configured: Checks): Check[] {
  // Without such a check, the shell's built-in `test` would run, and every piece of work would fail.
  if (given.includes('test') && !checkNamed(configured, 'test')) {
    throw new StewardError(
      'usage',
      `There is no check named "test". Add it under "checks" in ${CONFIG_FILE}, or give the command itself.`,
    );
  }
  return [...new Set(given)].map((name) => checkNamed(configured, name) ?? { name, run: name });
}

/** Refuses terms that no attempt could meet, or that every attempt would meet. */
export function checkTerms({ kind, run, brief, checks, evidence, requires }: Terms): void {
  if (run !== null && isReadOnly(kind)) {
    throw new StewardError(
      'usage',
      `Work of the kind ${kind} is judged on what a model read and cited, so it needs --brief and not --run.`,
    );
  }
  const texts = {
    '--run': run === null ? [] : [run],
    '--brief': brief === null ? [] : [brief],
    '--check': checks.map((check) => check.run),
    '--require': requires,
    '--evidence': evidence,
  };
  for (const [flag, values] of Object.entries(texts)) {
    for (const value of values) {
      checkSize(flag, Buffer.byteLength(value), LIMITS.noteBytes);
      if (value.trim() === '') throw new StewardError('usage', `${flag} is empty.`);
    }
  }
  const outside = evidence.find((path) => /^(\/|\.\.(\/|$)|\.\/?$)/.test(posix.normalize(path)));
  if (outside) {
    throw new StewardError(
      'usage',
      `--evidence ${outside}: give a file's path from the top of the workspace, inside it.`,
    );
  }
}

/** Why the work could not write the files that it must write. Such work could never finish, so it is not started. */
export function whyCannotWrite(
  { checkout }: Pick<Config, 'checkout'>,
  { kind, evidence }: Terms,
  base: CommissionOrder['base'],
): string | null {
  if (kind === 'change' && base.kind !== 'git') return 'a change needs git, and the workspace has none';
  if (isReadOnly(kind) && evidence[0]) return `it must write ${evidence[0]}, and work of the kind ${kind} is read-only`;
  const unwritable = evidence.find(globMatcher([...ALWAYS_PROTECTED, ...checkout.protect, ...checkout.link]));
  return unwritable ? `it must write ${unwritable}, which is protected or only lent to it` : null;
}

export interface CommissionOptions {
  origin?: Commission['origin'];
  dedupeKey?: string;
  /** The attempt whose files the commission starts with. */
  from?: string | null;
  title?: string;
  item?: string;
  urgent?: boolean;
  spare?: boolean;
  submission?: Submission;
  after?: readonly string[];
}

/** A new commission can only depend on older commissions, so there are no cycles. */
function resolveDependency(store: Store, name: string): string {
  const { id, state } = resolveCommission(store, name);
  if (!UNPASSED_STATES.includes(state)) return id;
  throw new StewardError(
    'usage',
    `${id} is ${state}, so nothing can follow it. Run it again first, with "steward commission retry ${id}".`,
  );
}

/** Commands are kept as they are, since they must run. A check that is named by its command is given a safe name. */
export function redactTerms(store: Store, terms: Terms): Terms {
  const { brief, names } = redactInput(store, { brief: terms.brief, names: terms.checks.map(({ name }) => name) });
  const checks = terms.checks.map((check, index) => {
    const name = names[index] ?? check.name;
    return { ...check, name: names.indexOf(name) === index ? name : `${name} (${index + 1})` };
  });
  return { ...terms, brief, checks };
}

/**
 * Records a commission. If no item is given, it adds one in the same transaction, because all work has an item in the
 * registry.
 */
export function addCommission(store: Store, options: CommissionOptions, terms: Terms): Commission {
  checkTerms(terms);
  return store.write(() => {
    const item = options.item === undefined ? addItem(store, options.title ?? '') : resolveItem(store, options.item);
    if (item.state !== 'open') {
      throw new StewardError(
        'usage',
        `${item.id} is ${item.state}. Open it first, with "steward item reopen ${item.id}".`,
      );
    }
    const title = asTitle(redactInput(store, options.title ?? '')) || withoutTag(item.title) || item.title;
    const ownsItem = options.item === undefined;
    const after = [...new Set(options.after?.map((name) => resolveDependency(store, name)))];
    const id = insertCommission(store, {
      item: item.id,
      title,
      terms: redactTerms(store, terms),
      urgent: options.urgent ?? false,
      spare: options.spare ?? false,
      after,
      ownsItem,
      origin: options.origin ?? 'author',
      dedupeKey: options.dedupeKey ?? null,
      carryOver: { ...NO_CARRY_OVER, from: options.from ?? null, submission: options.submission ?? null },
      createdAt: store.clock.now(),
    });
    record(store, { type: 'commission.added', commission: id, title });
    return getCommission(store, id);
  });
}
