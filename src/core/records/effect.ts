/** What work may do beyond its own files. The author grants each one by listing it. */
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

/** Nothing can be pushed or sent without the network, so those grants bring it with them. */
export function grantsNetwork(effects: readonly Effect[]): boolean {
  return effects.some((effect) => effect === 'network' || effect === 'remote.write' || effect === 'send');
}
