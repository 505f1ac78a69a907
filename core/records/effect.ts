/** The side effects that work may have. The constitution grants or denies each effect. */
export const EFFECTS = [
  'workspace.write',
  'history.write',
  'outside.write',
  'network',
  'credential',
  'spend',
  'remote.write',
  'send',
] as const;
export type Effect = (typeof EFFECTS)[number];

/** Each phrase completes the question "May it …?" */
export const EFFECT_WORDS: Record<Effect, string> = {
  'workspace.write': 'write to its own files',
  'history.write': 'write to the git history',
  'outside.write': 'write outside the workspace',
  network: 'use the network',
  credential: 'use a credential',
  spend: 'spend money beyond the seats’ budgets',
  'remote.write': 'change something on another machine',
  send: 'send something in your name',
};

/** Pushing and sending need the network, so those effects also grant it. */
export function grantsNetwork(effects: readonly Effect[]): boolean {
  return effects.some((effect) => effect === 'network' || effect === 'remote.write' || effect === 'send');
}
