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

/** Makes a work report of each trial whose cells have all ended, however it came out, and closes its item. */
export function stageTrials(shelf: ReportContext): void {
  const { store, config } = shelf;
  for (const trial of unpublishedTrials(store)) {
    const results = resultsOf(store, trial);
    const document = {
      title: `Trial: ${trial.name}`,
      body: resultsPage(results, config.timezone),
      standing: `This is the result of ${plain(trial.id)}.`,
      detail: 'Every figure is read from its cells’ receipts.',
      links: [toTrial(trial.id)],
    };
    store.write(() => {
      const { id: report } = stageReport(shelf, workReport(document, { dedupeKey: trial.id, file: null, carries: [] }));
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
