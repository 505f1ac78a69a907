import { codeOf } from '../../core/errors.js';
import { HeldLease, LEASE_LIFETIME } from '../../orchestrator/runtime/lease.js';
import { addItem } from '../../registry/items.js';
import { getCommission } from '../../store/commissions.js';
import { allEvents, lastEvent } from '../../store/events.js';
import { listItems } from '../../store/items.js';
import { getLease } from '../../store/lease.js';
import type { Drill } from './drill-workspace.js';
import { type DrillWorkspace, expectThat } from './drill-workspace.js';
import { recordEarlierUsage, SMALLER_MODEL } from './scripted-provider.js';

const BUDGET = 100_000_000;
const HANDOFF_EVENTS = ['handoff.stopped', 'handoff.briefed', 'handoff.proven', 'handoff.transferred'] as const;

/** Gives the first seat the lease, and uses its budget up to the author's `act` band. Returns that percentage. */
function fillFirstSeat({ store, opened }: DrillWorkspace): number {
  const { act: actPercent } = opened.config.orchestrator.bands;
  HeldLease.take(store, 'drill', () => 'first')?.release();
  recordEarlierUsage(store, 'first', Math.ceil((BUDGET * actPercent) / 100));
  return actPercent;
}

export const actingBand: Drill = {
  config: (provider) => ({ seats: provider.seats(['first', 'second'], BUDGET) }),
  async run(scratch) {
    const actPercent = fillFirstSeat(scratch);
    const id = scratch.addCommission();
    await scratch.runNight();
    expectThat(
      scratch.provider.calls.every(({ seat }) => seat !== 'first'),
      `a seat at ${actPercent}% was called on`,
    );
    expectThat(
      HANDOFF_EVENTS.every((step) => lastEvent(scratch.store, step)),
      'the handoff did not record its four steps',
    );
    expectThat(getCommission(scratch.store, id).state === 'passed', 'the work did not go on, on the other seat');
    return `a seat at ${actPercent}% was given no work, and handed the lease on in four steps`;
  },
};

export const wrongSuccessor: Drill = {
  config: (provider) => ({ seats: provider.seats(['first', 'impostor', 'third'], BUDGET) }),
  script:
    () =>
    ({ seat }) =>
      seat === 'impostor' ? { model: SMALLER_MODEL } : {},
  async run(scratch) {
    fillFirstSeat(scratch);
    scratch.addCommission();
    await scratch.runNight();
    const holders = allEvents(scratch.store, 'handoff.transferred').map(({ successor }) => successor);
    expectThat(!holders.includes('impostor'), 'a seat that answered as a lesser model got the lease');
    expectThat(getLease(scratch.store)?.seat === 'third', 'the next seat was not tried');
    return 'a successor that answered as a lesser model was passed over for the next';
  },
};

export const staleHolder: Drill = {
  async run(scratch) {
    const { store } = scratch;
    const paused = HeldLease.take(store, 'drill');
    scratch.advanceClock(LEASE_LIFETIME);
    const next = HeldLease.take(store, 'drill');
    try {
      expectThat(next !== null, 'a lease that had lapsed could not be taken');
      if (paused) addItem(paused.store, 'Written too late');
    } catch (error) {
      if (codeOf(error) !== 'lease-lost') throw error;
    } finally {
      for (const lease of [paused, next]) lease?.release();
    }
    expectThat(listItems(store, 'open').length === 0, 'a holder wrote after another had taken its lease');
    return 'a holder that woke after a takeover could write nothing';
  },
};
