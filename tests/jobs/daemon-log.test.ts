import { expect, test } from 'vitest';
import { DaemonLog } from '../../orchestrator/runtime/daemon-log.js';
import { record } from '../../store/events.js';
import { read, write } from '../support/files.js';
import { open } from '../support/session.js';

test('the log has every event, without the secrets of an env file that is new', async () => {
  const { root, store, workspace } = open();
  const log = new DaemonLog(workspace.logs, { store, generation: 1 });
  record(store, { type: 'attempt.queued', attempt: 'slot-1.1' });
  log.catchUp();
  write(root, { 'deep/.env': 'DB_PASSWORD=hunter2hunter2\n' });
  record(store, { type: 'attempt.started', attempt: 'slot-1.1' });
  record(store, { type: 'attempt.lost', attempt: 'slot-1.1', cause: 'it said hunter2hunter2' });
  await log.close();
  const text = read(workspace.logs, 'steward.log');
  expect(text).toMatch(/attempt\.queued.*attempt\.started.*it said/s);
  expect(text).not.toContain('hunter2');
});
