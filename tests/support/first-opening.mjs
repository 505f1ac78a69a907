// Opens a workspace as any command does, with nothing else loaded: node first-opening.mjs WORKSPACE
import { systemClock } from '../../dist/core/time/clock.js';
import { workspaceAt } from '../../dist/core/workspace.js';
import { settleState } from '../../dist/store/folder/settle-state.js';
import { openStore } from '../../dist/store/open.js';

const workspace = settleState(workspaceAt(process.argv[2]), () => {});
openStore(workspace, systemClock(), 'write').close();
