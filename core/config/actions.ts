import { z } from 'zod';
import { EFFECTS } from '../records/effect.js';
import { HOUR } from '../time/duration.js';
import { duration, keyword, list, NAME, NAME_HELP, text } from './fields.js';

const Action = z.strictObject({
  run: text.describe('The command. It runs as you, with no sandbox'),
  undo: text.optional().describe('How to undo it, as text for the card. Steward never runs it'),
  effects: list(keyword(EFFECTS))
    .default([])
    .describe('A clause of yours that denies one of these keeps it off the card'),
  timeout: duration
    .refine((ms) => ms <= HOUR, 'must be at most 1h')
    .prefault('5m')
    .describe('At most `1h`'),
});
export type ActionConfig = z.output<typeof Action>;

export const Actions = z.record(z.string().regex(NAME, `is not an action's name, which ${NAME_HELP}`), Action);

export function actionNamed({ actions }: { actions: z.output<typeof Actions> }, name: string): ActionConfig | null {
  if (!Object.hasOwn(actions, name)) return null;
  return actions[name] ?? null;
}
