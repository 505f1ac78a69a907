import type { JobOrder, Outcome } from '../../core/records/order.js';
import { checkResult, receiptsOf, sayEnding, succeeded, withHint } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { isRecordOf } from '../../core/secrets/redactor.js';
import { clip, oneLine } from '../../core/text/text.js';
import { commandReason } from './command.js';
import { jobLeftFileReasons } from './left-files.js';

/** A job passes when its command succeeded, each of its gates has a passing receipt, and it left no file to be lost. */
export function jobReasons(order: JobOrder, outcome: Outcome): Reason[] {
  return [...runReasons(order, outcome), ...jobLeftFileReasons(order, outcome.receipts)];
}

function runReasons({ gates }: JobOrder, { receipts, fault }: Outcome): Reason[] {
  const [command] = receiptsOf(receipts, 'command');
  if (!command)
    return [{ code: 'not-run', message: `the command never ran: ${fault ?? 'its worker did not say why'}` }];
  if (!succeeded(command.ending)) return [commandReason(command)];

  if (fault) return [{ code: 'gate-unavailable', message: fault }];
  // Two gates that differ only in a secret are recorded alike, so each receipt counts once.
  const unused = receiptsOf(receipts, 'gate');
  return gates.flatMap((run): Reason[] => {
    const index = unused.findIndex((ran) => isRecordOf(ran.run, run));
    const [receipt] = index < 0 ? [] : unused.splice(index, 1);
    const gate = `the gate “${clip(oneLine(receipt?.run ?? run), 60)}”`;
    if (!receipt) return [{ code: 'gate-unavailable', message: `${gate} was not run` }];
    const result = checkResult(receipt.ending);
    const message = withHint(`${gate} ${sayEnding(receipt.ending)}`, receipt);
    return result === 'pass' ? [] : [{ code: result === 'fail' ? 'gate-failed' : 'gate-unavailable', message }];
  });
}
