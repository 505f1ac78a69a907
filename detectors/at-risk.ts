import type { Observation } from '../core/records/finding.js';
import { quoteModel } from '../core/text/quote.js';
import { clip, oneLine, shellLine } from '../core/text/text.js';
import { countInWords, pluralize } from '../core/text/words.js';
import { sayDate } from '../core/time/due.js';
import type { View } from './detector.js';
import type { OwnWork } from './inputs.js';

/** A branch has one key whatever its risk, so that it is told once and one dismissal covers it. */
export function branchKey(name: string): string {
  return `branch/${name}`;
}

export function observeRisk(risk: OwnWork['atRisk'][number], { now, zone }: View): Observation {
  const { name, commits, since } = risk;
  const date = sayDate(since, now, zone);
  const subject = quoteModel(clip(oneLine(risk.subject), 60));
  if (risk.class === 'old-stash') {
    return {
      key: `stash/${name}`,
      class: risk.class,
      since,
      about: `your stash ${subject}`,
      because: `it has been put aside since ${date}. To see it: git stash show -p ${name.slice(0, 12)}`,
    };
  }
  const yours = `${countInWords(commits, 'commit')} of yours`;
  const because =
    risk.class === 'unpushed'
      ? `${yours} ${pluralize(commits, 'has', 'have')} never been pushed, going back to ${date}`
      : `it has ${yours} that never landed, ending with ${subject} on ${date}. To see it: ${shellLine(['git', 'log', `heads/${name}`])}`;
  return { key: branchKey(name), class: risk.class, since, about: `the branch ${clip(oneLine(name), 80)}`, because };
}
