import { jobsPage } from '../pages/jobs.js';
import type { Site } from '../site.js';

export function addJobRoutes({ session, page }: Site): void {
  page('/jobs', () => jobsPage(session));
}
