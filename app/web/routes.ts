import { readFileSync } from 'node:fs';
import { type Context, Hono } from 'hono';
import { builtFile } from '../../core/built.js';
import { resolveCard } from '../../decisions/cards.js';
import { rankedCards } from '../../decisions/rank.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { resolveTrial } from '../../orchestrator/trials/register.js';
import { resolveItem } from '../../registry/items.js';
import { resolveEntry } from '../../registry/recall.js';
import { record } from '../../store/events.js';
import { findReport, listReports, markRead } from '../../store/reports.js';
import { statusOutput } from '../cli/commands/status.js';
import type { Session } from '../session.js';
import { cardJson } from '../views/decisions.js';
import { reportJson } from '../views/records.js';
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
  const { store, workspace } = session;
  const [app, flashes] = [new Hono(), new Flashes()];
  const show = (c: Context, page: Page): Response =>
    c.html(shell(store, c.req.path, page, flashes.take(c.req.query('done'))));
  const noteRead = (id: string): void =>
    void store.write(() => markRead(store, id) && record(store, { type: 'report.read', report: id }));

  app.get('/', (c) => show(c, morningPage(session)));
  app.get('/cards', (c) => show(c, cardsPage(session)));
  app.get('/cards/:id', async (c) => show(c, await cardPage(session, resolveCard(store, c.req.param('id')))));
  app.get('/reports', (c) => show(c, reportsPage(session)));
  app.get('/reports/:id', (c) => {
    const report = findReport(store, c.req.param('id'));
    if (!report) return c.notFound();
    if (c.req.method === 'GET' && report.readAt === null) noteRead(report.id);
    return show(c, reportView(session, report));
  });
  app.post('/reports/:id/read', (c) => {
    noteRead(c.req.param('id'));
    return c.body(null, 204);
  });
  app.get('/work', (c) => (c.req.query('part') === 'live' ? c.html(liveWork(session)) : show(c, workPage(session))));
  app.get('/work/:id', async (c) =>
    show(c, await commissionPage(session, resolveCommission(store, c.req.param('id')))),
  );
  app.get('/items', (c) => show(c, itemsPage(session, c.req.query())));
  app.get('/items/:id', (c) => show(c, itemPage(session, resolveItem(store, c.req.param('id')))));
  app.get('/recall', (c) => show(c, recallPage(session, c.req.query('q') ?? '')));
  app.get('/recall/:id', (c) => show(c, entryPage(resolveEntry(store, c.req.param('id')))));
  app.get('/trials', (c) => show(c, trialsPage(session)));
  app.get('/trials/:id', (c) => show(c, trialPage(session, resolveTrial(store, c.req.param('id')))));
  app.get('/findings', (c) => show(c, findingsPage(session)));
  app.get('/changes', (c) => show(c, changesPage(session)));
  app.get('/log', (c) => show(c, logPage(session, c.req.query())));
  app.get('/jobs', (c) => show(c, jobsPage(session)));
  app.get('/seats', (c) => show(c, seatsPage(session)));
  app.get('/constitution', (c) => show(c, constitutionPage(session)));
  app.get('/artwork.png', coverResponse);
  app.get('/script.js', (c) =>
    c.body(readFileSync(builtFile('app/web/browser/script.js'), 'utf8'), 200, {
      'Content-Type': 'text/javascript; charset=utf-8',
    }),
  );

  app.get('/api/status', (c) => c.json(statusOutput(session).json ?? null));
  app.get('/api/cards', (c) => c.json(rankedCards(store).map((card) => cardJson(store, card))));
  app.get('/api/reports', (c) => c.json(listReports(store).map((report) => reportJson(workspace, report))));
  app.route('/', answerRoutes(session, flashes, signal));

  app.notFound((c) => refuse(c, new Refusal(404, 'not-found', 'There is no such page.')));
  app.onError((error, c) => refuse(c, error));
  return app;
}
