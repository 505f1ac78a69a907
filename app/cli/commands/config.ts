import { sayChange, type WaitingChange } from '../../../core/config/approval/review.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import * as configuration from '../../usecases/configuration.js';
import type { Invocation } from '../invocation.js';
import { indented, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

function outputFor(changes: readonly WaitingChange[], lastLine: string): Output {
  const json = changes.map(({ key, before = null, after = null, origin }) => ({ key, before, after, origin }));
  if (changes.length === 0) return { json, text: `All of ${CONFIG_FILE} is in force.` };
  const shown = changes.map((change) => `${change.key}, from ${change.origin}:\n${indented(sayChange(change))}`);
  return { json, text: paragraphs(...shown, lastLine) };
}

export function pending({ sessionWithoutWarning }: Invocation): Output {
  const advice = 'They can run commands as you, or widen what is allowed. "steward config allow" puts them in force.';
  return outputFor(sessionWithoutWarning.waitingChanges, advice);
}

export function allow({ sessionWithoutWarning }: Invocation): Output {
  return outputFor(configuration.allow(sessionWithoutWarning), 'They are now in force.');
}
