import type { Hono } from 'hono';
import type { Session } from '../session.js';
import { countOpen } from '../usecases/cards.js';
import type { LiveConfig } from '../usecases/live-config.js';
import { countUnreadReports } from '../usecases/reports.js';
import { Actions } from './actions.js';
import type { BackgroundTasks } from './background-tasks.js';
import { FlashStore } from './flash-store.js';
import { errorResponse, HttpError } from './http-error.js';
import { appUnder, type Mount } from './mount.js';
import { renderLayout } from './pages/layout.js';
import { withConfigNotices, withProblems } from './pages/notices.js';
import { withPeriodNote } from './pages/period-note.js';
import { addNewCommissionRoute } from './routes/add-commission.js';
import { addAssetRoutes } from './routes/assets.js';
import { addCardRoutes } from './routes/cards.js';
import { addConstitutionRoutes } from './routes/constitution.js';
import { addDiffRoutes } from './routes/diff.js';
import { addItemRoutes } from './routes/items.js';
import { addJobRoutes } from './routes/jobs.js';
import { addRecordRoutes } from './routes/records.js';
import { addReportRoutes } from './routes/reports.js';
import { addWorkRoutes } from './routes/work.js';
import { type Site, visitOf } from './site.js';

/** The pages and the API. The token has been checked before a request gets here. */
export function routes(
  session: Session,
  signal: AbortSignal,
  background: BackgroundTasks,
  config: Pick<LiveConfig, 'check'>,
  mount?: Mount,
): Hono {
  const app = appUnder(mount);
  const flashes = mount?.flashes ?? new FlashStore();
  const page: Site['page'] = (path, draw) =>
    app.get(path, async (c) => {
      const visit = visitOf(c, flashes);
      const configStatus = config.check();
      const drawn = await draw({ c, id: c.req.param('id') ?? '', visit });
      if (!drawn) return c.notFound();
      const counts = { cards: countOpen(session), reports: countUnreadReports(session) };
      const noted = withPeriodNote(session, c.req.path, c.req.query('report'), drawn);
      const whole = withProblems(withConfigNotices(noted, configStatus), mount?.problems() ?? [], configStatus);
      return c.html(renderLayout(counts, c.req.path, whole, visit.flash, mount));
    });
  const actions = new Actions(app, flashes, session.workspace);
  const site: Site = { session, signal, background, base: mount?.base ?? '', app, page, actions };

  addReportRoutes(site);
  addCardRoutes(site);
  addWorkRoutes(site);
  addNewCommissionRoute(site);
  addDiffRoutes(site);
  addItemRoutes(site);
  addJobRoutes(site);
  addConstitutionRoutes(site);
  addRecordRoutes(site);
  addAssetRoutes(app);

  app.notFound((c) => errorResponse(c, new HttpError(404, 'not-found', 'There is no such page.'), mount));
  app.onError((error, c) => errorResponse(c, error, mount));
  return app;
}
