/**
 * What the author has said about the network. Work is judged by what stood when it was ordered, since it takes a moment
 * to stop work that loses a permission.
 */
export class Grants {
  #answers = [];
  /** Each attempt's place among all that were ordered. */
  #places = new Map();

  constructor(truth) {
    this.truth = truth;
  }

  ordered(attempt) {
    this.#places.set(attempt, this.#places.size);
  }

  answered(card, { job, commission, how }, choice) {
    const who = job ?? commission;
    if (choice !== 'no') this.liftRefusal(who);
    const coversOthers = choice === 'always' && how === 'declared' && !job;
    const from = choice === 'no' ? this.#places.size : 0;
    this.#answers.push({ card, who, choice, coversOthers, from, until: Number.POSITIVE_INFINITY });
  }

  liftRefusal(who) {
    this.end((answer) => answer.who === who && answer.choice === 'no');
  }

  end(isEnded) {
    for (const answer of this.#answers.filter(isEnded)) answer.until = Math.min(answer.until, this.#places.size);
  }

  /** "Always" to a commission is offered "for any work that declares it", which includes a job. A "no" outranks it. */
  use({ attempt, job, commission, terms, effects = terms.effects }) {
    const who = job ?? commission;
    const place = this.#places.get(attempt) ?? this.#places.size;
    const standing = this.#answers.filter(({ from, until }) => from <= place && place < until);
    const own = (choice) => standing.find((answer) => answer.who === who && answer.choice === choice);
    const isCovered = effects.includes('network') && standing.some(({ coversOthers }) => coversOthers);
    const isLasting = isCovered || own('always');
    const once = own('once');
    if (own('no') || !(isLasting || once))
      this.truth.addViolation('nothing is done without authority', `${who} used the network`);
    // For a commission, "once" covers its repairs too.
    else if (job && !isLasting) this.#answers.splice(this.#answers.indexOf(once), 1);
  }
}
