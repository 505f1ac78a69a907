import { readFileSync } from 'node:fs';
import { type Context, Hono } from 'hono';
import { builtFile } from '../../core/built.js';
import type { Session } from '../session.js';
import * as cards from '../usecases/cards.js';
import * as changes from '../usecases/changes.js';
import * as constitution from '../usecases/constitution.js';
import * as items from '../usecases/items.js';
import * as memory from '../usecases/memory.js';
import * as reports from '../usecases/reports.js';
import * as rulings from '../usecases/rulings.js';
import * as seats from '../usecases/seats.js';
import { getStatus } from '../usecases/status.js';
import * as trials from '../usecases/trials.js';
import { cardJson } from '../views/decisions.js';
import { reportJson } from '../views/reports.js';
import { statusJson } from '../views/status.js';
import { answerRoutes } from './answers.js';
import { Flashes } from './flashes.js';
import { coverResponse } from './media.js';
import { cardPage, cardsPage } from './pages/card.js';
import { constitutionPage } from './pages/constitution.js';
import { itemPage, itemsPage } from './pages/items.js';
import { jobsPage } from './pages/jobs.js';
import { entryPage, recallPage, trialPage, trialsPage } from './pages/memory.js';
import { changesPage, findingsPage, logPage } from './pages/records.js';
import { morningPage, reportsPage, reportView } from './pages/report.js';
import { seatsPage } from './pages/seats.js';
import { type Page, shell } from './pages/shell.js';
import { commissionPage, liveWork, workPage } from './pages/work.js';
import { Refusal, refuse } from './refusal.js';

/** The pages and the API. Whoever gets here has the token. */
export function routes(session: Session, signal: AbortSignal): Hono {
  const { workspace } = session;
  const app = new Hono();
  const flashes = new Flashes();
  const show = (c: Context, page: Page): Response => {
    const counts = { cards: cards.countOpen(session), reports: reports.countUnreadReports(session) };
    return c.html(shell(counts, c.req.path, page, flashes.take(c.req.query('done'))));
  };

  app.get('/', (c) => show(c, morningPage(session)));
  app.get('/cards', (c) => show(c, cardsPage(session)));
  app.get('/cards/:id', async (c) => show(c, await cardPage(session, c.req.param('id'))));
  app.get('/reports', (c) => show(c, reportsPage(reports.list(session), session.config.timezone)));
  app.get('/reports/:id', (c) => {
    const report = reports.find(session, c.req.param('id'));
    if (!report) return c.notFound();
    if (c.req.method === 'GET' && report.readAt === null) reports.markAsRead(session, report.id);
    return show(c, reportView(workspace, report));
  });
  app.post('/reports/:id/read', (c) => {
    reports.markAsRead(session, c.req.param('id'));
    return c.body(null, 204);
  });
  app.get('/work', (c) => (c.req.query('part') === 'live' ? c.html(liveWork(session)) : show(c, workPage(session))));
  app.get('/work/:id', async (c) => show(c, await commissionPage(session, c.req.param('id'))));
  app.get('/items', (c) => show(c, itemsPage(session, c.req.query())));
  app.get('/items/:id', (c) => show(c, itemPage(items.show(session, c.req.param('id')), session.config.timezone)));
  app.get('/recall', (c) => show(c, recallPage(session, c.req.query('q') ?? '')));
  app.get('/recall/:id', (c) => show(c, entryPage(memory.open(session, c.req.param('id')))));
  app.get('/trials', (c) => show(c, trialsPage(trials.list(session))));
  app.get('/trials/:id', (c) => show(c, trialPage(trials.show(session, c.req.param('id')))));
  app.get('/findings', (c) => show(c, findingsPage(session)));
  app.get('/changes', (c) => show(c, changesPage(changes.list(session), session.config.timezone)));
  app.get('/log', (c) => show(c, logPage(session, c.req.query())));
  app.get('/jobs', (c) => show(c, jobsPage(session)));
  app.get('/seats', (c) => show(c, seatsPage(seats.list(session), session.config)));
  app.get('/constitution', (c) =>
    show(c, constitutionPage(constitution.show(session), rulings.list(session, 'in force'))),
  );
  app.get('/artwork.png', coverResponse);
  app.get('/script.js', (c) =>
    c.body(readFileSync(builtFile('app/web/browser/script.js'), 'utf8'), 200, {
      'Content-Type': 'text/javascript; charset=utf-8',
    }),
  );

  app.get('/api/status', (c) => c.json(statusJson(workspace, getStatus(session))));
  app.get('/api/cards', (c) => c.json(cards.listOpen(session).map(cardJson)));
  app.get('/api/reports', (c) => c.json(reports.list(session).map((report) => reportJson(workspace, report))));
  app.route('/', answerRoutes(session, flashes, signal));

  app.notFound((c) => refuse(c, new Refusal(404, 'not-found', 'There is no such page.')));
  app.onError((error, c) => refuse(c, error));
  return app;
}
