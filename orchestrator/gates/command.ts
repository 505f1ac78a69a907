import { type ProcessRun, sayEnding, withHint } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';

/**
 * The reason for a command that did not succeed. If Steward could not start it, that does not count against the work.
 */
export function commandReason(command: ProcessRun): Reason {
  const code = command.ending.kind === 'not-started' ? 'not-run' : 'command-failed';
  return { code, message: withHint(`the command ${sayEnding(command.ending)}`, command) };
}
