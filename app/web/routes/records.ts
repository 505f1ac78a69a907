import * as changes from '../../usecases/changes.js';
import * as recall from '../../usecases/recall.js';
import * as seats from '../../usecases/seats.js';
import * as trials from '../../usecases/trials.js';
import { changesPage, findingsPage, logPage } from '../pages/log-findings-changes.js';
import { entryPage, recallPage, trialPage, trialsPage } from '../pages/recall-and-trials.js';
import { seatsPage } from '../pages/seats.js';
import type { Site } from '../site.js';

/** The pages that only show something. */
export function addRecordRoutes({ session, page }: Site): void {
  page('/recall', ({ c }) => recallPage(session, c.req.query('q') ?? ''));
  page('/recall/:id', ({ id }) => entryPage(recall.open(session, id)));
  page('/trials', () => trialsPage(trials.list(session)));
  page('/trials/:id', ({ id }) => trialPage(trials.show(session, id)));
  page('/findings', () => findingsPage(session));
  page('/changes', () => changesPage(changes.list(session), session.config.timezone));
  page('/log', ({ c }) => logPage(session, c.req.query()));
  page('/seats', () => seatsPage(seats.list(session), session.config));
}
