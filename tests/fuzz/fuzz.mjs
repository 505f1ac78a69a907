/** npm run fuzz -- [--seconds N] [--from SEED] [--reader NAME]… See docs/testing.md. */
import { fork } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { mutated, stretched } from './inputs.mjs';
import { READERS } from './readers.mjs';

const HEAP_MB = 512;
const HANG_MS = 30_000;
const KB = 1024;
/** Four times the input may take this many times as long. Quadratic time gives 16. */
const MOST_GROWTH = 10;
/** One shape in so many is read at 512 KB however it grows, to try the stack and the heap. */
const LARGE_EVERY = 200;

const { values: options } = parseArgs({
  options: {
    seconds: { type: 'string', default: '180' },
    from: { type: 'string', default: '1' },
    reader: { type: 'string', multiple: true, default: Object.keys(READERS) },
  },
});
const folder = mkdtempSync(join(tmpdir(), 'steward-fuzz-'));
const findings = new Set();
let child = null;
let inputs = 0;
let usedMs = 0;

/** Reads one input in the child process, which is started again if it dies. */
async function run(reader, text) {
  // With one thread, processor time is that of the reader, and not of a compiler in the background.
  const execArgv = [`--max-old-space-size=${HEAP_MB}`, '--single-threaded'];
  child ??= fork(new URL('child.mjs', import.meta.url), [folder, HANG_MS], { execArgv, serialization: 'advanced' });
  const result = await new Promise((resolve) => {
    child.removeAllListeners('exit').once('message', resolve).send({ reader, text });
    child.once('exit', () => {
      child = null;
      resolve({ fault: `it crashed, or needs over ${HEAP_MB} MB`, ms: 1000 });
    });
  });
  inputs += 1;
  usedMs += result.ms;
  return { ...result, text };
}

/** Reads a shape at four times the size for as long as its cost seems to grow faster than its size. */
async function grow(reader, shape, isLarge) {
  const timeAt = (size) => run(reader, shape.at(size));
  let small = await timeAt(2 * KB);
  for (let size = 8 * KB; !small.fault && size <= 512 * KB; size *= 4) {
    const large = await timeAt(size);
    if (large.fault) return large;
    const growth = large.ms / small.ms;
    if (growth > MOST_GROWTH && large.ms > Math.max(50, size / KB)) {
      // Collecting garbage or compiling can make one reading slow.
      const again = await timeAt(size);
      if (again.ms / small.ms > MOST_GROWTH)
        return { ...again, fault: `time grows too fast: ${Math.round(again.ms)} ms for ${size / KB} KB` };
    }
    if (!isLarge && (growth < 5 || large.ms < 2)) break;
    small = large;
  }
  return small;
}

function report(reader, seed, shape, { fault, text }) {
  if (!fault) return;
  const kind = `${reader} ${fault.replace(/\d+/g, '')} ${/^(time|it) /.test(fault) ? shape : ''}`;
  if (findings.has(kind)) return;
  findings.add(kind);
  const file = join(folder, `${reader}-${seed}-${findings.size}`);
  writeFileSync(file, text);
  console.log(`${reader}, seed ${seed}, ${shape}: ${fault}\n  ${file}`);
}

let seed = Number(options.from);
for (; usedMs < 1000 * Number(options.seconds); seed += 1) {
  for (const reader of options.reader) {
    const { samples } = READERS[reader];
    report(reader, seed, 'a mutation', await run(reader, mutated(samples, seed)));
    const shape = stretched(samples, seed);
    report(reader, seed, shape.name, await grow(reader, shape, seed % LARGE_EVERY === 0));
  }
}
child?.disconnect();

console.log(
  `Seeds ${options.from} to ${seed - 1}, ${options.reader.length} readers, ${inputs} inputs. Findings: ${findings.size}`,
);
if (findings.size === 0) rmSync(folder, { recursive: true });
else process.exitCode = 1;
