export const EXIT = { done: 0, failed: 1, badInput: 2, refused: 3, unfinished: 4 } as const;

const EXIT_BY_CODE = {
  usage: EXIT.badInput,
  'bad-config': EXIT.badInput,
  'bad-source': EXIT.badInput,
  'not-found': EXIT.badInput,
  'no-base': EXIT.badInput,
  'bad-file': EXIT.badInput,
  'too-large': EXIT.badInput,
  'store-newer': EXIT.badInput,
  'real-record': EXIT.badInput,
  failed: EXIT.failed,
  refused: EXIT.refused,
  'already-ruled': EXIT.refused,
  'lease-lost': EXIT.refused,
  'already-answered': EXIT.refused,
  'store-unavailable': EXIT.unfinished,
  'git-failed': EXIT.unfinished,
  unavailable: EXIT.unfinished,
  interrupted: EXIT.unfinished,
  unexpected: EXIT.unfinished,
} as const;

export type ErrorCode = keyof typeof EXIT_BY_CODE;

/** An expected failure. Its message is for the author: what happened, where, and what to do next. */
export class StewardError extends Error {
  readonly exit: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Extra fields for the error's JSON output. */
    readonly details: object = {},
  ) {
    super(message);
    this.exit = EXIT_BY_CODE[code];
  }
}

/** Converts any error to the code and message that the author sees, in every interface. */
export function toStewardError(error: unknown): StewardError {
  if (error instanceof StewardError) return error;
  const code = isStoreError(error) ? 'store-unavailable' : 'unexpected';
  if (isDiskFull(error)) return new StewardError(code, DISK_FULL);
  return new StewardError(code, `${isStoreError(error) ? 'The store could not be used: ' : ''}${messageOf(error)}`);
}

const DISK_FULL =
  'The disk is full, so that was not recorded. What was on record before is whole. Free some space, and try again.';

export function isStoreError(error: unknown): boolean {
  return codeOf(error)?.startsWith('SQLITE_') === true;
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // Some modules are loaded on first use, which may be weeks after Steward started.
  return codeOf(error)?.endsWith('MODULE_NOT_FOUND')
    ? `${message.split('\n')[0]}. If Steward was updated or moved while it ran, start it again.`
    : message;
}

export function isDiskFull(error: unknown): boolean {
  return codeOf(error) === 'SQLITE_FULL' || codeOf(error) === 'ENOSPC';
}

/** The `code` that Node, SQLite and Steward put on their errors. */
export function codeOf(error: unknown): string | null {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : null;
}
