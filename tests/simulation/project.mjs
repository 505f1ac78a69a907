import { join } from 'node:path';
import { stringify } from 'yaml';
import { Session } from '../../dist/app/session.js';
import { restoreBackup } from '../../dist/app/usecases/upkeep.js';
import { loadConfig } from '../../dist/core/config/load.js';
import { requiredProof } from '../../dist/core/records/commission.js';
import { SECOND } from '../../dist/core/time/duration.js';
import { workspaceAt } from '../../dist/core/workspace.js';
import { getAttempt } from '../../dist/store/attempts.js';
import { rescuedCopies } from '../../dist/store/folder/lost.js';
import { getMerge } from '../../dist/store/merges.js';
import { getRuling } from '../../dist/store/rulings.js';
import { CheckRuns } from './check-runs.mjs';
import { FIRST_FILES, isSame, treeOf, writeFiles } from './code.mjs';
import { countsFor } from './coverage.mjs';
import { deleteStore } from './database.mjs';
import { Forge } from './forge.mjs';
import { Invariants } from './invariants.mjs';
import { startProcess } from './processes.mjs';
import { MODEL } from './provider.mjs';
import { Repository } from './repository.mjs';
import { Truth } from './truth.mjs';

/** One workspace, and what the outside knows about it. */
export class Project {
  checkRuns = new CheckRuns();
  repository = null;
  isChanged = false;
  nightsFinished = 0;
  /** For each slot, which clock was showing when it came due. */
  slotClocks = new Map();
  /** `whole`, then `lost`, then `restored`. A store is lost once at most. */
  storeState = 'whole';

  constructor(world, name, settings) {
    const root = join(world.folder, name);
    Object.assign(this, { world, name, root, hasSetup: Boolean(settings.checkout) });
    this.truth = new Truth(world.budgets, world);
    const todo = '- [ ] An old task ➕ 2026-01-01\n- [ ] A new task';
    writeFiles(root, { ...FIRST_FILES, 'steward.yaml': stringify(settings), 'TODO.md': todo });
    if (settings.forge) {
      this.repository = new Repository(world, this);
      this.forge = new Forge(world, this);
    }
    this.workspace = workspaceAt(root);
  }

  /** Call it once the list of workspaces is written. */
  open() {
    this.config = loadConfig(this.root);
    const hooks = { onEvent: (event) => this.#onEvent(event), wasChecked: (attempt) => this.#wasChecked(attempt) };
    this.invariants = new Invariants(this.newSession().write(), this.truth, MODEL, hooks);
  }

  newSession() {
    return new Session(this.workspace, this.config);
  }

  check() {
    if (this.isChanged && this.storeState !== 'lost') this.invariants.check();
    this.isChanged = false;
  }

  unsettled() {
    return this.storeState === 'lost' ? ['the store is lost'] : this.invariants.unsettled();
  }

  /** Deletes the store. The author restores it a little later. */
  loseStore() {
    if (this.storeState !== 'whole') return;
    this.invariants.check();
    this.storeState = 'lost';
    this.invariants.store.close();
    const { machine, random } = this.world;
    // Then no process is left that could save a copy.
    if (random.chance(0.3)) for (const process of machine.alive('up', 'author')) machine.kill(process);
    deleteStore(this.workspace.database);
    machine.outside(random.between(1, 40) * SECOND, () => this.#restore());
  }

  /** With the copy that Steward saved, or with an empty store if no process was there to save one. */
  #restore() {
    const { machine, count } = this.world;
    for (const process of machine.alive('up', 'author')) if (process.project === this) machine.kill(process);
    const [copy = null] = rescuedCopies(this.workspace);
    // An `up --all-workspaces` could still save one, and Steward would then wait for the author to restore that.
    if (!copy) for (const process of machine.alive('up')) if (!process.project) machine.kill(process);
    const restoring = startProcess(this.world, 'restore', this, async () => {
      await restoreBackup(this.newSession(), copy).catch((error) =>
        this.truth.addViolation('all comes to rest', error.stack),
      );
      count(copy ? 'store restored from its saved copy' : 'store begun again empty');
    });
    const reopen = () => {
      this.invariants.session = this.newSession().write();
      if (!copy) this.invariants.startOver(machine.now);
      this.storeState = 'restored';
    };
    restoring.onDeath.push(() => machine.outside(1, reopen));
  }

  #onEvent(event) {
    const { world } = this;
    const attempt = event.type === 'attempt.judged' ? getAttempt(this.invariants.store, event.attempt) : null;
    world.noteEvent(this, event);
    for (const name of countsFor(event, attempt)) world.count(name);
    this.#followAuthority(event);
    if (event.type === 'attempt.queued') this.truth.of(event.attempt).orderedAt = world.machine.uptime;
    if (event.type === 'slot.due') this.slotClocks.set(event.slot, world.wrongClock.forNewSlot());
    if (event.type === 'night.finished') this.nightsFinished += 1;
    if (event.verdict === 'passed' && attempt?.order.for === 'commission') this.#checkProof(attempt);
  }

  /** Notes when the author's grants and requests to undo apply, and when they end. */
  #followAuthority(event) {
    const { truth, repository } = this;
    const { store } = this.invariants;
    if (event.type === 'attempt.queued') truth.grants.ordered(event.attempt);
    if (event.type === 'ruling.undone') truth.undid(getRuling(store, event.ruling));
    if (event.type === 'merge.built') repository.builtFor.set(getMerge(store, event.merge).ruling, event);
    if (event.type !== 'merge.kept') return;
    // A process that is alive hears of the refusal itself.
    const { ruling } = getMerge(store, event.merge);
    for (const request of truth.undoRequests)
      if (request.ruling === ruling && request.process.state === 'dead') truth.undoRequests.delete(request);
  }

  #wasChecked({ id, order, verdict }) {
    const { checkRuns, repository } = this;
    const written = treeOf(this.truth.of(id).wrote);
    const hasWork = (run) => written.every((version) => run.tree.includes(version));
    if (verdict.tree) {
      const [base, tree] = [order.base.commit, verdict.tree].map((each) => repository.treeAt(each));
      return checkRuns.wasGreen(
        (run) => hasWork(run) && isSame(run.tree, tree),
        (run) => isSame(run.tree, base),
      );
    }
    if (written.length === 0 && order.terms.mayChangeNothing) return true;
    if (written.length === 0)
      return checkRuns.wasGreen(
        (run) => run.attempt === id,
        () => false,
      );
    return checkRuns.wasGreen(hasWork, (run) => !written.some((version) => run.tree.includes(version)));
  }

  #checkProof({ id, order, verdict }) {
    // A job that found nothing to do has no change to prove.
    const required = verdict.tree && requiredProof(order.terms);
    if (![verdict.proof, required].includes('demonstrated')) return;
    const [base, tree] = [order.base.commit, verdict.tree].map((each) => this.repository.treeAt(each));
    if (!this.checkRuns.wentFromRedToGreen(base, tree))
      this.truth.addViolation('no proof without a red run', `${id} passed, and no test went from red to green`);
  }
}
