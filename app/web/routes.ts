import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Hono } from 'hono';
import { builtFile } from '../../core/built.js';
import type { Session } from '../session.js';
import { countOpen } from '../usecases/cards.js';
import type { LiveConfig } from '../usecases/live-config.js';
import { countUnreadReports } from '../usecases/reports.js';
import { Actions } from './actions.js';
import type { BackgroundTasks } from './background-tasks.js';
import { FlashStore } from './flash-store.js';
import { errorResponse, HttpError } from './http-error.js';
import { coverResponse } from './media.js';
import { renderLayout } from './pages/layout.js';
import { withConfigNotices } from './pages/notices.js';
import { withPeriodNote } from './pages/period-note.js';
import { addCardRoutes } from './routes/cards.js';
import { addConstitutionRoutes } from './routes/constitution.js';
import { addDiffRoutes } from './routes/diff.js';
import { addItemRoutes } from './routes/items.js';
import { addJobRoutes } from './routes/jobs.js';
import { addRecordRoutes } from './routes/records.js';
import { addReportRoutes } from './routes/reports.js';
import { addWorkRoutes } from './routes/work.js';
import type { Site } from './site.js';

/** The pages and the API. The token has been checked before a request gets here. */
export function routes(session: Session, signal: AbortSignal, background: BackgroundTasks, config: LiveConfig): Hono {
  const app = new Hono();
  const flashes = new FlashStore();
  const page: Site['page'] = (path, draw) =>
    app.get(path, async (c) => {
      const url = new URL(c.req.url);
      url.searchParams.delete('done');
      const visit = { back: url.pathname + url.search, flash: flashes.take(c.req.query('done')) };
      const configStatus = config.check();
      const drawn = await draw({ c, id: c.req.param('id') ?? '', visit });
      if (!drawn) return c.notFound();
      const counts = { cards: countOpen(session), reports: countUnreadReports(session) };
      const noted = withPeriodNote(session, c.req.path, c.req.query('report'), drawn);
      return c.html(renderLayout(counts, c.req.path, withConfigNotices(noted, configStatus), visit.flash));
    });
  const site: Site = { session, signal, background, app, page, actions: new Actions(app, flashes, session.workspace) };

  addReportRoutes(site);
  addCardRoutes(site);
  addWorkRoutes(site);
  addDiffRoutes(site);
  addItemRoutes(site);
  addJobRoutes(site);
  addConstitutionRoutes(site);
  addRecordRoutes(site);
  app.get('/artwork.png', coverResponse);
  app.get('/scripts/:name{[a-z-]+\\.js}', (c) => {
    const file = join(dirname(builtFile('app/web/browser/script.js')), c.req.param('name'));
    if (!existsSync(file)) return c.notFound();
    return c.body(readFileSync(file, 'utf8'), 200, { 'Content-Type': 'text/javascript; charset=utf-8' });
  });

  app.notFound((c) => errorResponse(c, new HttpError(404, 'not-found', 'There is no such page.')));
  app.onError((error, c) => errorResponse(c, error));
  return app;
}
