import { expect, test, vi } from 'vitest';
import { allEvents, record } from '../../store/events.js';
import { GroupCommit } from '../../store/group-commit.js';
import { LeasedStore } from '../../store/store.js';
import { folder } from '../support/files.js';
import { open } from '../support/session.js';

const HOUR = 3_600_000;
const start = (store, attempt) => () => record(store, { type: 'attempt.started', attempt });
const started = (store) => allEvents(store, 'attempt.started').map(({ attempt }) => attempt);

test('writes share one transaction, which begins when the first of them can wait no longer', async () => {
  const { store } = open(folder());
  const transactions = vi.spyOn(store.db, 'transaction');
  const commits = new GroupCommit(store);
  await Promise.all([commits.write(start(store, 'a'), HOUR), commits.write(start(store, 'b'), 0)]);
  expect(started(store)).toEqual(['a', 'b']);
  expect(transactions).toHaveBeenCalledOnce();
});

test('a write that fails is undone alone', async () => {
  const { store } = open(folder());
  const commits = new GroupCommit(store);
  const fails = () => {
    start(store, 'b')();
    throw new Error('no');
  };
  const changes = [start(store, 'a'), fails, start(store, 'c')];
  const results = await Promise.allSettled(changes.map((change) => commits.write(change, 0)));
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(started(store)).toEqual(['a', 'c']);
});

test('no write is answered if the commit itself fails', async () => {
  const { store } = open(folder());
  const commits = new GroupCommit(store);
  store.db.exec('CREATE TABLE a (n PRIMARY KEY); CREATE TABLE b (n REFERENCES a DEFERRABLE INITIALLY DEFERRED)');
  await expect(commits.write(() => store.db.exec('INSERT INTO b VALUES (1)'), 0)).rejects.toThrow('FOREIGN KEY');
});

test('a write that was waiting when the lease was lost is refused', async () => {
  const { store } = open(folder());
  const checkLease = vi.fn();
  const commits = new GroupCommit(new LeasedStore(store, checkLease));
  const writes = ['a', 'b'].map((attempt) => commits.write(start(store, attempt), 0));
  checkLease.mockImplementation(() => {
    throw new Error('lost');
  });
  expect((await Promise.allSettled(writes)).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(started(store)).toEqual([]);
});
