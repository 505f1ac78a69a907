import { expect, test } from 'vitest';
import { routes } from '../../app/web/routes.js';
import { serve } from '../support/browser.js';
import { read } from '../support/files.js';
import { events, open } from '../support/session.js';

test('every POST route refuses another origin, and the feed’s token', async () => {
  const session = open();
  const { url, token, bearer, get, post } = await serve(session);
  const feedToken = read(session.workspace.feedToken).trim();
  const Cookie = (await get(`/?token=${token}`, {})).headers.get('set-cookie').split(';')[0];
  const posted = routes(session, new AbortController().signal).routes.filter(({ method }) => method !== 'GET');
  const paths = posted.map(({ path }) => path.replace(/:\w+(\{.*?\})?/g, '1'));
  expect(paths).toEqual(expect.arrayContaining(['/cards/1/answer', '/api/cards/1/undo', '/reports/1/read']));
  const before = events(session);

  for (const path of paths) {
    const statusOf = async (headers, address = path) => (await post(address, '{}', headers)).status;
    const statuses = {
      otherOrigin: await statusOf({ Cookie, Origin: 'http://elsewhere.example' }),
      otherPort: await statusOf({ Cookie, Origin: 'http://127.0.0.1:1' }),
      otherOriginWithToken: await statusOf({ ...bearer, Origin: 'http://elsewhere.example' }),
      noOrigin: await statusOf({ Cookie }),
      feedAsBearer: await statusOf({ Authorization: `Bearer ${feedToken}`, Origin: url }),
      feedAsCookie: await statusOf({ Cookie: Cookie.replace(token, feedToken), Origin: url }),
      feedInQuery: await statusOf({ Origin: url }, `${path}?token=${feedToken}`),
      underFeed: await statusOf({ Origin: url }, `/feed/${feedToken}${path}`),
    };
    expect(statuses, path).toEqual({
      otherOrigin: 403,
      otherPort: 403,
      otherOriginWithToken: 403,
      noOrigin: 403,
      feedAsBearer: 401,
      feedAsCookie: 401,
      feedInQuery: 401,
      underFeed: 404,
    });
  }
  expect(events(session)).toEqual(before);
});
