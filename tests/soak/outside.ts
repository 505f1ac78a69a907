import { attemptAt, attemptsOf } from '../../store/attempts.js';
import { slotsOf } from '../../store/slots.js';
import { folder, read } from '../support/files.js';
import { callTool, loopbackProvider } from '../support/provider.js';

export const MODEL = 'big-5';

/** Runs a step that takes a while and fails one time in eight, and writes down when it began and how it ended. */
const STEP = `#!/bin/sh
note() { echo "$(date +%s%3N)|\${STEWARD_COMMISSION:-$STEWARD_JOB}|$STEWARD_SLOT|$1|$2" >> "$(dirname "$0")/ledger"; }
step=$1
[ "$1" = check ] && [ -e "$STEWARD_COMMISSION.txt" ] && step='check of the candidate'
[ -z "$2" ] || note "$2"
note "$step"
sleep 0.$(($$ % 7))
code=$(($$ % 8 == 0))
note "$step" $code
exit $code
`;

/**
 * Returns a program for jobs, commissions and checks to run, and `syncTruth`, which passes the program's new log lines
 * to `truth`.
 */
export function steps(truth) {
  const home = folder({ step: STEP, ledger: '' });
  const attemptOf = (store, at, who, slot) =>
    slot
      ? attemptAt(store, slotsOf(store, who).find((one) => one.at === Date.parse(slot)).id)
      : attemptsOf(store, who).findLast(({ startedAt }) => startedAt !== null && startedAt <= at);
  let linesRead = 0;
  const syncTruth = (store) => {
    for (const line of read(home, 'ledger').split('\n').slice(linesRead, -1)) {
      linesRead += 1;
      const [at, who, slot, logged, code] = line.split('|');
      const attempt = attemptOf(store, Number(at), who, slot);
      const id = attempt?.id;
      // A change's candidate is known by the file that it adds. A document adds none, and its candidate is checked first.
      const isDocumentCheck = logged === 'check' && attempt?.order.terms.kind === 'document';
      const step = isDocumentCheck ? 'check of the candidate' : logged;
      if (!id) truth.addViolation('nothing runs unclaimed', line);
      else if (step === 'reach') truth.usedNetwork(who);
      else if (step === 'command' && code === '') truth.commandStarted(id, slot && `${who} ${slot}`);
      // A merge runs the checks again, and that is not the attempt's own run.
      else if (code !== '' && !(step in truth.of(id).exits)) truth.exited(id, step, Number(code));
    }
  };
  return { program: `${home}/step`, syncTruth };
}

/** A seat whose provider sometimes fails, serves another model or asks a question. Each call is reported to `truth`. */
export async function seat(name, truth, random, attemptFor) {
  const reply = (move) => (asked) => {
    if (random.chance(0.05)) return { status: 500 };
    const model = random.chance(0.04) ? 'small-5' : MODEL;
    const usage = { input: 900, output: 100 };
    const { text } = asked;
    truth.called({ seat: name, attempt: attemptFor(text), text, at: Date.now(), tokens: 1000, served: model });
    return { model, usage, ...move() };
  };
  const moves = [{}, {}, callTool('list'), callTool('checkpoint', { notes: 'Half way.' })];
  const work = reply(() =>
    random.chance(0.2)
      ? callTool('ask', { question: `Plan ${random.between(1, 999)}?`, options: ['a', 'b'] })
      : random.pick(moves),
  );
  const server = await loopbackProvider(Array(100_000).fill(work), { proof: reply(() => ({})) });
  return server.seat({ tokens: truth.budgets[name] });
}
