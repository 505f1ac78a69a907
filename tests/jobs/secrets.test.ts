import { expect, test } from 'vitest';
import { scanForSecrets } from '../../jobs/worker/secrets.js';

test('a scan for secrets leaves nothing behind in a process that runs for months', async () => {
  const { found } = await scanForSecrets(new Map([['a.txt', 'The key is dummy-key-0123']]), ['dummy-key-0123']);
  expect([found, performance.getEntriesByType('mark')]).toEqual([[{ where: 'a.txt', kind: 'a seat’s key' }], []]);
});
