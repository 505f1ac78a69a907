/** One thing that `doctor` or `verify` tried. `off` is a part that is not in use, which is no fault. */
export interface Examination {
  check: string;
  result: 'pass' | 'fail' | 'unavailable' | 'off';
  /** What was seen. */
  detail: string;
  /** How to mend it, or to turn it on. */
  fix: string | null;
}

export type Seen = Omit<Examination, 'check'>;

export function pass(detail: string): Seen {
  return { result: 'pass', detail, fix: null };
}

export function fail(detail: string, fix: string): Seen {
  return { result: 'fail', detail, fix };
}
