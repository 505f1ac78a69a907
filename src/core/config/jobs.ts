import { posix } from 'node:path';
import { z } from 'zod';
import { DAY } from '../duration.js';
import { EFFECTS } from '../records/effect.js';
import { scheduleFault } from '../schedule.js';
import { ALWAYS_PROTECTED } from '../workspace.js';
import { duration, list, text, variable, word, zone } from './fields.js';

export const JOB_NAME = /^[\p{L}\d][\p{L}\d_.-]{0,63}$/u;
export const JOB_NAME_HELP = 'must be up to 64 letters, digits, dots, dashes and underscores';

const schedule = z
  .string()
  .trim()
  .superRefine((cron, context) => {
    const fault = scheduleFault(cron);
    if (fault) context.addIssue({ code: 'custom', message: fault });
  });

const Job = z
  .strictObject({
    schedule: schedule.optional(),
    timezone: zone.optional(),
    run: text.optional(),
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
    for (const key of job.wrapped ? [] : (['schedule', 'run'] as const)) {
      if (job[key] === undefined) refuse('is missing', key);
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

export const Jobs = z.record(z.string().regex(JOB_NAME, `is not a job's name, which ${JOB_NAME_HELP}`), Job);

/** For a job that is wrapped and not configured. It ran with no time limit before, so it gets the longest. */
export const UNLISTED_JOB: JobConfig = Job.parse({ wrapped: true, timeout: '24h' });
