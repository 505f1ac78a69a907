import { z } from 'zod';
import { duration, keyword, list, text } from './fields.js';

const Settings = z.strictObject({
  checks: list(text).optional().describe('The names of the checks to run. By default, all of them'),
  every: duration.prefault('7d').describe('How often they are run on a base that has not moved'),
  timeout: duration.prefault('30m').describe('How long one run of a check may take'),
  bisect: z
    .union([keyword(['off']), duration], { error: 'must be off, or a duration such as 30m' })
    .prefault('30m')
    .describe('How long a night searches for the first bad commit, or `off`'),
});
export type HealthSettings = z.output<typeof Settings>;

export const Health = z.union([keyword(['off']), Settings], {
  error: 'must be off, or settings such as { checks: [test], every: 7d, timeout: 30m, bisect: 30m }',
});
