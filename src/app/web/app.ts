import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { html } from 'hono/html';
import { secureHeaders } from 'hono/secure-headers';
import { localStamp } from '../../core/calendar.js';
import { messageOf } from '../../core/errors.js';
import type { Report } from '../../core/records/report.js';
import { FILE_NAMES, reportPath } from '../../reports/files.js';
import { CONTENT_POLICY, layout, reportPage } from '../../reports/page.js';
import { record } from '../../store/events.js';
import { findReport, latestReport, listReports, markRead } from '../../store/reports.js';
import type { Session } from '../session.js';
import { problemsIn } from '../status.js';
import { requireToken } from './token.js';

const NAV = '<a href="/reports">All reports</a>';
const MEDIA_TYPES = { audio: 'audio/mpeg', transcript: 'text/vtt; charset=utf-8' } as const;

function notice(title: string, text: string, nav = NAV): string {
  return layout(title, nav, String(html`<h1>${title}</h1><p>${text}</p>`));
}

/** The reports, behind the token. */
export function webApp(session: Session, token: string): Hono {
  const { store, workspace } = session;
  const app = new Hono();
  app.use(secureHeaders({ strictTransportSecurity: false }));
  app.use((c, next) => {
    c.header('Content-Security-Policy', CONTENT_POLICY);
    c.header('Cache-Control', 'private, no-cache');
    return next();
  });
  // Open to all, so it says nothing but yes or no.
  app.get('/healthz', (c) => {
    try {
      if (problemsIn(store, session.config).length === 0) return c.text('ok\n');
    } catch {
      // A store that cannot be read is unhealthy too.
    }
    return c.text('unhealthy\n', 503);
  });
  app.use(
    requireToken(token, notice('This page is private', 'Open the address that Steward printed, with its token.', '')),
  );

  const show = (c: Context, report: Report): Response => {
    const { id } = report;
    if (c.req.method === 'GET' && report.readAt === null) {
      store.write(() => markRead(store, id) && record(store, { type: 'report.read', report: id }));
    }
    const media = {
      audio: `/reports/${id}/${FILE_NAMES.audio}`,
      transcript: `/reports/${id}/${FILE_NAMES.transcript}`,
    };
    return c.html(reportPage(report, media, NAV));
  };

  app.get('/', (c) => {
    const report = latestReport(store);
    return report
      ? show(c, report)
      : c.html(notice('No report yet', 'Run “steward night”, and its report will be here.'));
  });

  app.get('/metrics', async (c) => {
    const { type, text } = await (await import('./metrics.js')).metrics(session);
    return c.body(text, 200, { 'Content-Type': type });
  });

  app.get('/reports', (c) => {
    const entries = listReports(store).map(
      ({ id, title, headline, stagedAt, readAt }) => html`<article>
<h3><a href="/reports/${id}">${title}</a></h3>
<p>${headline}</p>
<p><small>${localStamp(stagedAt, session.config.timezone)}${readAt === null ? ' · unread' : ''}</small></p>
</article>`,
    );
    const body = html`<h1>Reports</h1>${entries.length > 0 ? entries : html`<p>There are none yet.</p>`}`;
    return c.html(layout('Reports', '<a href="/">This morning</a>', String(body)));
  });

  app.get('/reports/:id', (c) => {
    const report = findReport(store, c.req.param('id'));
    return report ? show(c, report) : c.notFound();
  });

  for (const file of ['audio', 'transcript'] as const) {
    app.get(`/reports/:id/${FILE_NAMES[file]}`, (c, next) => {
      const report = findReport(store, c.req.param('id'));
      if (!report) return next();
      const onFound = (): void => {
        c.header('Content-Type', MEDIA_TYPES[file]);
        c.header('Accept-Ranges', 'bytes');
      };
      return serveStatic({ path: reportPath(workspace, report.id, file), onFound })(c, next);
    });
  }

  app.notFound((c) => c.html(notice('Nothing here', 'There is no such page.'), 404));
  app.onError((error, c) => c.html(notice('Something went wrong', messageOf(error)), 500));
  return app;
}
