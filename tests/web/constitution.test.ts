import { expect, test } from 'vitest';
import { rulesInForce } from '../../decisions/rules.js';
import { getRuling } from '../../store/rulings.js';
import { accessibilityFaults, phoneBrowser, serve } from '../support/browser.js';
import { addAuthorRuling, clause, ratifyClauses } from '../support/rulings.js';
import { open } from '../support/session.js';

const openPage = phoneBrowser();

function governed() {
  const session = open();
  ratifyClauses(session, clause('Réseau', 'allow: network'));
  addAuthorRuling(session, 'Use <img src=x> tabs');
  return session;
}

test('a ruling and a clause are revoked from their page, which says first what that means', async () => {
  const session = governed();
  const page = await openPage(await serve(session), '/constitution');
  const ruling = page.locator('li', { hasText: 'Use <img src=x> tabs' });
  await ruling.locator('summary').tap();
  const article = page.locator('article', { hasText: 'Réseau' });
  await article.locator('summary').tap();
  expect(await article.innerText()).toContain('Its text stays in constitution.md');
  expect(await accessibilityFaults(page)).toEqual([]);

  await ruling.getByRole('textbox').fill('We use spaces');
  await ruling.getByRole('button').tap();
  await page.getByText('ruling-1 is revoked').waitFor();
  expect(getRuling(session.store, 'ruling-1').end).toMatchObject({ how: 'revoked', note: 'We use spaces' });

  await article.getByRole('button').tap();
  await page.getByText('Revoked “Réseau”').waitFor();
  expect(rulesInForce(session.store).filter(({ by }) => by === 'clause')).toEqual([]);
  expect(await article.getByRole('button').innerText()).toMatch(/ratify/i);
});

test('a standing limit is not revoked, and nothing is from another origin', async () => {
  const session = governed();
  const { post, bearer } = await serve(session);
  const before = rulesInForce(session.store);
  const limit = before.find(({ by }) => by === 'limit').source;
  expect(await (await post(`/api/constitution/${limit}/revoke`)).text()).toContain('It is a standing limit');
  for (const path of ['/api/rulings/ruling-1/revoke', '/api/constitution/Réseau/revoke'])
    expect((await post(path, '{}', { ...bearer, Origin: 'http://elsewhere.example' })).status).toBe(403);
  expect(rulesInForce(session.store)).toEqual(before);
  expect(getRuling(session.store, 'ruling-1').end).toBeNull();
});
