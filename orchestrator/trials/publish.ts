import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { moveItem } from '../../registry/items.js';
import type { ReportContext } from '../../reports/publish/stage.js';
import { stageReport } from '../../reports/publish/stage.js';
import { workReport } from '../../reports/render/document.js';
import { toTrial } from '../../reports/render/links.js';
import { plain } from '../../reports/render/markdown.js';
import { record } from '../../store/events.js';
import { getItem } from '../../store/items.js';
import { unpublishedTrials } from '../../store/trials.js';
import { resultsOf, resultsPage, sayFinding } from './results.js';

/** Stages a work report for each trial whose cells have all ended, whatever the result, and closes the trial's item. */
export function stageTrials(context: ReportContext): void {
  const { store, config } = context;
  for (const trial of unpublishedTrials(store)) {
    const results = redactorFor(store.workspace.root).redactAll(resultsOf(store, trial));
    const document = {
      title: `Trial: ${trial.name}`,
      body: resultsPage(results, config.timezone),
      status: `This is the result of ${plain(trial.id)}.`,
      detail: 'Every figure is read from its cells’ receipts.',
      links: [toTrial(trial.id)],
    };
    store.write(() => {
      const { id: report } = stageReport(
        context,
        workReport(document, { dedupeKey: trial.id, file: null, carries: [] }),
      );
      const { verdict } = results.judgement;
      record(store, {
        type: 'trial.ended',
        trial: trial.id,
        name: trial.name,
        verdict,
        finding: sayFinding(results),
        report,
      });
      const item = getItem(store, trial.item);
      if (item.state === 'open')
        moveItem(store, item, results.cells.some((cell) => cell.verdict) ? 'done' : 'dropped', 'gate');
    });
  }
}
