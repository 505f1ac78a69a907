import { commissionPage, workFragment, workPage } from '../pages/work.js';
import type { Site } from '../site.js';

export function addWorkRoutes({ session, app, page }: Site): void {
  app.get('/work', (c, next) => (c.req.query('part') === 'live' ? c.html(workFragment(session)) : next()));
  page('/work', () => workPage(session));
  page('/work/:id', ({ id }) => commissionPage(session, id));
}
