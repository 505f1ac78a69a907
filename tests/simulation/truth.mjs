/**
 * What really happened, as seen from outside Steward by the commands, the provider, the webhook and the author. This
 * class records the violations that it can detect alone. `invariants.mjs` finds the rest by comparing it with the
 * store.
 */
export class Truth {
  answers = [];
  notices = new Set();
  /** Whether the store has been lost with no copy. */
  hasLostRecord = false;
  #attempts = new Map();
  #begun = new Set();
  /** The cards whose answer the author has tried to undo. */
  undone = new Set();
  #grants = [];
  #approvals = [];

  /** `budgets` is each seat's tokens for a day. Workspaces that share their seats are given the same `spent`. */
  constructor(budgets, { spent = new Map(), violations = [] } = {}) {
    Object.assign(this, { budgets, spent, violations });
  }

  addViolation(invariant, detail) {
    this.violations.push(`${invariant}: ${detail}`);
  }

  of(attempt) {
    if (!this.#attempts.has(attempt)) this.#attempts.set(attempt, { exits: {}, served: [], wrote: {} });
    return this.#attempts.get(attempt);
  }

  commandStarted(...names) {
    for (const name of names.filter(Boolean)) {
      if (this.#begun.has(name)) this.addViolation('nothing runs twice', name);
      this.#begun.add(name);
    }
  }

  exited(attempt, step, code) {
    this.of(attempt).exits[step] = code;
  }

  /** `clock` names the wrong clock that `at` was read from, whose days have budgets of their own. */
  called({ seat, attempt, text, at, clock = '', tokens, served }) {
    const window = `${seat} on ${new Date(at).toISOString().slice(0, 10)}${clock}`;
    const spent = (this.spent.get(window) ?? 0) + tokens;
    this.spent.set(window, spent);
    if (spent > this.budgets[seat]) this.addViolation('no budget is overshot', `${spent} tokens of ${window}`);
    if (!attempt) return;
    if (served) this.of(attempt).served.push(served);
    const [commission, number] = attempt.split('.');
    for (const { card, choice, awaitedBy } of this.answers) {
      if (Number(number) > awaitedBy[commission] && !this.undone.has(card) && !text.includes(choice))
        this.addViolation('no answer is lost', `${attempt} was not told "${choice}"`);
    }
  }

  /** `who` is a job or a commission. "Always" to a commission covers any work that declares the effect. */
  granted(who, how) {
    this.#grants.push({ who, how });
  }

  usedNetwork(who) {
    const isCommission = (name) => name.startsWith('commission-');
    const isLastingGrant = ({ who: given, how }) =>
      how === 'always' ? given === who || isCommission(given) : given === who && isCommission(who);
    if (this.#grants.some(isLastingGrant)) return;
    const once = this.#grants.findIndex((grant) => grant.who === who);
    if (once < 0) this.addViolation('nothing is done without authority', `${who} used the network`);
    else this.#grants.splice(once, 1);
  }

  /** The author has asked for a commission's work to be merged or published, perhaps although it is unverified. */
  approved(commission, how, isForced) {
    this.#approvals.push({ commission, how, isForced });
  }

  approvalsTo(how) {
    return this.#approvals.filter((approval) => approval.how === how);
  }

  noticeArrived(notice) {
    this.notices.add(notice.replace(/^\w+-/, ''));
  }
}
