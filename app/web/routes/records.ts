import * as changes from '../../usecases/changes.js';
import * as recall from '../../usecases/recall.js';
import * as seats from '../../usecases/seats.js';
import * as trials from '../../usecases/trials.js';
import { seatJson } from '../../views/seats.js';
import { changesPage } from '../pages/changes.js';
import { findingsPage } from '../pages/findings.js';
import { logPage } from '../pages/log.js';
import { pageNumber } from '../pages/paging.js';
import { entryPage, recallPage } from '../pages/recall.js';
import { seatsPage } from '../pages/seats.js';
import { trialPage, trialsPage } from '../pages/trials.js';
import type { Site } from '../site.js';

/** The pages that only show something. */
export function addRecordRoutes({ session, app, page }: Site): void {
  page('/recall', ({ c }) => recallPage(session, c.req.query('q') ?? '', pageNumber(c.req.query('page'))));
  page('/recall/:id', ({ id }) => entryPage(recall.open(session, id)));
  page('/trials', () => trialsPage(trials.list(session)));
  page('/trials/:id', ({ id }) => trialPage(trials.show(session, id)));
  page('/findings', ({ c }) => findingsPage(session, pageNumber(c.req.query('page'))));
  page('/changes', ({ c }) =>
    changesPage(changes.list(session), pageNumber(c.req.query('page')), session.config.timezone),
  );
  page('/log', ({ c }) => logPage(session, c.req.query()));
  page('/seats', () => seatsPage(seats.list(session), session.config));
  app.get('/api/seats', (c) => c.json(seats.list(session).map(seatJson)));
}
