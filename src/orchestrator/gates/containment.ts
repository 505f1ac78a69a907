import { globMatcher } from '../../core/globs.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import type { Reason } from '../../core/records/verdict.js';
import { agree, someOf } from '../../core/words.js';

export function containmentReasons({ protect }: CommissionOrder, { files }: Changes): Reason[] {
  const touched = files.map(({ path }) => path).filter(globMatcher(protect));
  if (touched.length === 0) return [];
  const message = `it changed ${someOf(touched, 3)}, which ${agree(touched.length, 'is', 'are')} protected`;
  return [{ code: 'protected-path', message }];
}
