// One batch of runs, in a process whose clock is no longer real. It prints a line of JSON for each.
import './system.mjs';
import { writeSync } from 'node:fs';
import { register } from 'node:module';

const { runs, nights, bug, trace } = JSON.parse(process.argv[2]);
if (bug) register('./planted.mjs', import.meta.url, { data: bug });
const { simulate } = await import('./world.mjs');

const onEvent = ({ id, at, type, ...data }) =>
  writeSync(2, `${id} ${new Date(at).toISOString()} ${type} ${JSON.stringify(data)}\n`);

for (const { seed, crashAt } of runs) {
  const result = await simulate(seed, { nights, crashAt, onEvent: trace && onEvent });
  writeSync(1, `${JSON.stringify(result)}\n`);
  if (bug && result.breaches.length > 0) break;
}
