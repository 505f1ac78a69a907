import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { cli, MAIN } from '../support/cli.js';
import { folder } from '../support/files.js';
import { needs } from '../support/programs.js';
import { open } from '../support/session.js';
import { settings } from '../support/unattended.js';

/** Runs a script in a workspace on a disk of 4 MB. `steward` prints its JSON, then its exit status; `fill` leaves no room. */
async function onSmallDisk(script, keys = {}) {
  const root = folder();
  const config = folder(settings({ redis: 'off', ...keys }));
  const prelude = `
    steward() { "${process.execPath}" "${MAIN}" --json "$@" 2>/dev/null; echo $?; }
    fill() { cat /dev/zero > filler 2>/dev/null; }
    cp ${config}/steward.yaml .`;
  const disk = ['--dev-bind', '/', '/', '--size', 4 * 2 ** 20, '--tmpfs', root, '--chdir', root, '--die-with-parent'];
  const { stdout } = await promisify(execFile)('bwrap', [...disk, 'sh', '-c', `${prelude}\n${script}`]);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('when the disk fills', () => {
  needs('bwrap');

  test('a command reports it, nothing is half written, and commands work again once there is room', async () => {
    const full = { error: { code: expect.any(String), message: expect.stringMatching(/disk is full/) } };
    const lines = await onSmallDisk(`
      steward item add Before >/dev/null
      fill; steward item add During; steward night; rm filler
      steward item list; steward verify >/dev/null; steward report list`);
    expect(lines).toMatchObject([full, 4, full, 4, [{ title: 'Before' }], 0, [], 0]);
  });

  test('in the middle of a night, that night fails clearly, and the next night records the job that filled the disk', async () => {
    const jobs = { hog: { schedule: '@daily', run: 'cat /dev/zero > out/filler', writes: ['out'] } };
    const [first, exit, history, , , verified] = await onSmallDisk(
      `steward --now 2026-01-06T12:00Z tick >/dev/null; steward --now 2026-01-07T00:00:01Z night; rm out/filler
       steward --now 2026-01-07T01:00Z night >/dev/null; steward job history hog; steward verify`,
      { jobs },
    );
    expect(first.error.message).toMatch('disk is full');
    expect(exit).toBe(4);
    expect(history).toMatchObject([{ result: expect.stringMatching(/failed|unknown/) }]);
    expect(verified).toBe(0);
  });
});

test.each([['status'], ['night'], ['up', '--port', '0'], ['item', 'add', 'X'], ['backup', 'copy']])(
  '%s refuses a store from a newer Steward, and leaves it as it was',
  async (...args) => {
    const { root, store, workspace } = open();
    store.db.pragma('user_version = 999');
    store.close();
    const before = readFileSync(workspace.database);
    const { exit, stderr } = await cli(root).run(...args);
    expect(exit).toBe(2);
    expect(stderr).toMatch('was written by a newer Steward');
    expect(readFileSync(workspace.database).equals(before)).toBe(true);
  },
);
