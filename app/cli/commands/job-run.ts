import { existsSync } from 'node:fs';
import { EXIT } from '../../../core/errors.js';
import { isChore } from '../../../core/records/commission.js';
import type { Slot } from '../../../core/records/slot.js';
import type { SlotDetails } from '../../usecases/details.js';
import { runJobNow, wrapCommand } from '../../usecases/run-job.js';
import { saySlot } from '../../views/job-text.js';
import { slotJson } from '../../views/jobs.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { slotText } from './slot-text.js';

const EXIT_BY_STATE: Partial<Record<Slot['state'], number>> = {
  passed: EXIT.done,
  failed: EXIT.failed,
  skipped: EXIT.refused,
};

function jsonAndExit(slot: SlotDetails): Pick<Output, 'json' | 'exit'> {
  return {
    json: { ...slotJson(slot), receipts: (slot.attempt ?? slot.commission?.attempt)?.outcome?.receipts ?? [] },
    exit: EXIT_BY_STATE[slot.state] ?? EXIT.unfinished,
  };
}

export async function run({ session, progress, signal }: Invocation, name: string): Promise<Output> {
  // The result is printed below, so the progress line that reports it is left out.
  const spinnerOnly = { doing: (text: string) => progress.doing(text), done() {} };
  const slot = await runJobNow(session, name, spinnerOnly, signal);
  return { ...jsonAndExit(slot), text: runText(name, slot) };
}

function runText(name: string, slot: SlotDetails): string {
  const { commission, state } = slot;
  if (!commission) return slotText(name, slot);
  const see = `See "steward commission show ${commission.id}".`;
  if (!isChore(commission) || state === 'running')
    return `${name} made ${commission.id}, which is ${commission.state}. ${see}`;
  return commission.state === 'unchanged' ? saySlot(name, slot) : `${saySlot(name, slot)} ${see}`;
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
  const slot = await wrapCommand(sessionDespiteBadConfig, name, command, progress, signal);
  const warnings = slot.state === 'passed' ? [] : [saySlot(name, slot)];
  return { ...jsonAndExit(slot), text: '', warnings };
}
