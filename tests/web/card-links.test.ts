import { expect, test } from 'vitest';
import * as cards from '../../app/usecases/cards.js';
import { cardForm } from '../../app/web/pages/card.js';
import { beads, folder } from '../support/files.js';
import { open, runSweep } from '../support/session.js';

test('a pull request’s address on a card is a link, unless it is no web address', async () => {
  const session = open(folder({ 'beads.jsonl': beads([{}]) }));
  await runSweep(session);
  const drawn = (address) =>
    String(cardForm({ ...cards.show(session, 'card-1'), evidence: [['Pull request', address]] }, { back: '/' }));

  expect(drawn('http://127.0.0.1/pulls/1')).toContain('<a href="http://127.0.0.1/pulls/1"');
  expect(drawn('javascript:alert(1)')).toContain('<dd>javascript:alert(1)</dd>');
});
