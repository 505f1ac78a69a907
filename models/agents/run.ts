import { Writable } from 'node:stream';
import { thisProcess } from '../../core/process/identity.js';
import { endOrphans } from '../../core/process/orphans.js';
import { type Finished, type Launch, runProcess } from '../../core/process/run.js';
import { isModel } from '../../core/records/provenance.js';
import type { LoopEnding, ReceiptOf } from '../../core/records/receipt.js';
import type { Agent, CallFault, Endpoint } from '../../core/records/seat.js';
import { runConfined } from '../../core/sandbox/sandbox.js';
import { sha256 } from '../../core/text/text.js';
import { figure } from '../../core/text/words.js';
import type { Clock } from '../../core/time/clock.js';
import { SECOND } from '../../core/time/duration.js';
import type { Allowance } from '../allowance.js';
import { keyFault } from '../provider.js';
import { type Account, blankAccount } from './account.js';
import { delivering } from './delivery.js';
import { endingOf, figuresOf, limitReached } from './ending.js';
import { type AgentTask, LAUNCHERS } from './launch.js';
import { type AgentEnvironment, lodge, type Place } from './lodging.js';
import { Rollout } from './rollout.js';
import { chargeByItsWord, usedSoFar } from './self-report.js';
import { Transcript } from './transcript.js';
import { Witness } from './witness.js';

/** How long an agent may linger after its result, and how long it has to finish once its account may be used no further. */
const AFTER_ITS_RESULT = 3 * SECOND;
const AFTER_ITS_LIMIT = 10 * SECOND;
const LOOK_EVERY = SECOND / 4;
/** Linux takes no longer argument, and Codex takes its contract as one. */
const LONGEST_ARGUMENT = 131_000;

export interface AgentBounds {
  allowance: Allowance;
  timeoutMs: number;
  stopsAtSubstitute: boolean;
  /** The provider's figure for the account at which it is ended. */
  stopAt: number;
  signal: AbortSignal;
}

export interface AgentRun {
  ending: LoopEnding;
  account: Account;
  /** Null if the agent was never started. */
  receipt: ReceiptOf<'agent'> | null;
}

/** Runs a seat's agent once, headless and confined. What it used is charged to the allowance. */
export async function runAgent(
  endpoint: Endpoint,
  agent: Agent,
  task: AgentTask,
  place: Place,
  bounds: AgentBounds,
  clock: Clock,
): Promise<AgentRun> {
  const [lodging, keyless] = [lodge(agent, place), keyFault(endpoint)];
  if ('fault' in lodging) return unstarted({ class: 'unusable', message: lodging.fault, retryAfterMs: null });
  if (keyless) return unstarted(keyless);

  const stopping = new AbortController();
  let stoppedFor: LoopEnding | null = null;
  const stop = (ending: LoopEnding | null): void => {
    if (!stopping.signal.aborted) stoppedFor = ending;
    stopping.abort();
  };
  const { allowance, stopsAtSubstitute, stopAt, timeoutMs, signal } = bounds;
  const tail = `[End of brief ${sha256(task.brief).slice(0, 12)}]`;
  const denseBytes = Buffer.byteLength(task.brief + task.contract);
  const witness = agent.home
    ? null
    : new Witness({ endpoint, model: task.model, allowance, tail, denseBytes, stopsAtSubstitute, stop }, clock);
  const [output, rollout] = [new Transcript(), new Rollout(lodging.home)];
  const accounts = [output.account, rollout.transcript.account];
  const since: { result?: number; limit?: number } = {};

  const look = (): void => {
    const [{ end, served, session }, now] = [output.account, clock.uptime()];
    if (end) since.result ??= now;
    const fault = limitReached(figuresOf(accounts, clock.now()), task.model, stopAt, clock.now());
    if (fault) since.limit ??= now;
    if (now - (since.result ?? now) >= AFTER_ITS_RESULT) stop(null);
    if (end) return;
    if (fault && now - (since.limit ?? now) >= AFTER_ITS_LIMIT) stop({ kind: 'fault', fault });
    if (!witness?.calls && allowance.share(usedSoFar(accounts)) >= 1) stop({ kind: 'limit', of: 'tokens' });
    if (stopsAtSubstitute && [...served].some((name) => !isModel(task.model, name))) stop({ kind: 'substituted' });
    void rollout.catchUp(session);
  };
  const looking = setInterval(look, LOOK_EVERY);
  let ran: Finished & { readAll: boolean };
  try {
    const baseUrl = (await witness?.open()) ?? endpoint.baseUrl;
    const { args, env } = LAUNCHERS[agent.name](task, {
      ...lodging,
      baseUrl,
      token: witness?.token ?? null,
      confined: place.sandbox !== null,
    });
    const longest = Math.max(...args.map((word) => Buffer.byteLength(word)));
    if (longest > LONGEST_ARGUMENT) {
      const message = `the constitution and the rulings come to ${figure(longest)} bytes, and its agent can be given ${figure(LONGEST_ARGUMENT)}`;
      return unstarted({ class: 'rejected', message, retryAfterMs: null });
    }
    const stdout = new Writable({
      write(chunk, _, done) {
        output.write(chunk);
        done();
      },
    });
    ran = await delivering(`${task.brief}\n\n${tail}\n`, place.scratch, (inputFile) =>
      confined(place, lodging, {
        inputFile,
        argv: [lodging.program, ...agent.command.slice(1), ...args],
        cwd: place.cwd,
        env: { ...lodging.env, ...env },
        timeoutMs,
        signal: AbortSignal.any([signal, stopping.signal]),
        keepBytes: 1,
        echo: { stdout },
      }),
    );
  } finally {
    clearInterval(looking);
    await witness?.close();
  }

  const { account, lines } = output.end();
  await rollout.catchUp(account.session);
  const [figures, witnessed] = [figuresOf(accounts, clock.now()), (witness?.calls ?? 0) > 0];
  // On a seat with a key, only the witness can say which model answered, and that the brief got there.
  const isUnseen = witness !== null && !witnessed;
  account.unnamed ||= isUnseen;
  if (!witnessed)
    chargeByItsWord(allowance, accounts, denseBytes, account.end === null && ran.ending.kind !== 'exited' && !witness);
  const own = endingOf(account, ran, witness?.fault ?? null, figures, clock.now());
  const isDone = own.kind === 'finished';
  let ending = isDone && (!ran.readAll || isUnseen) ? ({ kind: 'undelivered' } as const) : own;
  if (stoppedFor && (!isDone || witness)) ending = stoppedFor;
  if (signal.aborted && !isDone) ending = { kind: 'stopped' };
  return { ending, account, receipt: { type: 'agent', name: agent.name, witnessed, lines, figures } };
}

function unstarted(fault: CallFault): AgentRun {
  return { ending: { kind: 'fault', fault }, account: blankAccount(), receipt: null };
}

async function confined(
  { sandbox, scratch }: Place,
  { envelope }: AgentEnvironment,
  launch: Launch,
): Promise<Finished> {
  if (sandbox) return runConfined(sandbox, envelope, launch);
  return runProcess(launch).finally(() => endOrphans(scratch, thisProcess()));
}
