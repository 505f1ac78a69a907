import { z } from 'zod';
import type { KnownEntry } from '../../core/records/sync-entry.js';
import { digestOf } from '../../core/records/sync-entry.js';
import { formatNumber } from '../../core/text/words.js';
import { cardKind } from '../card-kind.js';
import { describeArrival, describeEntry } from '../sync/describe.js';
import { sidesOf } from '../sync/disagreements.js';
import type { Arrival } from '../sync/plan.js';
import { FROM_THE_REMOTE } from './arrivals.js';

const VERSIONS = ['version-1', 'version-2', 'version-3', 'version-4', 'version-5', 'version-6'] as const;

const CHOSEN = { never: 'it ends the other versions, in every clone. You can revoke the ruling afterwards' };

export function disagreementSubject(entries: readonly KnownEntry[]): string {
  return `sync/disagreement/${digestOf(entries.map(({ id }) => id).sort())}`;
}

/** Clones that decided one thing differently. */
export const disagreementCard = cardKind({
  name: 'disagreement',
  topic: 'sync',
  /** The entry behind each version. */
  payload: z.object({ sides: z.array(z.string()) }),
  moves: [...VERSIONS, 'keep'],
  /** `outcomeOf` says what choosing a side would do here. */
  ask(entries: readonly KnownEntry[], outcomeOf: (side: KnownEntry) => Arrival | undefined) {
    const allSides = sidesOf(entries);
    const sides = allSides.slice(0, VERSIONS.length);
    const evidence = sides.map((side, n): [string, string] => {
      const outcome = outcomeOf(side);
      const { title, note } = outcome ? describeArrival(outcome) : describeEntry(side);
      const here = side.state === 'held' ? `, as it is here${side.local ? ` (${side.local})` : ''}` : '';
      return [`Version ${n + 1}${here}`, `${title}\n${note}`];
    });
    if (allSides.length > sides.length)
      evidence.push(['Not shown', `${formatNumber(allSides.length - sides.length)} more`]);
    // The question is repeated in notices and in the answer's ruling, so it holds no text from the remote.
    const about = sides.find(({ local }) => local)?.local ?? 'a ruling';
    return {
      subject: disagreementSubject(entries),
      origin: 'cli',
      payload: { sides: sides.map(({ id }) => id) },
      question: `Your clones disagree about ${about}. Which version stands?`,
      why: `They decided it differently before they synced. ${FROM_THE_REMOTE} a version that is not from here. Nothing changes here until you answer.`,
      evidence,
      options: [
        ...VERSIONS.slice(0, sides.length).map((name) => ({
          name,
          does: 'end the others, and send that at the next sync',
        })),
        { name: 'keep', does: 'change nothing here, and let the clones differ' },
      ],
      recommendation: null,
      rows: [],
      blocks: [],
    };
  },
  undo: {
    'version-1': CHOSEN,
    'version-2': CHOSEN,
    'version-3': CHOSEN,
    'version-4': CHOSEN,
    'version-5': CHOSEN,
    'version-6': CHOSEN,
    keep: 'restores',
  },
  rules: ({ subject }, { sides }) => ({
    rank: 170,
    standIn: { never: 'only you can accept what comes from the remote' },
    grantsAuthority: true,
    enact: ({ move, work }) => work.answerDisagreement(subject, sides.find((_, n) => VERSIONS[n] === move) ?? null),
  }),
});
