import { attemptAt, attemptsOf } from '../../store/attempts.js';
import { slotsOf } from '../../store/slots.js';
import { folder, read } from '../support/files.js';
import { loopbackProvider, using } from '../support/provider.js';

export const MODEL = 'big-5';

/** Runs a step that takes a while and fails one time in eight, and writes down when it began and how it ended. */
const STEP = `#!/bin/sh
note() { echo "$(date +%s%3N)|\${STEWARD_COMMISSION:-$STEWARD_JOB}|$STEWARD_SLOT|$1|$2" >> "$(dirname "$0")/ledger"; }
[ "$1" = check ] && step="check of the $(basename "$PWD")" || step=$1
[ -z "$2" ] || note "$2"
note "$step"
sleep 0.$(($$ % 7))
code=$(($$ % 8 == 0))
note "$step" $code
exit $code
`;

/** A program for jobs, commissions and checks to run, and the way to tell `truth` what it has done since it was last told. */
export function steps(truth) {
  const home = folder({ step: STEP, ledger: '' });
  const attemptOf = (store, at, who, slot) =>
    slot
      ? attemptAt(store, slotsOf(store, who).find((one) => one.at === Date.parse(slot)).id)
      : attemptsOf(store, who).findLast(({ startedAt }) => startedAt !== null && startedAt <= at);
  let told = 0;
  const tell = (store) => {
    for (const line of read(home, 'ledger').split('\n').slice(told, -1)) {
      told += 1;
      const [at, who, slot, step, code] = line.split('|');
      const id = attemptOf(store, Number(at), who, slot)?.id;
      if (!id) truth.breach('nothing runs unclaimed', line);
      else if (step === 'reach') truth.reachedOut(who);
      else if (step === 'command' && code === '') truth.commandBegan(id, slot && `${who} ${slot}`);
      // A merge runs the checks again, and that is not the attempt's own run.
      else if (code !== '' && !(step in truth.of(id).exits)) truth.exited(id, step, Number(code));
    }
  };
  return { program: `${home}/step`, tell };
}

/** A seat whose provider now and then fails, serves another model or asks a question, and tells `truth` of each call. */
export async function seat(name, truth, dice, attemptFor) {
  const reply = (move) => (asked) => {
    if (dice.chance(0.05)) return { status: 500 };
    const [model, usage] = [dice.chance(0.04) ? 'small-5' : MODEL, { input: 900, output: 100 }];
    const { text } = asked;
    truth.called({ seat: name, attempt: attemptFor(text), text, at: Date.now(), tokens: 1000, served: model });
    return { model, usage, ...move() };
  };
  const moves = [{}, {}, using('list'), using('checkpoint', { notes: 'Half way.' })];
  const work = reply(() =>
    dice.chance(0.2)
      ? using('ask', { question: `Plan ${dice.between(1, 999)}?`, options: ['a', 'b'] })
      : dice.pick(moves),
  );
  const server = await loopbackProvider(Array(100_000).fill(work), { proof: reply(() => ({})) });
  return server.seat({ tokens: truth.budgets[name] });
}
