import { expect, test } from 'vitest';
import { phoneBrowser, serve } from '../support/browser.js';
import { repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { open } from '../support/session.js';

const RUNS = 15;
const openPage = phoneBrowser();
const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];

/** A workspace with one card, for a change of one line in each of `count` files of 100 lines. */
async function workspaceWith(count) {
  const text = (file) => Array.from({ length: 100 }, (_, line) => `const v${file}_${line} = ${line};\n`).join('');
  const files = Array.from({ length: count }, (_, file) => [`src/part-${file}.js`, text(file)]);
  const session = open(repository(Object.fromEntries(files)));
  await work(session, 'sed -i "s/= 50;/= 51;/" src/*.js');
  const server = await serve(session);
  return { server, page: await openPage(server, '/cards/card-1') };
}

test('a card for a change of 500 files opens as fast as one for 3, within a factor of two', async () => {
  const small = await workspaceWith(3);
  const large = await workspaceWith(500);
  expect(await large.page.locator('.files a').count()).toBe(500);
  const ways = {
    served: async ({ server }, path) => (await server.get(path)).text(),
    'loaded in Chromium': ({ page }, path) => page.goto(path),
  };
  for (const path of ['/cards/card-1', '/cards', '/']) {
    for (const [way, load] of Object.entries(ways)) {
      const time = async (workspace) => {
        const began = performance.now();
        await load(workspace, path);
        return performance.now() - began;
      };
      const pairs = [];
      for (let run = 0; run < RUNS; run += 1) pairs.push([await time(small), await time(large)]);
      const few = median(pairs.map(([first]) => first));
      const many = median(pairs.map(([, second]) => second));
      console.log(`${path} ${way}: ${few.toFixed(0)} ms, ${many.toFixed(0)} ms, ${(many / few).toFixed(2)} times`);
      expect.soft(many / few, `${path} ${way}`).toBeLessThan(2);
    }
  }
});
