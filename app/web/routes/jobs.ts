import { z } from 'zod';
import * as jobs from '../../usecases/jobs.js';
import { startJob } from '../../usecases/run-job.js';
import { sayPauseResult } from '../../views/job-text.js';
import { jobJson, slotJson } from '../../views/jobs.js';
import { jobPage } from '../pages/job.js';
import { jobsPage } from '../pages/jobs.js';
import { pageNumber } from '../pages/paging.js';
import type { Site } from '../site.js';

export function addJobRoutes({ session, signal, background, app, page, actions }: Site): void {
  page('/jobs', ({ visit }) => jobsPage(session, visit));
  page('/jobs/:id', ({ c, id, visit }) => jobPage(session, id, pageNumber(c.req.query('page')), visit));
  app.get('/api/jobs', (c) => c.json(jobs.list(session).map(jobJson)));
  app.get('/api/jobs/:id/history', (c) => c.json(jobs.history(session, c.req.param('id')).slots.map(slotJson)));
  app.get('/api/jobs/:id/history/:slot', (c) =>
    c.json(slotJson(jobs.showSlot(session, c.req.param('id'), c.req.param('slot')))),
  );

  actions.add({
    path: '/jobs/:id/run',
    input: z.strictObject({ wait: z.boolean().default(false) }),
    async run(name, { wait }) {
      const { slot, task, waitForEnd } = startJob(session, name, signal);
      background.add(task);
      return {
        said: `${name} is starting. Its page will show the result.`,
        json: slotJson(wait ? await waitForEnd() : slot),
      };
    },
  });
  for (const verb of ['pause', 'resume']) {
    actions.add({
      path: `/jobs/:id/${verb}`,
      input: z.strictObject({}),
      run(name) {
        const { job, changed } = jobs.pause(session, name, verb === 'pause');
        return { said: sayPauseResult(job, changed, session.config.timezone), json: jobJson(job) };
      },
    });
  }
}
