import { clip } from '../../core/text/text.js';
import { type PlanProgress, sayLanded, sayStep } from '../../decisions/plans/progress.js';
import type { Facts } from '../facts/facts.js';
import { toItem, toPage } from '../render/links.js';
import { blocks, bullets, plain, prose, quoted } from '../render/markdown.js';
import { capped, type Entry, type Section } from './section.js';

/** Where each item that is being done in steps stands. */
export function plans(facts: Facts): Section {
  return {
    heading: 'Items in steps',
    seconds: 15,
    entries: capped(facts.plans.map(planEntry), 'steward item list', toPage('work')),
  };
}

function planEntry(progress: PlanProgress): Entry {
  const { parent, steps } = progress;
  const summary = prose(`${sayLanded(progress)}.`, parent.state !== 'open' && `The item is ${parent.state}.`);
  return {
    page: blocks(`### ${plain(clip(parent.title, 140))}`, summary, bullets(steps.map((step) => plain(sayStep(step))))),
    aloud: `${quoted(parent.title, 70)}: ${summary}`,
    links: [toItem(parent.id)],
  };
}
