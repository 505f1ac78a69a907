// Runs one batch of seeds on the simulated clock, and prints a line of JSON for each.
// This comes first, because it starts a real process.
import './git.mjs';
import './system.mjs';
import { readFileSync, writeSync } from 'node:fs';
import { register } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { BUGS } from './planted.mjs';

const { runs, nights, bug, trace } = JSON.parse(process.argv[2]);
globalThis.preloaded = new Map();
const preload = async (name) => globalThis.preloaded.set(name, await import(name));
if (bug) register('./planted.mjs', import.meta.url, { data: bug });
const { simulate } = await import('./world.mjs');

// Load the lazy modules now. A first load takes longer, and a seed must run the same way at any position in a batch.
await preload('undici');
const dist = fileURLToPath(new URL('../../dist', import.meta.url));
for (const file of globSync('**/*.js', { cwd: dist, ignore: 'app/cli', absolute: true })) {
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/\bimport\('(\.[^']+)'\)/g))
    await preload(new URL(path, pathToFileURL(file)).href);
}

const onEvent = (project, { id, at, type, ...data }) =>
  writeSync(2, `${project} ${id} ${new Date(at).toISOString()} ${type} ${JSON.stringify(data)}\n`);

function processorSeconds() {
  const { userCPUTime, systemCPUTime } = process.resourceUsage();
  return (userCPUTime + systemCPUTime) / 1e6;
}

for (const { seed, crashAt } of runs) {
  const before = processorSeconds();
  const result = await simulate(seed, { nights, crashAt, onEvent: trace ? onEvent : undefined });
  writeSync(1, `${JSON.stringify({ ...result, seconds: Number((processorSeconds() - before).toFixed(2)) })}\n`);
  if (bug && result.violations.some((text) => text.startsWith(BUGS[bug].breaks))) break;
}
