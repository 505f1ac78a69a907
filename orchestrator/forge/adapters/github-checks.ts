import { z } from 'zod';
import { clip } from '../../../core/text/text.js';
import type { ForgeCheck } from '../forge.js';
import type { ForgeApi } from './api.js';
import { latestOf, listOf, resultOf, text } from './shapes.js';

const CheckRun = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: text,
  html_url: text,
  output: z.object({ title: text, summary: text }),
  check_suite: z.object({ id: z.number() }).nullish(),
});
const CheckRuns = z.object({ check_runs: listOf(CheckRun) }).transform(({ check_runs }) => check_runs);

const WorkflowRuns = z
  .object({
    workflow_runs: listOf(z.object({ check_suite_id: z.number().optional(), workflow_id: z.number(), event: text })),
  })
  .transform(({ workflow_runs }) => workflow_runs);

const DESCRIPTION_LENGTH = 4000;

/** What Actions and other apps report. Older services report commit statuses instead. */
export async function checkRuns(api: ForgeApi, repositoryPath: string, commit: string): Promise<ForgeCheck[]> {
  const runs = await api.list(`${repositoryPath}/commits/${commit}/check-runs?filter=latest`, CheckRuns);
  // A name comes twice if a workflow was started again, and also if two workflows each have a job of that name.
  const hasRepeats = new Set(runs.map(({ name }) => name)).size < runs.length;
  const workflows = hasRepeats ? await workflowsBySuite(api, repositoryPath, commit) : null;
  const latest = latestOf(runs, ({ name, check_suite }) => {
    return `${workflows?.get(check_suite?.id) ?? check_suite?.id} ${name}`;
  });
  return latest.map(({ name, conclusion, html_url, output }) => {
    const description = [output.title, output.summary].filter(Boolean).join('\n') || conclusion.replaceAll('_', ' ');
    return {
      name,
      result: resultOf(conclusion),
      description: clip(api.redactor.redact(description), DESCRIPTION_LENGTH),
      url: html_url,
    };
  });
}

async function workflowsBySuite(api: ForgeApi, path: string, commit: string): Promise<Map<number | undefined, string>> {
  const runs = await api.list(`${path}/actions/runs?head_sha=${commit}`, WorkflowRuns);
  return new Map(runs.map(({ check_suite_id, workflow_id, event }) => [check_suite_id, `${workflow_id}/${event}`]));
}
