import type { Config } from '../core/config/schema.js';
import type { Workspace } from '../core/workspace.js';
import type { Store } from '../store/store.js';

/** An open workspace. */
export interface Session {
  workspace: Workspace;
  config: Config;
  store: Store;
}
