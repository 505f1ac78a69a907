/** What work may do in the world. The constitution grants or denies each. */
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

/** Each finishes the question "May it …?" */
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

/** Nothing can be pushed or sent without the network, so those effects bring it with them. */
export function grantsNetwork(effects: readonly Effect[]): boolean {
  return effects.some((effect) => effect === 'network' || effect === 'remote.write' || effect === 'send');
}
