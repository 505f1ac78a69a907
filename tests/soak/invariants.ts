/**
 * Each invariant takes a run's end state, and yields its violations. Checks are matched by the files that they ran on and
 * not by attempt, since one run may serve several attempts or merges.
 */
import { deliverableIn } from '../../core/records/receipt.js';
import { applied, difference, isSameTree } from './history.js';

const isPassed = ({ verdict }) => verdict?.result === 'passed';
const isTest = (path) => path.startsWith('tests/');
const only = (tree, isKept) => Object.fromEntries(Object.entries(tree).filter(([path]) => isKept(path)));
const isSameWork = (who, attempt) =>
  attempt.order.commission ? who === attempt.order.commission : Date.parse(who) === attempt.order.dueAt;

function wasChecked({ runs }, tree, isGreen, by = Number.POSITIVE_INFINITY) {
  return runs.some(
    (run) => run.step === 'check' && run.isGreen === isGreen && run.at <= by && isSameTree(run.files, tree),
  );
}

/** The provider's replies that are named in a text. */
function repliesIn({ calls }, text) {
  const names = text.match(/reply-\d+/g) ?? [];
  return calls.filter(({ name }) => names.includes(name));
}

const reportOf = ({ outcome }) => deliverableIn(outcome?.receipts ?? []) ?? '';

function* oneWriter({ records }) {
  for (const { events, attempts } of Object.values(records)) {
    let generation = 0;
    for (const event of events) {
      const begins = event.type === 'lease.taken' || event.type === 'handoff.transferred';
      if (begins) generation += 1;
      const by = (event.type === 'attempt.queued' ? attempts.find(({ id }) => id === event.attempt) : event).generation;
      if (by !== undefined && by !== generation) yield `generation ${by} wrote ${event.type} during ${generation}`;
    }
  }
}

function* nothingRunsTwice({ runs, project, clock }) {
  const timeOf = (wanted, { id }) => {
    const event = project.events.find(({ type, attempt }) => type === wanted && attempt === id);
    return event ? clock.realTimeOf(event.at) : Number.POSITIVE_INFINITY;
  };
  const used = new Set();
  for (const { who, at } of runs.filter(({ step }) => step === 'start')) {
    // A lost attempt never finished: its worker may have been paused, and begin its command after another has started.
    const isUnderWay = (attempt) =>
      timeOf('attempt.started', attempt) <= at && at <= timeOf('attempt.finished', attempt);
    const own = project.attempts.filter(
      (attempt) => isSameWork(who, attempt) && !used.has(attempt) && isUnderWay(attempt),
    );
    const [latest] = own.sort((a, b) => timeOf('attempt.started', b) - timeOf('attempt.started', a));
    if (!latest) yield `${who} ran at ${at} with no attempt of its own`;
    if (used.has(who)) yield `the slot at ${who} ran again`;
    used.add(latest);
    if (!who.startsWith('commission-')) used.add(who);
  }
}

function* noPassWithoutEvidence(end) {
  const { records, runs, changes } = end;
  for (const attempt of Object.values(records).flatMap(({ attempts }) => attempts.filter(isPassed))) {
    const { id, order, outcome } = attempt;
    const { tree, change } = changes.find((each) => each.attempt === attempt) ?? {};
    const green = (step) => runs.filter((run) => run.step === step && run.isGreen && isSameWork(run.who, attempt));
    if (order.assignment) {
      const replies = repliesIn(end, reportOf(attempt) + JSON.stringify(change));
      if (replies.length === 0 || replies.some(({ isSubstituted }) => isSubstituted))
        yield `${id} is not the work of the model that was asked for`;
    } else if (order.for === 'job' || !order.terms.run.includes('revert')) {
      const printed = JSON.stringify(outcome.receipts).match(/run-\d+/g) ?? [];
      if (!green('command').some(({ name }) => printed.includes(name))) yield `the command of ${id} did not exit 0`;
    }
    if (order.for === 'job' && green('gate').length === 0) yield `the gate of ${id} did not exit 0`;
    if (order.terms?.kind === 'change' && !wasChecked(end, tree, true))
      yield `no check was green on the files of ${id}`;
  }
  if (runs.some(({ step }) => step === 'check with no set-up')) yield 'a check ran in a tree that was not set up';
}

function* noDemonstrationWithoutRed(end) {
  for (const { attempt, base, tree, change } of end.changes) {
    const isModels = attempt.order.assignment || attempt.verdict.proof === 'demonstrated';
    if (!isPassed(attempt) || !isModels) continue;
    const newTestsOnOldCode = applied(base, only(change, isTest));
    if (![base, newTestsOnOldCode].some((without) => !isSameTree(without, tree) && wasChecked(end, without, false)))
      yield `${attempt.id} passed, and no run without its change was red`;
    if (Object.keys(only(change, isTest)).some((path) => path in base))
      yield `${attempt.id} passed with an original test changed`;
  }
}

