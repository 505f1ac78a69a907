import { expect, test } from 'vitest';
import { HeldLease, LEASE_LIFETIME } from '../../orchestrator/runtime/lease.js';
import { addItem } from '../../registry/items.js';
import { listItems } from '../../store/items.js';
import { open } from '../support/session.js';

test('the lease has one holder at a time, and each take starts a new generation', () => {
  const { store } = open();
  const first = HeldLease.take(store, 'night');
  expect(HeldLease.take(store, 'sweep')).toBeNull();
  first.release();
  expect(first.generation).toBe(1);
  expect(HeldLease.take(store, 'sweep').generation).toBe(2);
});

test('renewing the lease keeps it', () => {
  const { store, clock } = open();
  const lease = HeldLease.take(store, 'night');
  clock.advance(LEASE_LIFETIME - 1);
  lease.renew();
  clock.advance(LEASE_LIFETIME - 1);
  expect(HeldLease.take(store, 'night')).toBeNull();
});

test('after a takeover, the old holder cannot write, renew or release', () => {
  const { store, clock } = open();
  const old = HeldLease.take(store, 'night');
  clock.advance(LEASE_LIFETIME);
  const next = HeldLease.take(store, 'night');

  expect(() => addItem(old.store, 'Stale')).toThrow('Generation 1 no longer holds the lease');
  old.renew();
  old.release();
  addItem(next.store, 'Fresh');
  expect(listItems(store, 'all')).toMatchObject([{ title: 'Fresh' }]);
});
