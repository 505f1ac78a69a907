import { expect, test } from 'vitest';
import { scanForSecrets } from '../../jobs/worker/secrets.js';

test('a scan for secrets leaves no performance marks, which would leak memory', async () => {
  const forbidden = [{ kind: 'a seat’s key', value: 'dummy-key-0123' }];
  const found = await scanForSecrets(new Map([['a.txt', 'The key is dummy-key-0123']]), forbidden);
  expect(found).toEqual([{ where: 'a.txt', kind: 'a seat’s key' }]);
  expect(performance.getEntriesByType('mark')).toEqual([]);
});
