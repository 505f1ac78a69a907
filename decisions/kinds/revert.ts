import { z } from 'zod';
import { BY_COMMAND, type Commission } from '../../core/records/commission.js';
import type { Merge } from '../../core/records/merge.js';
import { clip } from '../../core/text/text.js';
import { addItem } from '../../registry/items.js';
import { getCommission } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { cardKind } from '../card-kind.js';
import { ONLY_THE_AUTHOR_GRANTS, rowFor } from '../cards.js';
import { insertWork } from '../plans/insert-work.js';

const Commit = z.string().regex(/^[0-9a-f]+$/);

/** The commits between which a merge made its change. */
const Range = z.object({ from: Commit, to: Commit });
export type MergedRange = z.infer<typeof Range>;

export function revertSubject(merge: string): string {
  return `revert/${merge}`;
}

/** A merge that the author tried to undo, and that can no longer be taken off its branch. */
export const revertCard = cardKind({
  name: 'revert',
  topic: 'merge',
  payload: z.object({ commission: z.string(), range: Range }),
  moves: ['revert', 'no'],
  ask(store: Store, { id, commission, branch }: Merge, range: MergedRange, cause: string) {
    const merged = getCommission(store, commission);
    return {
      subject: revertSubject(id),
      origin: 'merge',
      payload: { commission, range },
      question: `Revert “${clip(merged.title, 100)}”?`,
      why: `Its merge cannot be taken off ${branch}, because ${cause}. A revert is a new change that takes it out again.`,
      options: [
        { name: 'revert', does: 'make that change, check it, and offer it on a merge card' },
        { name: 'no', does: `leave it on ${branch}` },
      ],
      recommendation: 'revert',
      rows: [rowFor(store, merged, `steward commission diff ${commission}`)],
      blocks: [],
    };
  },
  undo: { revert: 'restores', no: 'restores' },
  rules: (_, { commission, range }) => ({
    rank: 210,
    standIn: { never: ONLY_THE_AUTHOR_GRANTS },
    grantsAuthority: true,
    staysWhile: { commissions: [commission], states: ['merged'] },
    enact({ store, move }) {
      if (move !== 'revert') return { did: `${commission} stays merged.` };
      const id = orderRevert(store, getCommission(store, commission), range);
      return { did: `${id} is in line, to revert ${commission}. Its change comes to you on a merge card.` };
    },
  }),
});

function orderRevert(store: Store, { title, terms }: Commission, { from, to }: MergedRange): string {
  const item = addItem(store, `Revert “${clip(title, 100)}”`, null, 'agent');
  const { checks, base, timeoutMs } = terms;
  // The range may hold several commits and merges, so it is first made into one commit.
  const run = `git revert --no-commit "$(git commit-tree -m merge -p ${from} '${to}^{tree}')"`;
  return insertWork(store, {
    item: item.id,
    title: item.title,
    terms: { ...BY_COMMAND, kind: 'change', run, checks, base, timeoutMs, evidence: [], requires: [], effects: [] },
    after: [],
    ownsItem: true,
    urgent: true,
  });
}
