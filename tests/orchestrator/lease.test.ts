import { expect, test } from 'vitest';
import { HeldLease, LEASE_LIFETIME } from '../../orchestrator/runtime/lease.js';
import { addItem } from '../../registry/items.js';
import { listItems } from '../../store/items.js';
import { open } from '../support/session.js';

test('has one holder at a time, and each tenure is a new generation', () => {
  const { store } = open();
  const first = HeldLease.take(store, 'night');
  expect(HeldLease.take(store, 'sweep')).toBeNull();
  first.release();
  expect([first.generation, HeldLease.take(store, 'sweep').generation]).toEqual([1, 2]);
});

test('renewal keeps it', () => {
  const { store, clock } = open();
  const tenure = HeldLease.take(store, 'night');
  clock.advance(LEASE_LIFETIME - 1);
  tenure.renew();
  clock.advance(LEASE_LIFETIME - 1);
  expect(HeldLease.take(store, 'night')).toBeNull();
});

test('a holder that wakes after a takeover can write, renew and release nothing', () => {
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
