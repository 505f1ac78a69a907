/** The result of one test by `doctor` or `verify`. `off` means that the part is not in use, which is not a fault. */
export interface Diagnostic {
  check: string;
  result: 'pass' | 'fail' | 'unavailable' | 'off';
  /** What the test found. */
  detail: string;
  /** How to fix the part, or how to turn it on. */
  fix: string | null;
}

export type DiagnosticResult = Omit<Diagnostic, 'check'>;

export function pass(detail: string): DiagnosticResult {
  return { result: 'pass', detail, fix: null };
}

export function fail(detail: string, fix: string): DiagnosticResult {
  return { result: 'fail', detail, fix };
}
