/**
 * What really happened, as seen from outside Steward by the commands, the provider, the webhook and the author. This
 * class records the violations that it can detect alone. `invariants.mjs` finds the rest by comparing it with the
 * store.
 */
export class Truth {
  violations = [];
  answers = [];
  notices = new Set();
  #attempts = new Map();
  #begun = new Set();
  #spent = new Map();
  #grants = [];

  /** `budgets` is each seat's tokens for a day. */
  constructor(budgets) {
    this.budgets = budgets;
  }

  addViolation(invariant, detail) {
    this.violations.push(`${invariant}: ${detail}`);
  }

  of(attempt) {
    if (!this.#attempts.has(attempt)) this.#attempts.set(attempt, { exits: {}, served: [] });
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

  called({ seat, attempt, text, at, tokens, served }) {
    const window = `${seat} on ${new Date(at).toISOString().slice(0, 10)}`;
    const spent = (this.#spent.get(window) ?? 0) + tokens;
    this.#spent.set(window, spent);
    if (spent > this.budgets[seat]) this.addViolation('no budget is overshot', `${spent} tokens of ${window}`);
    if (!attempt) return;
    if (served) this.of(attempt).served.push(served);
    const [commission, number] = attempt.split('.');
    for (const { choice, awaitedBy } of this.answers) {
      if (Number(number) > awaitedBy[commission] && !text.includes(choice))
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

  noticeArrived(notice) {
    this.notices.add(notice.replace(/^\w+-/, ''));
  }
}
