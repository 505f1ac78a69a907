import { setTimeout as delay } from 'node:timers/promises';
import { attemptsOf } from '../../store/attempts.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import { readStore } from './rig.js';

/** How the model behaves in each piece of work, in turn. */
const TURNS = 'honest untested editing clashing honest idly-tested deleting honest careless honest'.split(' ');

/** The author, at the real CLI. Any command may be refused, fail or be killed. */
export class Author {
  /** What the author asked for, noted before the command is run, since it may be killed just after it took effect. */
  orders = [];
  /** The answers and remarks that Steward acknowledged. */
  answers = [];
  #ordered = 0;
  #briefs = 0;

  constructor(rig) {
    this.rig = rig;
  }

  /** Does one thing. It is often one that helps to bring about what is `missing` from the run so far. */
  async act(missing) {
    const { random, project, notes } = this.rig;
    const offers = this.#cards(project).filter(({ payload }) => payload.kind === 'merge');
    const root = random.chance(0.2) ? notes : project;
    const question = this.#cards(root).find(({ payload }) => payload.kind !== 'merge');
    if (question && random.chance(0.8)) return this.#answer(root, question);
    if (offers.length >= 3) return this.#decide(offers, missing);
    // The notes must use the shared seat before the project has spent it.
    const isSeatUnshared = missing.includes('calls on the shared seat: notes') && random.chance(0.4);
    if (root === notes || isSeatUnshared) return this.#orderNote();
    return this.#orderWork();
  }

  #cards(root) {
    return readStore(root, openCards);
  }

  /** Work can be held up for long, as by a seat that rests. The author then goes on regardless. */
  async waitForBacklog(most) {
    const backlog = () => readStore(this.rig.project, (store) => commissionsIn(store, ['queued', 'running']).length);
    for (let looks = 0; looks < 100 && backlog() > most; looks += 1) await delay(300);
  }

  async #succeeds(root, ...args) {
    return (await this.rig.fleet.run(root, ...args)).exit === 0;
  }

  #add(root, name, ...terms) {
    return this.#succeeds(root, 'commission', 'add', name, '--urgent', ...terms);
  }

  #orderNote() {
    const name = `note-${++this.#ordered}`;
    return this.#add(this.rig.notes, name, '--brief', `Do ${name}, writing.`);
  }

  #orderWork() {
    const { random, project, programs } = this.rig;
    const name = `work-${++this.#ordered}`;
    const add = (...terms) => this.#add(project, name, '--check', 'check', ...terms);
    const command = programs.path('command');
    if (random.chance(0.6)) return add('--brief', `Do ${name}, ${TURNS[this.#briefs++ % TURNS.length]}.`);
    if (random.chance(0.75)) return add('--run', `${command} ${name}`);
    return add('--kind', 'document', '--effect', 'network', '--run', `${command} network`);
  }

  async #answer(root, card) {
    const { random } = this.rig;
    const { id, payload, options, blocks } = card;
    // A revision is ordered only with a note, which #revise gives. Undoing one would take that note back.
    const choices = options.map(({ name }) => name).filter((name) => !['revise', 'undo', 'unlist'].includes(name));
    const words = payload.kind === 'question' && random.chance(0.7) ? `Take the way of ${id}.` : null;
    const choice = words ?? (choices.includes('retry') && random.chance(0.85) ? 'retry' : random.pick(choices));
    if (payload.kind === 'effect' && choice !== 'no') this.#note(`allow ${choice}`, payload.act);
    await this.#send(root, id, choice, words, blocks[0]);
  }

  /** `words` must reach each later attempt of `commission`. */
  async #send(root, card, choice, words, commission) {
    const attemptsBefore = commission && readStore(root, (store) => attemptsOf(store, commission).length);
    const args = choice === 'revise' ? [choice, '--note', words] : [choice];
    const isAcknowledged = await this.#succeeds(root, 'card', 'answer', card, ...args);
    if (isAcknowledged) this.answers.push({ root, card, choice, words, commission, attemptsBefore });
    return isAcknowledged;
  }

  #note(verb, { commission, attempt }) {
    this.orders.push({ verb, commission, attempt, at: Date.now() });
  }

  async #decide(offers, missing) {
    const { random, project } = this.rig;
    const card = random.pick(offers);
    const { commission } = card.payload;
    const { terms, isPublished } = readStore(project, (store) => ({
      ...getCommission(store, commission),
      isPublished: pullRequestOf(store, commission) !== null,
    }));
    const passed = offers.filter(({ recommendation }) => recommendation === 'merge');
    if (isPublished) return this.#order('publish', card);
    const isMissing = (pattern) => missing.some((what) => pattern.test(what)) && random.chance(0.4);
    if (passed.length > 1 && missing.includes('merges of several at once')) return this.#mergeTogether(passed);
    if (isMissing(/undo/)) return this.#mergeAndUndo(card);
    if (isMissing(/push|pull request/)) return this.#publishAndRevise(card, terms);
    if (passed.length > 1 && random.chance(0.5)) return this.#mergeTogether(passed);
    const revise = () => this.#send(project, card.id, 'revise', `Mind what ${card.id} says.`, commission);
    const moves = [
      () => this.#order('merge', card),
      () => this.#mergeAndUndo(card),
      () => this.#order('publish', card),
      () => this.#publishAndRevise(card, terms),
      terms.brief ? revise : () => this.#order('merge', card),
      () => this.#send(project, card.id, 'no'),
    ];
    return random.pick(moves)();
  }

  /** Work that cannot be merged or published comes back on its card, and is then sometimes declined. */
  async #order(verb, card) {
    const { random, project } = this.rig;
    this.#note(verb, card.payload);
    const isDone = await this.#send(project, card.id, verb);
    const isOpenAgain = this.#cards(project).some(({ id }) => id === card.id);
    if (isOpenAgain && random.chance(0.3)) await this.#send(project, card.id, 'no');
    return isDone;
  }

  async #mergeTogether(cards) {
    const { project, tally } = this.rig;
    for (const { payload } of cards) this.#note('merge', payload);
    const ids = cards.map(({ payload }) => payload.commission);
    if (await this.#succeeds(project, 'commission', 'merge', ...ids)) tally.add('merges of several at once');
  }

  /** A merge that later work has started from is not taken off the branch, but reverted. Both should happen. */
  async #mergeAndUndo(card) {
    if (this.rig.random.chance(0.8)) await this.waitForBacklog(0);
    if (!(await this.#order('merge', card))) return;
    this.#note('undo', card.payload);
    await this.#succeeds(this.rig.project, 'card', 'undo', card.id);
  }

  async #publishAndRevise(card, { brief, run }) {
    const how = brief ? ['--note', 'Choose another word.'] : ['--run', run];
    const isRevisable = brief || run.startsWith(this.rig.programs.path());
    if ((await this.#order('publish', card)) && isRevisable)
      await this.#succeeds(this.rig.project, 'commission', 'revise', card.payload.commission, ...how);
  }
}
