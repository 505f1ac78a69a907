import { posix } from 'node:path';
import { z } from 'zod';
import { DAY } from '../duration.js';
import { COMMISSION_KINDS } from '../records/commission.js';
import { EFFECTS } from '../records/effect.js';
import { scheduleFault } from '../schedule.js';
import { ALWAYS_PROTECTED } from '../workspace.js';
import { duration, list, NAME, NAME_HELP, text, tokenCount, variable, word, zone } from './fields.js';

const schedule = z
  .string()
  .trim()
  .superRefine((cron, context) => {
    const fault = scheduleFault(cron);
    if (fault) context.addIssue({ code: 'custom', message: fault });
  });

const ONLY_WITH_BRIEF = ['kind', 'seat', 'model', 'cap', 'checks', 'evidence', 'requires'] as const;
const NOT_WITH_BRIEF = ['run', 'wrapped', 'reads', 'writes', 'env'] as const;

const Job = z
  .strictObject({
    schedule: schedule.optional(),
    timezone: zone.optional(),
    run: text.optional(),
    /** With a brief, each slot makes a commission, on these terms. */
    brief: text.optional(),
    kind: word(COMMISSION_KINDS).optional(),
    seat: text.optional(),
    model: text.optional(),
    cap: tokenCount.optional(),
    checks: list(text).optional(),
    evidence: list(text).optional(),
    requires: list(text).optional(),
    /** Something else starts it, through `steward job wrap`. Its schedule only says when to expect it. */
    wrapped: z.boolean().default(false),
    paused: z.boolean().default(false),
    gates: list(text).default([]),
    reads: list(text).default([]),
    writes: list(text).default([]),
    env: list(variable).default([]),
    effects: list(word(EFFECTS)).default([]),
    timeout: duration.refine((ms) => ms <= DAY, 'must be at most 24h').prefault('30m'),
    catchUp: word(['once', 'skip', 'all']).default('once'),
    overlap: word(['skip', 'queue']).default('skip'),
  })
  .superRefine((job, context) => {
    const refuse = (message: string, ...path: PropertyKey[]): void =>
      context.addIssue({ code: 'custom', message, path });
    if (!job.wrapped && job.schedule === undefined) refuse('is missing', 'schedule');
    if (!job.wrapped && (job.run ?? job.brief) === undefined) refuse('is missing. A job needs run or brief', 'run');
    for (const key of job.brief === undefined ? ONLY_WITH_BRIEF : NOT_WITH_BRIEF) {
      const value = job[key];
      const given = Array.isArray(value) ? value.length > 0 : Boolean(value);
      if (given) refuse(`is only for a job ${job.brief === undefined ? 'with' : 'without'} a brief`, key);
    }
    for (const [index, written] of job.writes.entries()) {
      const [first = ''] = posix.normalize(written).split('/');
      if (ALWAYS_PROTECTED.includes(first)) refuse(`names ${first}, which no job may write`, 'writes', index);
      else if (/[*?]/.test(written)) refuse('must be a folder or a file, not a glob', 'writes', index);
      else if (first === '..' && !job.effects.includes('outside.write')) {
        refuse('is outside the workspace. To allow that, add "effects: [outside.write]"', 'writes', index);
      }
    }
  });

export type JobConfig = z.output<typeof Job>;

export const Jobs = z.record(z.string().regex(NAME, `is not a job's name, which ${NAME_HELP}`), Job);

/** For a job that is wrapped and not configured. It ran with no time limit before, so it gets the longest. */
export const UNLISTED_JOB: JobConfig = Job.parse({ wrapped: true, timeout: '24h' });
