import { readFileSync } from 'node:fs';
import { type Context, Hono } from 'hono';
import { builtFile } from '../../core/built.js';
import type { Session } from '../session.js';
import { getBase } from '../usecases/base.js';
import * as cards from '../usecases/cards.js';
import * as changes from '../usecases/changes.js';
import * as constitution from '../usecases/constitution.js';
import * as items from '../usecases/items.js';
import * as recall from '../usecases/recall.js';
import * as reports from '../usecases/reports.js';
import * as rulings from '../usecases/rulings.js';
import * as seats from '../usecases/seats.js';
import { getStatus } from '../usecases/status.js';
import * as trials from '../usecases/trials.js';
import { cardJson } from '../views/decisions.js';
import { reportJson } from '../views/reports.js';
import { statusJson } from '../views/status.js';
import { answerRoutes } from './answer-routes.js';
import { FlashStore } from './flash-store.js';
import { errorResponse, HttpError } from './http-error.js';
import { coverResponse } from './media.js';
import { cardPage, cardsPage } from './pages/card.js';
import { constitutionPage } from './pages/constitution.js';
import { itemPage, itemsPage } from './pages/items.js';
import { jobsPage } from './pages/jobs.js';
import { type Page, renderLayout } from './pages/layout.js';
import { changesPage, findingsPage, logPage } from './pages/log-findings-changes.js';
import { entryPage, recallPage, trialPage, trialsPage } from './pages/recall-and-trials.js';
import { morningPage, reportDetailsPage, reportPage, reportsPage } from './pages/report.js';
import { seatsPage } from './pages/seats.js';
import { commissionPage, workFragment, workPage } from './pages/work.js';

/** The pages and the API. The token has been checked before a request gets here. */
export function routes(session: Session, signal: AbortSignal): Hono {
  const { workspace } = session;
  const app = new Hono();
  const flashes = new FlashStore();
  const render = (c: Context, page: Page): Response => {
    const counts = { cards: cards.countOpen(session), reports: reports.countUnreadReports(session) };
    return c.html(renderLayout(counts, c.req.path, page, flashes.take(c.req.query('done'))));
  };

  app.get('/', async (c) => render(c, morningPage(session, await getBase(session))));
  app.get('/cards', (c) => render(c, cardsPage(session)));
  app.get('/cards/:id', async (c) => render(c, await cardPage(session, c.req.param('id'))));
  app.get('/reports', (c) => render(c, reportsPage(reports.list(session), session.config.timezone)));
  app.get('/reports/:id', (c) => {
    const report = reports.find(session, c.req.param('id'));
    if (!report) return c.notFound();
    if (c.req.method === 'GET' && report.readAt === null) reports.markAsRead(session, report.id);
    return render(c, reportPage(workspace, report));
  });
  app.get('/reports/:id/details', (c) => {
    const report = reports.find(session, c.req.param('id'));
    return report?.details ? render(c, reportDetailsPage(report, report.details)) : c.notFound();
  });
  app.post('/reports/:id/read', (c) => {
    reports.markAsRead(session, c.req.param('id'));
    return c.body(null, 204);
  });
  app.get('/work', (c) =>
    c.req.query('part') === 'live' ? c.html(workFragment(session)) : render(c, workPage(session)),
  );
  app.get('/work/:id', async (c) => render(c, await commissionPage(session, c.req.param('id'))));
  app.get('/items', (c) => render(c, itemsPage(session, c.req.query())));
  app.get('/items/:id', (c) => render(c, itemPage(items.show(session, c.req.param('id')), session.config.timezone)));
  app.get('/recall', (c) => render(c, recallPage(session, c.req.query('q') ?? '')));
  app.get('/recall/:id', (c) => render(c, entryPage(recall.open(session, c.req.param('id')))));
  app.get('/trials', (c) => render(c, trialsPage(trials.list(session))));
  app.get('/trials/:id', (c) => render(c, trialPage(trials.show(session, c.req.param('id')))));
  app.get('/findings', (c) => render(c, findingsPage(session)));
  app.get('/changes', (c) => render(c, changesPage(changes.list(session), session.config.timezone)));
  app.get('/log', (c) => render(c, logPage(session, c.req.query())));
  app.get('/jobs', (c) => render(c, jobsPage(session)));
  app.get('/seats', (c) => render(c, seatsPage(seats.list(session), session.config)));
  app.get('/constitution', (c) =>
    render(c, constitutionPage(constitution.show(session), rulings.list(session, 'in force'))),
  );
  app.get('/artwork.png', coverResponse);
  app.get('/script.js', (c) =>
    c.body(readFileSync(builtFile('app/web/browser/script.js'), 'utf8'), 200, {
      'Content-Type': 'text/javascript; charset=utf-8',
    }),
  );

  app.get('/api/status', async (c) => c.json(statusJson(workspace, getStatus(session), await getBase(session))));
  app.get('/api/cards', (c) => c.json(cards.listOpen(session).map(cardJson)));
  app.get('/api/reports', (c) => c.json(reports.list(session).map((report) => reportJson(workspace, report))));
  app.route('/', answerRoutes(session, flashes, signal));

  app.notFound((c) => errorResponse(c, new HttpError(404, 'not-found', 'There is no such page.')));
  app.onError((error, c) => errorResponse(c, error));
  return app;
}
