import { verify } from '../../dist/app/operations/verify.js';
import { waitingPullRequests } from '../../dist/decisions/pull-requests/waiting.js';
import { getAttempt } from '../../dist/store/attempts.js';
import { getCard, openCards } from '../../dist/store/cards.js';
import { commissionsIn, getCommission } from '../../dist/store/commissions.js';
import { eventsAfter } from '../../dist/store/events.js';
import { pendingPushes } from '../../dist/store/pushes.js';
import { listReports } from '../../dist/store/reports.js';
import { rulingOn } from '../../dist/store/rulings.js';

/** Compares the store with what really happened. */
export class Invariants {
  #lastEvent = 0;
  #generation = 0;
  #answersChecked = 0;

  /** `onEvent` is given each new event. `wasChecked` says whether a commission's attempt was seen to pass its checks. */
  constructor(session, truth, model, { onEvent, wasChecked } = {}) {
    Object.assign(this, { session, truth, model, onEvent });
    this.wasChecked = wasChecked ?? (({ id }) => truth.of(id).exits['check of the candidate'] === 0);
  }

  get store() {
    return this.session.store;
  }

  /** For a store that was begun again empty, whose numbers skip ahead. */
  startOver(now) {
    this.#lastEvent = 0;
    this.#generation = null;
    this.#answersChecked = 0;
    this.truth.answers.length = 0;
    this.truth.grants.end(() => true);
    this.truth.loseRecord(now);
  }

  /** Checks the events and answers that are new since the last call. */
  check() {
    const { store, truth } = this;
    for (const event of eventsAfter(store, this.#lastEvent)) {
      this.#lastEvent = event.id;
      this.#checkGeneration(event);
      this.onEvent?.(event);
      if (event.type === 'attempt.judged' && event.verdict === 'passed') this.#checkEvidence(event.attempt);
    }
    for (const answer of truth.answers.slice(this.#answersChecked)) {
      const { card, choice } = answer;
      if (truth.isUndone(answer)) continue;
      if (getCard(store, card).state !== 'answered' || rulingOn(store, card)?.choice !== choice)
        truth.addViolation('no answer is lost', `${card} was answered "${choice}"`);
    }
    this.#answersChecked = truth.answers.length;
  }

  #checkGeneration(event) {
    const begins = event.type === 'lease.taken' || event.type === 'handoff.transferred';
    if (begins) this.#generation = this.#generation === null ? event.generation : this.#generation + 1;
    const by = event.type === 'attempt.queued' ? getAttempt(this.store, event.attempt).generation : event.generation;
    if (by !== undefined && by !== this.#generation)
      this.truth.addViolation('one writer', `generation ${by} wrote ${event.type} during ${this.#generation}`);
  }

  #checkEvidence(id) {
    const attempt = getAttempt(this.store, id);
    const { order } = attempt;
    const { exits, served } = this.truth.of(id);
    const worked = order.assignment
      ? served.length > 0 && served.every((name) => name === this.model)
      : Boolean(order.recheck) || exits.command === 0;
    const checked =
      order.for === 'job' ? exits.gate === 0 : order.terms.checks.length === 0 || this.wasChecked(attempt);
    if (!worked || !checked)
      this.truth.addViolation('no pass without evidence', `${id} passed on ${JSON.stringify({ exits, served })}`);
  }

  /** Lists everything that is unfinished. After the faults stop, this list must become empty. */
  unsettled() {
    const { store, truth } = this;
    // A merge card holds up the work that builds on its change.
    const carded = openCards(store).flatMap(({ blocks, payload }) =>
      payload.kind === 'merge' ? payload.commission : blocks,
    );
    // These are named by `status` and the report.
    const behindPullRequest = waitingPullRequests(store).flatMap(({ holdsUp }) => holdsUp);
    const awaitsAuthor = (id) =>
      carded.includes(id) || behindPullRequest.includes(id) || getCommission(store, id).after.some(awaitsAuthor);
    const ids = (sql) => store.db.prepare(sql).pluck().all();
    return [
      ...commissionsIn(store, ['queued', 'running', 'waiting']).flatMap(({ id, state }) =>
        awaitsAuthor(id) && state !== 'running' ? [] : `${id} is ${state}, and on no card`,
      ),
      ...listReports(store).flatMap(({ id, announcedAt, isUnasked }) =>
        announcedAt === null && !isUnasked ? `${id} is not announced` : [],
      ),
      ...ids("SELECT id FROM notices WHERE state = 'sent'").flatMap((id) =>
        truth.notices.has(id) ? [] : `${id} never arrived`,
      ),
      ...ids("SELECT id FROM attempts WHERE state IN ('queued', 'started', 'finished')").map(
        (id) => `${id} is in flight`,
      ),
      ...ids("SELECT id FROM merges WHERE state IN ('intended', 'built', 'undoing')").map(
        (id) => `${id} has not ended`,
      ),
      ...pendingPushes(store).map(({ commission }) => `the push of ${commission} has not ended`),
      ...ids('SELECT purpose FROM charges WHERE basis IS NULL').map((purpose) => `${purpose} is not settled`),
      ...ids("SELECT id FROM handoffs WHERE state NOT IN ('transferred', 'dropped')").map(
        (id) => `${id} has not ended`,
      ),
    ];
  }

  async finish() {
    for (const what of this.unsettled()) this.truth.addViolation('all comes to rest', what);
    for (const { check, result, detail } of await verify(this.session.store)) {
      if (result !== 'pass') this.truth.addViolation('the record verifies', `${check}: ${detail}`);
    }
  }
}
