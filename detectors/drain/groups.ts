import type { FindingClass } from '../../core/records/finding.js';
import { DEFAULT_PRIORITY } from '../../core/records/item.js';
import { count, numberInWords, pluralize } from '../../core/text/words.js';
import { DAY } from '../../core/time/duration.js';
import type { FindingsGroup } from '../../decisions/kinds/findings.js';
import type { Ranked } from './rank.js';

const STALLED_GROUPS = {
  pressing: {
    question: (these) => `Keep ${these('pressing item')} that nobody is moving?`,
    why: 'High-priority work has gone quiet. Either it needs someone, or it is not pressing after all.',
    moves: ['keep', 'tonight', 'park', 'drop'],
    weight: 5,
  },
  started: {
    question: (these, n) => `Park ${these()} that ${pluralize(n, 'was', 'were')} started and then left?`,
    why: 'The tracker shows this as work in progress, and there is no sign of anyone on it.',
    moves: ['park', 'tonight', 'keep', 'drop', 'close'],
    weight: 4,
  },
  old: {
    question: (these, n) => `Park ${these()} that ${pluralize(n, 'has', 'have')} been quiet for two weeks or more?`,
    why: 'Parking loses nothing, and leaves the open list showing what is really under way.',
    moves: ['park', 'tonight', 'keep', 'drop'],
    weight: 3,
  },
  low: {
    question: (these) => `Park ${these('low-priority item')}?`,
    why: 'This work was ranked below the rest, and has since gone quiet.',
    moves: ['park', 'tonight', 'keep', 'drop'],
    weight: 2,
  },
  recent: {
    question: (these) => `Keep ${these()} that went quiet in the last two weeks?`,
    why: 'Work that paused this recently is often still wanted.',
    moves: ['keep', 'tonight', 'park', 'drop'],
    weight: 1,
  },
} satisfies Record<string, Omit<FindingsGroup, 'name'>>;

/**
 * Group names are stored in cards. `blind` is for checks that cannot be relied on, `unseen` is for reports that did not
 * reach the author, and `unenacted` is for approvals that nothing has acted on.
 */
const OTHER_GROUPS = {
  import: {
    question: (_, n) => `Park the old backlog, ${count(n, 'item')} that had gone quiet before Steward came?`,
    why: 'None is pressing or started. Parking loses nothing, and you are asked this only once.',
    moves: ['park', 'no', 'keep'],
    weight: 9,
  },
  plan: {
    question: (_, n) => `Do ${n === 1 ? 'this one' : `these ${numberInWords(n)}`} tonight?`,
    why: 'Each would be commissioned with the brief shown, and left on a branch for you.',
    moves: ['tonight', 'no'],
    weight: 8,
  },
  overdue: {
    question: (these) => `Take up ${these('overdue item')}?`,
    why: 'The due date has passed. To put it off, change the date in the tracker, and this card goes by itself.',
    moves: ['tonight', 'keep', 'close', 'park', 'drop'],
    weight: 10,
  },
  'long-overdue': {
    question: (these, n) => `Park ${these()} that ${pluralize(n, 'is', 'are')} more than a month overdue?`,
    why: 'A date that passed so long ago seldom still holds. Parking loses nothing.',
    moves: ['park', 'tonight', 'keep', 'close', 'drop'],
    weight: 3.5,
  },
  'at-risk': {
    question: () => 'Will you see to this work of yours, which could be lost or forgotten?',
    why: 'Steward pushes and deletes none of it. If you know about it, dismiss it.',
    moves: ['keep', 'dismiss'],
    weight: 0.5,
  },
  waiting: {
    question: (these, n) => `Keep ${these()} that ${pluralize(n, 'seems', 'seem')} to be waiting on you?`,
    why: 'Nothing will move here until you decide, review or reply.',
    moves: ['keep', 'park', 'drop', 'close'],
    weight: 7,
  },
  finished: {
    question: (these, n) => `Close ${these()} that ${pluralize(n, 'looks', 'look')} finished?`,
    why: 'There are signs that the work was done and never closed.',
    moves: ['close', 'keep'],
    weight: 6,
  },
  vanished: {
    question: (these, n) => `Park ${these()} that ${pluralize(n, 'is', 'are')} no longer in the tracker?`,
    why: 'Being deleted is not being done. If the tracker lists only part of its rows, fix that, and this card goes by itself.',
    moves: ['park', 'close', 'drop', 'keep'],
    weight: 5.5,
  },
  unproven: {
    question: (these, n) => `Accept ${these()} that ${pluralize(n, 'was', 'were')} closed with no evidence?`,
    why: 'The tracker says done, and nothing else on record does.',
    moves: ['dismiss', 'reopen'],
    weight: 0,
  },
  base: {
    question: (_these, _n, [row]) => `Fix ${row?.title}?`,
    why: 'New work starts from this branch. This card goes by itself once the checks pass on it.',
    rowTitle: 'What fails',
    moves: ['tonight', 'keep', 'dismiss'],
    weight: 110,
  },
  breaches: {
    question: (these, n) => `What about ${these('place')} that ${pluralize(n, 'breaks', 'break')} a ruling?`,
    why: 'What you ruled is not so there. If you no longer want it, "steward ruling revoke" ends a ruling.',
    moves: ['keep', 'tonight', 'dismiss'],
    weight: 90,
  },
  unenacted: faultGroup(
    'approval',
    'that nothing has acted on',
    'You said yes, and it has not happened. "steward status" shows whether anything holds the work up.',
    90,
  ),
  blind: faultGroup(
    'check',
    'that Steward cannot rely on',
    'Until this is fixed, a quiet report may only mean that nothing looked.',
    100,
  ),
  drifted: faultGroup(
    'change',
    'that did not hold',
    'It was made on purpose, and is no longer as it was meant to be.',
    80,
  ),
  unconsumed: faultGroup(
    'queue',
    'that nothing is emptying',
    'It is being added to, and its consumer has done nothing.',
    70,
  ),
  oversize: faultGroup('file', 'over the size that you set', 'Whatever reads it may be cutting it short.', 60),
  unseen: faultGroup(
    'fault',
    'in reaching you with a report',
    '"steward doctor" tries the voice and each channel.',
    60,
  ),
  jobs: faultGroup(
    'sign',
    'of a job that is not doing its work well',
    '"steward job history NAME" has its runs and its scores.',
    20,
  ),
  unsaved: faultGroup('folder', 'of work that was never saved', 'Steward never removes unsaved work.', 80),
  leftovers: faultGroup(
    'leftover',
    'in the workspace',
    'Steward did not start or make this, so it will not end or remove it.',
    0,
  ),
} satisfies Record<string, Omit<FindingsGroup, 'name'>>;

