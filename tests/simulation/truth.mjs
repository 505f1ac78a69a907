import { Grants } from './grants.mjs';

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
  grants = new Grants(this);
  /** The cards whose answer the author has tried to undo. That alone excuses nothing. */
  triedToUndo = new Set();
  /** The author's requests to undo a ruling that have been neither carried out nor refused. */
  undoRequests = new Set();
  #undos = new Map();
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

  /** If the clock has gone back, a slot that has run may lie ahead again, and an empty store cannot know that it ran. */
  loseRecord(now) {
    this.hasLostRecord = true;
    for (const name of this.#begun) if (Date.parse(/ (\S+Z)$/.exec(name)?.[1]) > now) this.#begun.delete(name);
  }

  exited(attempt, step, code) {
    this.of(attempt).exits[step] = code;
  }

  /** `carriedFrom` lists the days of a wrong clock whose spend Steward had moved to `day` before it allowed this call. */
  called({ seat, attempt, text, day, carriedFrom, tokens, served }) {
    const spentOn = (each) => this.spent.get(`${seat} on ${each}`) ?? 0;
    this.spent.set(`${seat} on ${day}`, spentOn(day) + tokens);
    const spent = [day, ...carriedFrom].reduce((sum, each) => sum + spentOn(each), 0);
    if (spent > this.budgets[seat]) this.addViolation('no budget is overshot', `${spent} tokens of ${seat} on ${day}`);
    if (!attempt) return;
    if (served) this.of(attempt).served.push(served);
    const [commission, number] = attempt.split('.');
    for (const answer of this.answers) {
      const { choice, awaitedBy } = answer;
      if (Number(number) > awaitedBy[commission] && !this.isUndone(answer) && !text.includes(choice))
        this.addViolation('no answer is lost', `${attempt} was not told "${choice}"`);
    }
  }

  /** Steward has undone a ruling. That counts only if the author asked for it. */
  undid({ id, card }) {
    const requests = [...this.undoRequests].filter(({ ruling }) => ruling === id);
    if (requests.length === 0) return;
    for (const request of requests) this.undoRequests.delete(request);
    this.#undos.set(card, this.undosOf(card) + 1);
    this.grants.end((answer) => answer.card === card);
  }

  undosOf(card) {
    return this.#undos.get(card) ?? 0;
  }

  /** An undo excuses no later answer to the same card. */
  isUndone({ card, undosBefore }) {
    return this.undosOf(card) > undosBefore;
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
