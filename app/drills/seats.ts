import { codeOf } from '../../core/errors.js';
import { HeldLease, LEASE_LIFETIME } from '../../orchestrator/runtime/lease.js';
import { addItem } from '../../registry/items.js';
import { getCommission } from '../../store/commissions.js';
import { allEvents, lastEvent } from '../../store/events.js';
import { listItems } from '../../store/items.js';
import { getLease } from '../../store/lease.js';
import { LESSER_MODEL, spendEarlier } from './scripted-provider.js';
import type { Drill } from './stage.js';
import { mustSee, type Stage } from './stage.js';

const BUDGET = 100_000_000;
const STEPS = ['handoff.stopped', 'handoff.briefed', 'handoff.proven', 'handoff.transferred'] as const;

/** The first seat holds the lease, and has reached the author's acting band. */
function fillFirstSeat({ store, opened }: Stage): number {
  const { act } = opened.config.orchestrator.bands;
  HeldLease.take(store, 'drill', () => 'first')?.release();
  spendEarlier(store, 'first', Math.ceil((BUDGET * act) / 100));
  return act;
}

export const actingBand: Drill = {
  keys: (provider) => ({ seats: provider.seats(['first', 'second'], BUDGET) }),
  async run(stage) {
    const [act, id] = [fillFirstSeat(stage), stage.commission()];
    await stage.night();
    mustSee(
      stage.provider.calls.every(({ seat }) => seat !== 'first'),
      `a seat at ${act}% was called on`,
    );
    mustSee(
      STEPS.every((step) => lastEvent(stage.store, step)),
      'the handoff did not record its four steps',
    );
    mustSee(getCommission(stage.store, id).state === 'passed', 'the work did not go on, on the other seat');
    return `a seat at ${act}% was given no work, and handed the lease on in four steps`;
  },
};

export const wrongSuccessor: Drill = {
  keys: (provider) => ({ seats: provider.seats(['first', 'impostor', 'third'], BUDGET) }),
  script:
    () =>
    ({ seat }) =>
      seat === 'impostor' ? { model: LESSER_MODEL } : {},
  async run(stage) {
    fillFirstSeat(stage);
    stage.commission();
    await stage.night();
    const holders = allEvents(stage.store, 'handoff.transferred').map(({ successor }) => successor);
    mustSee(!holders.includes('impostor'), 'a seat that answered as a lesser model got the lease');
    mustSee(getLease(stage.store)?.seat === 'third', 'the next seat was not tried');
    return 'a successor that answered as a lesser model was passed over for the next';
  },
};

export const staleHolder: Drill = {
  async run(stage) {
    const { store } = stage;
    const paused = HeldLease.take(store, 'drill');
    stage.skip(LEASE_LIFETIME);
    const next = HeldLease.take(store, 'drill');
    try {
      mustSee(next !== null, 'a lease that had lapsed could not be taken');
      if (paused) addItem(paused.store, 'Written too late');
    } catch (error) {
      if (codeOf(error) !== 'lease-lost') throw error;
    } finally {
      for (const tenure of [paused, next]) tenure?.release();
    }
    mustSee(listItems(store, 'open').length === 0, 'a holder wrote after another had taken its lease');
    return 'a holder that woke after a takeover could write nothing';
  },
};
