import { verify } from '../../dist/app/operations/verify.js';
import { getAttempt } from '../../dist/store/attempts.js';
import { getCard, openCards } from '../../dist/store/cards.js';
import { commissionsIn, getCommission } from '../../dist/store/commissions.js';
import { eventsAfter } from '../../dist/store/events.js';
import { listReports } from '../../dist/store/reports.js';
import { rulingOn } from '../../dist/store/rulings.js';

/** Compares the store with what really happened. The simulator and the soak test both use it. */
export class Invariants {
  #lastEvent = 0;
  #generation = 0;
  #answersChecked = 0;

  constructor(session, truth, model) {
    Object.assign(this, { session, store: session.store, truth, model });
  }

  /** Checks the events and answers that are new since the last call. */
  check() {
    const { store, truth } = this;
    for (const event of eventsAfter(store, this.#lastEvent)) {
      this.#lastEvent = event.id;
      this.#checkGeneration(event);
      if (event.type === 'attempt.judged' && event.verdict === 'passed') this.#checkEvidence(event.attempt);
    }
    for (const { card, choice } of truth.answers.slice(this.#answersChecked)) {
      if (getCard(store, card).state !== 'answered' || rulingOn(store, card)?.choice !== choice)
        truth.addViolation('no answer is lost', `${card} was answered "${choice}"`);
    }
    this.#answersChecked = truth.answers.length;
  }

  #checkGeneration(event) {
    const begins = event.type === 'lease.taken' || event.type === 'handoff.transferred';
    if (begins) this.#generation += 1;
    const by = event.type === 'attempt.queued' ? getAttempt(this.store, event.attempt).generation : event.generation;
    if (by !== undefined && by !== this.#generation)
      this.truth.addViolation('one writer', `generation ${by} wrote ${event.type} during ${this.#generation}`);
  }

  #checkEvidence(id) {
    const { order } = getAttempt(this.store, id);
    const { exits, served } = this.truth.of(id);
    const worked = order.assignment
      ? served.length > 0 && served.every((name) => name === this.model)
      : exits.command === 0;
    const checked =
      order.for === 'job' ? exits.gate === 0 : order.terms.checks.length === 0 || exits['check of the candidate'] === 0;
    if (!worked || !checked)
      this.truth.addViolation('no pass without evidence', `${id} passed on ${JSON.stringify({ exits, served })}`);
  }

  /** Lists everything that is unfinished. After the faults stop, this list must become empty. */
  unsettled() {
    const { store, truth } = this;
    const carded = openCards(store).flatMap(({ blocks }) => blocks);
    const awaitsAuthor = (id) => carded.includes(id) || getCommission(store, id).after.some(awaitsAuthor);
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
