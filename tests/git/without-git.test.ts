import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { needs } from '../support/programs.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, outcomeOf, runNight } from '../support/session.js';

describe('without git', () => {
  needs('bwrap');

  test('a model’s next attempt starts with the files that the last one wrote, linked and deleted', async () => {
    const server = await provider([
      callTool('run', {
        command: 'rm answer; mkdir answer; echo draft > answer/a; chmod +x answer/a; ln -s answer/a b',
      }),
      callTool('finish', { outcome: 'done', report: 'Begun.' }),
      callTool('run', { command: 'touch last' }),
      callTool('finish', { outcome: 'done', report: 'Finished.' }),
    ]);
    const session = openFolderWithSeats({ main: server.seat() });
    const id = brief(session, 'Write a note', { checks: ['test -f last && test -x b && grep -q draft b'] });
    await runNight(session);
    expect(session.attempts(id)).toHaveLength(2);
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(existsSync(join(session.root, 'b'))).toBe(false);
    // Only the last attempt's files are kept, for a revision.
    expect(globSync('*/*', { cwd: session.workspace.attempts })).toEqual([`${id}.2/candidate.bundle`]);
  });
});
