import { z } from 'zod';
import type { TapeSettings } from '../records/tape.js';
import { text } from './fields.js';

/** A tape holds the project's text, so it is written only in the state folder, where git and work cannot reach it. */
const tapeName = z
  .string()
  .regex(/^\w[\w.-]{0,99}$/, 'must be a file name with no folder, such as night.yaml. It is kept in .steward/tapes');

export const TapeKeys = z.object({
  record: tapeName.optional().describe('Add each exchange to this file in `.steward/tapes`. See docs/tapes.md'),
  replay: text
    .optional()
    .describe(
      'Answer from this tape, and call no model: a file in `.steward/tapes`, or else a path from the workspace',
    ),
  refreshInto: tapeName
    .optional()
    .describe('With `replay`: give its replies even where the requests differ, and record that in this file'),
});
type TapeKeys = z.output<typeof TapeKeys>;

export function checkTapeKeys(
  { record, replay, refreshInto }: TapeKeys,
  isAgent: boolean,
  refuse: (message: string, key: string) => void,
): void {
  const notForAgents = 'is not for an agent, which makes its own calls. Use the provider anthropic or openai';
  if (isAgent && record) refuse(notForAgents, 'record');
  if (isAgent && replay) refuse(notForAgents, 'replay');
  if (record && replay) refuse('cannot go with replay. To bring a tape up to date, use refreshInto', 'record');
  if (refreshInto && !replay) refuse('needs replay, which names the tape to take the replies from', 'refreshInto');
  if (refreshInto && replay?.split('/').at(-1) === refreshInto)
    refuse('must have another name than the tape in replay', 'refreshInto');
}

/** Work and reviews move between seats. A mix would spend real money on replayed work, or answer real work from a tape. */
export function checkAllOrNoneReplay(seats: Record<string, TapeKeys>, context: z.RefinementCtx): void {
  const replaying = Object.keys(seats).find((name) => seats[name]?.replay);
  if (replaying === undefined) return;
  const message = `must have replay too, since the seat ${replaying} has. Or leave it out while you replay`;
  for (const [name, { replay }] of Object.entries(seats))
    if (!replay) context.addIssue({ code: 'custom', message, path: [name] });
}

export function tapesOf({ record, replay, refreshInto }: TapeKeys): { tapes?: TapeSettings } {
  return record || replay ? { tapes: { write: record ?? refreshInto ?? null, read: replay ?? null } } : {};
}
