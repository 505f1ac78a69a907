/**
 * One night on the demo's sample project, with the built CLI. Run as a program, it writes the tape again:
 *
 *   node tests/tapes/sample-night.mjs        keeps the replies, and takes the requests afresh
 *   node tests/tapes/sample-night.mjs URL    records new replies from a server that speaks Anthropic's Messages API
 */
import { execFile } from 'node:child_process';
import { copyFileSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const fileAt = (path) => fileURLToPath(new URL(path, import.meta.url));
export const TAPE = fileAt('sample-night.yaml');
const MAIN = fileAt('../../dist/bin/steward.cjs');

const BRIEFS = {
  'Stop losing a cent on some prices': 'A price of 19.99 comes out as 1998 cents. Find the cause, and fix it.',
  'Refuse a negative quantity': 'An invoice line with a negative quantity should be an error, and not a refund.',
};

/** Builds the project in the empty folder `root`, and runs the night. `seat` has the seat's keys for its tape. */
export async function runSampleNight(root, seat) {
  const { buildProject } = await import('../../dist/app/demo/build.js');
  const settings = {
    redis: 'off',
    drills: 'off',
    voice: { engine: 'off' },
    orchestrator: { assist: ['review'] },
    seats: { main: { provider: 'anthropic', model: 'relay', budgets: [{ tokens: '2M', per: 'day' }], ...seat } },
  };
  const yaml = Object.entries(settings).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  await buildProject(root, Date.now(), yaml.join(''));
  const env = { PATH: process.env.PATH, HOME: root, TMPDIR: tmpdir() };
  const steward = async (...args) =>
    (await promisify(execFile)(process.execPath, [MAIN, ...args], { cwd: root, env })).stdout;

  const ids = [];
  for (const [title, brief] of Object.entries(BRIEFS)) {
    const added = await steward('--json', 'commission', 'add', title, '--brief', brief, '--check', 'test');
    ids.push(JSON.parse(added).id);
  }
  const output = await steward('night');
  const commissions = [];
  for (const id of ids) commissions.push(JSON.parse(await steward('--json', 'commission', 'show', id)));
  // A review that differs from the tape changes no verdict, so the states alone would not show it.
  const differences = JSON.stringify(commissions).match(/its tape (\\.|[^"])*/g) ?? [];
  return { steward, output, commissions, differences };
}

if (realpathSync(process.argv[1]) === fileAt('sample-night.mjs')) {
  const [baseUrl] = process.argv.slice(2);
  const root = mkdtempSync(join(tmpdir(), 'sample-night-'));
  const seat = baseUrl ? { baseUrl, record: 'new.yaml' } : { replay: TAPE, refreshInto: 'new.yaml' };
  const { output, commissions, differences } = await runSampleNight(root, seat);
  console.log(output, ...differences);
  if (differences.length === 0 && commissions.every(({ state }) => state === 'passed')) {
    copyFileSync(join(root, '.steward/tapes/new.yaml'), TAPE);
    rmSync(root, { recursive: true });
    console.log(`Wrote ${TAPE}. Read its diff: each reply must still make sense after its request.`);
  } else {
    console.error(`The work did not pass, or a call had no reply, so the tape is unchanged. The night is in ${root}.`);
    process.exitCode = 1;
  }
}
