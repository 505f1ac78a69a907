import { existsSync } from 'node:fs';
import { NAME, NAME_HELP } from '../../../core/config/fields.js';
import { EXIT, StewardError } from '../../../core/errors.js';
import type { Slot } from '../../../core/records/slot.js';
import { hasRoom } from '../../../jobs/plan.js';
import { wrapJob } from '../../../orchestrator/dispatch/wrapped-job.js';
import { liveLease } from '../../../orchestrator/runtime/lease.js';
import { attemptAt } from '../../../store/attempts.js';
import { commissionFor } from '../../../store/commissions.js';
import { haltedAt } from '../../../store/halt.js';
import { addSlot, endSlot, getSlot, openSlots } from '../../../store/slots.js';
import { deliverIfAlone } from '../../deliver.js';
import type { Session } from '../../session.js';
import { slotJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { resolveJob } from './job.js';
import { saySlot, slotText } from './slot-text.js';

const EXITS: Partial<Record<Slot['state'], number>> = { passed: EXIT.done, failed: EXIT.failed, skipped: EXIT.refused };

function resultOf({ store }: Session, slot: Slot): Pick<Output, 'json' | 'exit'> {
  const attempt = attemptAt(store, slot.id);
  return {
    json: {
      ...slotJson(slot, attempt),
      commission: commissionFor(store, slot.id)?.id ?? null,
      receipts: attempt?.outcome?.receipts ?? [],
    },
    exit: EXITS[slot.state] ?? EXIT.unfinished,
  };
}

export async function run(invocation: Invocation, name: string): Promise<Output> {
  const { config: job } = resolveJob(invocation.read(), name);
  if ((job.run ?? job.brief) === undefined)
    throw new StewardError('usage', `${name} has no "run". Start it with "steward job wrap ${name} -- COMMAND".`);
  const [{ runWithWorkers }, { workOnSlots }] = await Promise.all([
    import('../../../orchestrator/runtime/request-handler.js'),
    import('../../../orchestrator/runtime/wait-for-work.js'),
  ]);
  const { signal } = invocation;
  const session = invocation.write();
  const { store } = session;

  const { id } = store.write(() => {
    if (haltedAt(store) !== null) throw new StewardError('refused', 'Steward is stopped. Run "steward resume" first.');
    // The run that an answer has put in line is the one that is wanted.
    const waiting = openSlots(store).find(
      (slot) => slot.job === name && slot.state === 'waiting' && slot.origin === 'manual',
    );
    if (waiting && !liveLease(store)) return waiting;
    // With no holder, a run that seems to be going on is a dead one's, and is about to be cleared.
    if (
      liveLease(store) &&
      !hasRoom(
        job,
        openSlots(store).filter((slot) => slot.job === name),
      )
    ) {
      throw new StewardError('refused', `${name} is running already.`);
    }
    return addSlot(store, { job: name, at: store.clock.now(), origin: 'manual', late: false });
  });
  // The result is printed below, so the line that would tell of it is left out.
  const progress = { doing: (text: string) => invocation.progress.doing(text), done() {} };
  try {
    await runWithWorkers(session, { kind: 'job run', slot: id }, progress, signal, ({ shift }) =>
      workOnSlots(shift, progress, id),
    );
  } finally {
    store.write(
      () =>
        getSlot(store, id).state === 'waiting' &&
        endSlot(store, id, 'skipped', 'the command that asked for it was ended'),
    );
  }
  const slot = getSlot(store, id);
  const commission = commissionFor(store, id);
  const text = commission
    ? `${name} made ${commission.id}, which is ${commission.state}. See "steward commission show ${commission.id}".`
    : slotText(name, slot, attemptAt(store, id));
  return { ...resultOf(session, slot), text };
}

/** It adds nothing to what a command prints when all goes well, since cron mails whatever is printed. */
export async function wrap(invocation: Invocation, name: string, words: string[]): Promise<Output> {
  if (!NAME.test(name)) throw new StewardError('usage', `A job's name ${NAME_HELP}.`);
  const [first = ''] = words;
  const isShellLine = words.length === 1 && /\s/.test(first) && !existsSync(first);
  const echo = { stdout: invocation.flags.json ? process.stderr : process.stdout, stderr: process.stderr };
  // A slip in steward.yaml must not stop what cron was running before there was a Steward.
  const configFault = invocation.excuseConfig()?.message ?? null;
  const session = invocation.write();
  const slot = await wrapJob(
    session,
    name,
    { argv: isShellLine ? ['/bin/sh', '-c', first] : words, echo, env: invocation.callersEnvironment },
    configFault,
    invocation.signal,
  );
  if (configFault === null) await deliverIfAlone(session, invocation.signal);
  return { ...resultOf(session, slot), text: '', warnings: slot.state === 'passed' ? [] : [saySlot(name, slot, null)] };
}
