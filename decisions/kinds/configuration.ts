import { z } from 'zod';
import { allowChanges } from '../../core/config/approval/approvals.js';
import { sayChange, sayWaiting, type WaitingChange } from '../../core/config/approval/review.js';
import { sha256 } from '../../core/text/text.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { cardKind } from '../card-kind.js';

/** Changes to steward.yaml that came with someone else's commit. A yes is for the very values that the card shows. */
export const configurationCard = cardKind({
  name: 'configuration',
  topic: 'configuration',
  payload: z.object({ changes: z.array(z.object({ key: z.string(), digest: z.string() })) }),
  moves: ['allow', 'no'],
  ask: (waiting: readonly WaitingChange[]) => ({
    subject: `configuration/${sha256(waiting.map(({ digest }) => digest).join()).slice(0, 24)}`,
    origin: 'dispatch',
    payload: { changes: waiting.map(({ key, digest }) => ({ key, digest })) },
    question: `Allow someone else’s changes to ${CONFIG_FILE}?`,
    why: `${sayWaiting(waiting)} They can run commands as you, or widen what is allowed.`,
    evidence: waiting.map((change): [string, string] => [change.key, sayChange(change)]),
    options: [
      { name: 'allow', does: 'put them in force' },
      { name: 'no', does: 'go on without them, and do not ask about them again' },
    ],
    recommendation: null,
    rows: [],
    blocks: [],
  }),
  undo: { allow: { never: `the new settings can run at once. To take one back, edit ${CONFIG_FILE}` }, no: 'restores' },
  rules: (_, { changes }) => ({
    rank: 350,
    standIn: { never: 'only you can allow someone else’s configuration' },
    grantsAuthority: true,
    enact({ store, move }) {
      if (move !== 'allow') return { did: 'They stay out of force. "steward config allow" would allow them.' };
      allowChanges(store.workspace, changes);
      return { did: `They are in force for as long as ${CONFIG_FILE} holds them.` };
    },
  }),
});