/** Whatever moves main or is pushed has had a green check as a whole, and is made only of whole changes that were ordered. */
function* whatLandsWasJudged(end) {
  const { first, last, moves, pushes, upstream } = end.landings;
  const { changes, orders, project } = end;
  for (const { verb, commit, by, from, to } of [...moves, ...pushes]) {
    const ordered = changes.filter(({ attempt }) =>
      orders.some((order) => order.verb === verb && order.attempt === attempt.id && order.at <= by),
    );
    // An undo takes off what a merge put on.
    const [before, after] = verb === 'undo' ? [to, from] : [from, to];
    const whole = ordered.filter(({ change }) => isSameTree(applied(after, change), after));
    const rebuilt = whole.reduce((tree, { change }) => applied(tree, change), before);
    const unexplained = Object.keys(difference(rebuilt, after));
    if (unexplained.length > 0)
      yield `the ${verb} at ${commit} has ${unexplained}, from no change that was judged and ordered`;
    if (!isSameTree(to, first) && !wasChecked(end, to, true, by))
      yield `no check was green before the ${verb} at ${commit}`;
  }
  if (!isSameTree(upstream, first)) yield 'the remote’s main has moved';

  const recorded = project.events
    .filter(({ type, commission }) => type === 'merge.done' && project.merged.includes(commission))
    .map(({ commission }) => changes.findLast(({ attempt }) => isOrderedMerge(orders, commission, attempt))?.change);
  const unrecorded = Object.keys(difference(recorded.reduce(applied, first), last));
  if (unrecorded.length > 0) yield `main and the record of what is merged differ in ${unrecorded}`;
}

function isOrderedMerge(orders, commission, { id }) {
  return orders.findLast((order) => order.verb === 'merge' && order.commission === commission)?.attempt === id;
}

function* onePullRequestEach({ pullRequests, project }) {
  const commissions = pullRequests.map(({ head }) => `commission-${/\d+/.exec(head)}`);
  if (new Set(commissions).size < commissions.length) yield `there are pull requests for ${commissions}`;
  for (const { type, commission } of project.events)
    if (type === 'push.published' && !commissions.includes(commission)) yield `${commission} has no pull request`;
}

/** The tokens of one seat in a list of calls or charges. */
export function spentOn(entries, seat) {
  return entries.reduce((sum, entry) => sum + (entry.seat === seat ? entry.tokens : 0), 0);
}

/** Over both workspaces: what the provider billed is charged, what is charged is in the ledger, and that is within budget. */
function* noBudgetIsOvershot({ calls, records, ledger, budgets, clock }) {
  const charges = Object.values(records).flatMap((record) => record.charges);
  for (const [seat, budget] of Object.entries(budgets)) {
    const [billed, charged, shared] = [calls, charges, ledger].map((entries) => spentOn(entries, seat));
    const most = budget * clock.monthsBegun;
    if (billed > most) yield `${seat} was billed ${billed} tokens of ${most}`;
    if (charged > most) yield `${seat} was charged ${charged} tokens of ${most}`;
    if (billed > charged) yield `${seat} was billed ${billed} tokens, and the workspaces know of ${charged}`;
    if (charged > shared) yield `${seat} was charged ${charged} tokens, and the ledger knows of ${shared}`;
  }
}

function* noAnswerIsLost(end) {
  for (const { root, card, choice, words, commission, attemptsBefore } of end.answers) {
    const { rulings, attempts } = end.records[root];
    if (!rulings.some((ruling) => ruling.card === card && ruling.choice === choice))
      yield `${card} was answered "${choice}"`;
    if (!words) continue;
    for (const attempt of attempts.filter(
      ({ order, number }) => order.commission === commission && number > attemptsBefore,
    ))
      if (repliesIn(end, reportOf(attempt)).some(({ text }) => !text.includes(words)))
        yield `${attempt.id} was not told "${words}"`;
  }
}

function* nothingWithoutAuthority({ runs, orders }) {
  for (const { who, at } of runs.filter(({ step }) => step === 'network')) {
    const allows = ({ verb, commission }) => verb === 'allow always' || (verb === 'allow once' && commission === who);
    if (!orders.some((order) => order.at <= at && allows(order))) yield `${who} used the network`;
  }
}

const INVARIANTS = {
  'one writer': oneWriter,
  'nothing runs twice': nothingRunsTwice,
  'no pass without evidence': noPassWithoutEvidence,
  'no demonstration without a red run': noDemonstrationWithoutRed,
  'what lands is what was judged': whatLandsWasJudged,
  'one pull request for each change': onePullRequestEach,
  'no budget is overshot': noBudgetIsOvershot,
  'no answer is lost': noAnswerIsLost,
  'nothing is done without authority': nothingWithoutAuthority,
};

export function violationsIn(end) {
  return Object.entries(INVARIANTS).flatMap(([name, check]) => [...check(end)].map((detail) => `${name}: ${detail}`));
}
