import { execFileSync } from 'node:child_process';
import { expect, inject, test } from 'vitest';
import { flite } from '../../audio/flite.js';
import { normalizeLoudness } from '../../audio/loudness.js';
import { clipMaker } from '../../audio/mp3.js';
import { scriptFor } from '../../audio/script.js';
import { readWav } from '../../audio/wav.js';
import { cli } from '../support/cli.js';
import { folder, read, write } from '../support/files.js';

const SUBJECTS = ['The nightly sweep', 'A scheduled export', 'The second attempt', 'The closure check', 'Its review'];
const VERBS = ['found a stale record in', 'spent most of an hour on', 'asked one more question about', 'passed over'];
const ENDINGS = ['and nothing else changed', 'which nobody had read for a week', 'so the work waits for an answer'];

/** Every sentence is different, so the cache does not help on the first run. */
function paragraph(number) {
  const sentence = (n) => `${SUBJECTS[n % 5]} ${VERBS[n % 4]} item-${n}, ${ENDINGS[n % 3]}.`;
  return [0, 1, 2, 3].map((n) => sentence(4 * number + n)).join(' ');
}
const report = (numbers) =>
  numbers.map((n, at) => `${at % 5 ? '' : `## Part ${at / 5}\n\n`}${paragraph(n)}`).join('\n\n');

/** The memory used by a process and its descendants, in megabytes. */
function megabytesUnder(pid) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const rows = table
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const processTree = new Set([pid]);
  for (const member of processTree) for (const [id, parent] of rows) if (parent === member) processTree.add(id);
  return rows.reduce((sum, [id, , kilobytes]) => sum + (processTree.has(id) ? kilobytes / 1024 : 0), 0);
}

async function timed(root) {
  const began = performance.now();
  const { child, ended } = cli(root).start('--json', 'narrate', 'report.md', '-o', 'report.mp3');
  let megabytes = 0;
  const watch = setInterval(() => {
    megabytes = Math.max(megabytes, megabytesUnder(child.pid));
  }, 500);
  const { exit, stdout } = await ended.finally(() => clearInterval(watch));
  expect(exit, stdout).toBe(0);
  return { ...JSON.parse(stdout), took: (performance.now() - began) / 1000, megabytes };
}

/** The baseline: one flite process, then the same levelling and encoding, with nothing in parallel. */
async function serialLoop(markdown) {
  const began = performance.now();
  const maker = await clipMaker(flite.sampleRate);
  const wavs = [];
  const texts = scriptFor(markdown).flatMap(({ spoken }) => spoken);
  for await (const wav of flite.speak(texts, new AbortController().signal)) wavs.push(wav);
  for (const wav of wavs) maker.clipOf(normalizeLoudness(readWav(wav)));
  return (performance.now() - began) / 1000;
}

// BENCH_TEXT names a file to narrate in place of the generated report.
test('a long report, against a serial loop, and again after one paragraph changes', { timeout: 900_000 }, async () => {
  const text = inject('text') ? read(inject('text')) : report([...Array(35).keys()]);
  const root = folder({ 'report.md': text, 'steward.yaml': 'voice: flite' });
  const serial = await serialLoop(text);
  const first = await timed(root);
  const lines = text.split('\n');
  const middle = lines.findIndex((line, at) => at >= lines.length / 2 && line.length > 200);
  write(root, { 'report.md': lines.with(middle, paragraph(99)).join('\n') });
  const second = await timed(root);

  console.log(
    `${first.sentences} sentences, ${first.seconds.toFixed(0)} s of audio: serial ${serial.toFixed(1)} s,`,
    `narrate ${first.took.toFixed(1)} s in ${first.megabytes.toFixed(0)} MB, after a change ${second.took.toFixed(1)} s`,
  );
  expect(first.cached).toBe(0);
  expect(second.sentences - second.cached).toBe(4);
  expect.soft(serial / first.took).toBeGreaterThanOrEqual(1.6);
  expect.soft(first.megabytes).toBeLessThan(700);
  expect.soft(second.took / first.took).toBeLessThanOrEqual(0.2);
});
