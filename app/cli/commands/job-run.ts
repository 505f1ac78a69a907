import { existsSync } from 'node:fs';
import { EXIT } from '../../../core/errors.js';
import type { Slot } from '../../../core/records/slot.js';
import type { JobResult } from '../../usecases/run-job.js';
import { runJobNow, wrapCommand } from '../../usecases/run-job.js';
import { slotJson } from '../../views/jobs.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { saySlot, slotText } from './slot-text.js';

const EXIT_BY_STATE: Partial<Record<Slot['state'], number>> = {
  passed: EXIT.done,
  failed: EXIT.failed,
  skipped: EXIT.refused,
};

function jsonAndExit({ slot, commission }: JobResult): Pick<Output, 'json' | 'exit'> {
  return {
    json: { ...slotJson(slot), commission: commission?.id ?? null, receipts: slot.attempt?.outcome?.receipts ?? [] },
    exit: EXIT_BY_STATE[slot.state] ?? EXIT.unfinished,
  };
}

export async function run({ session, progress, signal }: Invocation, name: string): Promise<Output> {
  // The result is printed below, so the progress line that reports it is left out.
  const spinnerOnly = { doing: (text: string) => progress.doing(text), done() {} };
  const result = await runJobNow(session, name, spinnerOnly, signal);
  const { slot, commission } = result;
  const text = commission
    ? `${name} made ${commission.id}, which is ${commission.state}. See "steward commission show ${commission.id}".`
    : slotText(name, slot);
  return { ...jsonAndExit(result), text };
}

/** When the job passes, this prints nothing of its own, because cron mails all output. */
export async function wrap(invocation: Invocation, name: string, args: string[]): Promise<Output> {
  const [first = ''] = args;
  const isShellLine = args.length === 1 && /\s/.test(first) && !existsSync(first);
  const command = {
    argv: isShellLine ? ['/bin/sh', '-c', first] : args,
    echo: { stdout: invocation.flags.json ? process.stderr : process.stdout, stderr: process.stderr },
    env: invocation.callersEnvironment,
  };
  // A mistake in steward.yaml must not stop a command that cron already ran without Steward.
  const { sessionDespiteBadConfig, progress, signal } = invocation;
  const result = await wrapCommand(sessionDespiteBadConfig, name, command, progress, signal);
  const warnings = result.slot.state === 'passed' ? [] : [saySlot(name, result.slot)];
  return { ...jsonAndExit(result), text: '', warnings };
}
