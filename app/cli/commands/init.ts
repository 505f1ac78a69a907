import { createInterface } from 'node:readline/promises';
import { codeOf, EXIT, StewardError } from '../../../core/errors.js';
import { count, listOf } from '../../../core/text/words.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import type { StarterSeat } from '../../operations/starting-files.js';
import type { Trial } from '../../operations/try-proposals.js';
import { type Initialized, initWorkspace, SEATS_TO_OFFER, tryFirstCheck } from '../../usecases/init.js';
import type { Invocation } from '../invocation.js';
import { fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { sayNextStep, sayTrial, trialJson } from './init-trial.js';

async function offerSeat(): Promise<StarterSeat | null> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    for (;;) {
      const names = [...SEATS_TO_OFFER.keys()].join(', ');
      const reply = await terminal.question(`Add a seat for model work, with a daily budget? (${names} or no) [no] `);
      const answer = reply.trim().toLowerCase();
      const seat = SEATS_TO_OFFER.get(answer);
      if (seat) {
        const model = await terminal.question(`Which model? [${seat.model}] `);
        return { ...seat, model: model.trim() || seat.model };
      }
      if (/^(|no?)$/.test(answer)) return null;
    }
  } catch (error) {
    if (codeOf(error) !== 'ABORT_ERR') throw error;
    process.stdout.write('\n');
    throw new StewardError('interrupted', 'Stopped. Nothing was written.');
  } finally {
    terminal.close();
  }
}

function saySeat(seat: StarterSeat): string {
  const token = 'tokenEnv' in seat ? `, with a token from "claude setup-token" in ${seat.tokenEnv}` : '';
  const key = 'keyEnv' in seat ? `, with its key in ${seat.keyEnv}` : token;
  const login = 'home' in seat ? `, once you have logged in with: CLAUDE_CONFIG_DIR=${seat.home} claude` : '';
  return `${seat.model}${key}${login}. Tag an item #steward to have it worked on`;
}

function whyNotTried({ found, written }: Initialized, isWanted: boolean): string | null {
  if (!written.includes(CONFIG_FILE)) return `${CONFIG_FILE} was there already`;
  if (!found.proposal) return 'no test command was found';
  return isWanted ? null : 'you gave --no-check';
}

export async function init(invocation: Invocation, options: { check: boolean }): Promise<Output> {
  const { session, progress } = invocation;
  const { workspace } = session;
  const canAsk = process.stdin.isTTY && process.stdout.isTTY && !invocation.flags.json;
  const initialized = await initWorkspace(session, canAsk ? offerSeat : async () => null);
  const { found: detected, seat, written, kept, advice } = initialized;

  const why = whyNotTried(initialized, options.check);
  const { signal } = invocation;
  if (why === null) progress.done('Trying the check in the sandbox. Ctrl-C stops that, and keeps the files.');
  const { trial, proposal } =
    why === null
      ? await tryFirstCheck(session, initialized, progress, signal)
      : { trial: { kind: 'skipped', why } satisfies Trial, proposal: detected.proposal };

  const [toolchain, ...others] = detected.toolchains.map(({ name }) => name);
  const omittedNote =
    detected.notesLeftOut > 0
      ? `\n${count(detected.notesLeftOut, 'more note')} with open boxes: add their folder as a source`
      : '';
  const chores = listOf(detected.chores.map(({ name }) => name));
  return {
    json: {
      written,
      kept,
      sources: detected.sources,
      toolchain: toolchain ?? null,
      otherToolchains: others,
      test: proposal?.test ?? null,
      junit: proposal?.junit ?? null,
      setup: proposal?.setup ?? null,
      setupInputs: proposal?.setupInputs ?? null,
      link: proposal?.link ?? [],
      trial: trialJson(trial),
      chores: detected.chores,
    },
    text: paragraphs(
      [
        written.length > 0 && `Wrote ${listOf(written)} in ${workspace.root}.`,
        kept.length > 0 && `Left ${listOf(kept)} as found.`,
      ]
        .filter(Boolean)
        .join(' '),
      written.includes(CONFIG_FILE) &&
        fields([
          [
            'Sources',
            detected.sources.join('\n') + omittedNote ||
              'none found: add a TODO.md with "- [ ]" lines, or run "steward import PATH"',
          ],
          ['Check', proposal ? `test: ${proposal.test}` : 'no test command found'],
          ['Set-up', proposal?.setup],
          ['Linked', proposal?.link.join(', ')],
          ['Tried', proposal && sayTrial(trial, proposal)],
          ['Left out', others.length > 0 ? `tests for ${listOf(others)}: add a check for them yourself` : null],
          ['Seat', seat && saySeat(seat)],
          ['Chores', chores && `${chores}: suggested in ${CONFIG_FILE}, and off until you uncomment them`],
        ]),
      sayNextStep(trial),
    ),
    warnings: advice,
    exit: signal.aborted ? EXIT.unfinished : EXIT.done,
  };
}
