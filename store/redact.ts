import { redactorFor } from '../core/secrets/workspace-secrets.js';
import type { Store } from './store.js';

/** What the author or an agent typed, less its secrets. Call it before the text is cut, compared or stored. */
export function redactInput<Input>({ workspace }: Store, input: Input): Input {
  return redactorFor(workspace.root).redactAll(input);
}