/** A group for problems that only the author can fix. The finding is resolved automatically after the fix. */
function faultGroup(noun: string, what: string, why: string, weight: number): Omit<FindingsGroup, 'name'> {
  return { question: (these) => `Will you see to ${these(noun)} ${what}?`, why, moves: ['keep', 'dismiss'], weight };
}

type GroupName = keyof typeof STALLED_GROUPS | keyof typeof OTHER_GROUPS;

export const GROUPS: ReadonlyMap<string, FindingsGroup> = new Map(
  Object.entries({ ...OTHER_GROUPS, ...STALLED_GROUPS }).map(([name, group]) => [name, { ...group, name }]),
);

/**
 * `queued` and `snoozed` are for findings that no answer can help. `queued` stays visible until fixed; `snoozed` is
 * only recorded.
 */
const GROUP_BY_CLASS: Record<Exclude<FindingClass, 'stalled'>, GroupName | 'queued' | 'snoozed'> = {
  'waiting-on-author': 'waiting',
  'looks-finished': 'finished',
  'finished-by-commit': 'finished',
  overdue: 'overdue',
  'long-overdue': 'long-overdue',
  'overdue-taken-up': 'snoozed',
  'due-soon': 'snoozed',
  unpushed: 'at-risk',
  'forgotten-branch': 'at-risk',
  'old-stash': 'at-risk',
  vanished: 'vanished',
  'closed-without-evidence': 'unproven',
  'closed-on-your-word': 'snoozed',
  answered: 'snoozed',
  'queue-unconsumed': 'unconsumed',
  'drain-behind': 'queued',
  'over-ceiling': 'oversize',
  unvoiced: 'unseen',
  unannounced: 'unseen',
  'base-red': 'base',
  'check-unavailable': 'blind',
  'check-flaky': 'blind',
  'check-slower': 'snoozed',
  'ruling-broken': 'breaches',
  'not-enacted': 'unenacted',
  'probe-unavailable': 'blind',
  unwatched: 'blind',
  drifted: 'drifted',
  'checkback-unknown': 'blind',
  'job-failed': 'queued',
  'job-unverified': 'queued',
  'job-unknown': 'queued',
  'job-overdue': 'queued',
  'job-inert': 'jobs',
  'job-unreliable': 'jobs',
  'job-missed': 'jobs',
  'job-costly': 'jobs',
  'idle-agent': 'leftovers',
  orphan: 'leftovers',
  'old-checkout': 'leftovers',
  'unsaved-work': 'unsaved',
  'detector-stopped': 'blind',
  'detector-skipping': 'blind',
  'detector-blind': 'blind',
};

export const OLD_AFTER: number = 14 * DAY;

export function groupOf({ finding, item, ageMs }: Ranked): GroupName | 'queued' | 'snoozed' {
  if (finding.class !== 'stalled') return GROUP_BY_CLASS[finding.class];
  const priority = item?.priority ?? DEFAULT_PRIORITY;
  if (priority < DEFAULT_PRIORITY) return 'pressing';
  if (item?.started) return 'started';
  if (priority > DEFAULT_PRIORITY) return 'low';
  return ageMs >= OLD_AFTER ? 'old' : 'recent';
}
