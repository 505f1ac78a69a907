import { z } from 'zod';
import { reportPeriod } from '../../usecases/report-period.js';
import { HttpError } from '../http-error.js';
import { commissionPage } from '../pages/commission.js';
import { reportedWorkPage, workFragment, workPage } from '../pages/work.js';
import type { Site } from '../site.js';
import { addCommissionRoutes } from './commissions.js';

const PageNumber = z.coerce.number().int().min(1).max(1e6).default(1);

export function addWorkRoutes(site: Site): void {
  const { session, app, page } = site;
  app.get('/work', (c, next) => (c.req.query('part') === 'live' ? c.html(workFragment(session, 1)) : next()));
  page('/work', ({ c }) => {
    const { report, page: given } = c.req.query();
    if (report !== undefined) {
      const period = reportPeriod(session, report);
      return period && reportedWorkPage(session, period);
    }
    const number = PageNumber.safeParse(given).data;
    if (!number) throw new HttpError(400, 'usage', 'Pages are numbered from 1.');
    return workPage(session, number);
  });
  page('/work/:id', ({ id, visit }) => commissionPage(session, id, visit));
  app.get('/log', (c, next) => {
    const period = reportPeriod(session, c.req.query('report') ?? '');
    return period ? c.redirect(`/log?from=${period.from}&to=${period.to}`) : next();
  });
  addCommissionRoutes(site);
}
