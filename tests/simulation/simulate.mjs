import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { inParallel, runBatch, seeds } from './batch.mjs';
import { findPlanted } from './find-planted.mjs';
import { NIGHTS_A_SEED } from './layout.mjs';
import { BUGS } from './planted.mjs';
import { printSummary, printViolations } from './summary.mjs';

/** Batches are large, because a new process takes many seeds to reach its full speed. */
const LARGEST_BATCH = 250;

function positive(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, from 1.');
  return Number(text);
}

const { seed, from, nights, workers, eachWrite, crashAt, bug, planted, save, sum } = new Command('npm run simulate --')
  .option('--nights <n>', `how many nights of faults. A seed has ${NIGHTS_A_SEED}`, positive, 2000)
  .option('--from <seed>', 'the first seed', positive, 1)
  .option('--workers <n>', 'how many processes run at once', positive, availableParallelism())
  .option('--no-planted', 'do not begin by planting each bug')
  .option('--save <file>', 'write each result to a file as it comes')
  .option('--sum <files...>', 'run nothing, and add up the results that were saved')
  .option('--seed <seed>', 'replay one seed, and print its events', positive)
  .option('--each-write', 'run one night with no faults again and again, crashing before and after each write in turn')
  .option('--crash-at <n>', 'with --seed, replay one of those', Number)
  .addOption(new Option('--bug <name>', 'plant a bug').choices(Object.keys(BUGS)))
  .parse()
  .opts();

/** A seed that is in two parts counts once. */
function readSaved() {
  const lines = sum.flatMap((file) => readFileSync(file, 'utf8').split('\n').filter(Boolean));
  const bySeed = new Map(
    lines.map((line) => JSON.parse(line)).map((result) => [`${result.seed} ${result.crashAt}`, result]),
  );
  for (const result of bySeed.values()) printViolations(result);
  return [...bySeed.values()];
}

/** If a planted bug were not found, a run with no violations would prove nothing. */
async function plant(name) {
  const found = await findPlanted(name);
  const advice = found.isRemembered ? '' : ' Put that seed in planted.mjs, to save the search.';
  console.log(`The planted bug ${name} was found by seed ${found.seed}.${advice} ${found.violation}`);
}

async function simulate() {
  const options = { nights: eachWrite || crashAt !== undefined ? 1 : NIGHTS_A_SEED, bug, trace: seed !== undefined };
  let runs = seed === undefined ? seeds(from, Math.ceil(nights / NIGHTS_A_SEED)) : [{ seed, crashAt }];
  if (eachWrite) {
    const [{ writes }] = await runBatch([{ seed: from, crashAt: -1 }], options);
    runs = Array.from({ length: 2 * writes }, (_, n) => ({ seed: from, crashAt: n }));
  } else if (planted && seed === undefined && !bug) await inParallel(Object.keys(BUGS), workers, plant);

  const count = workers * Math.ceil(runs.length / workers / LARGEST_BATCH);
  const size = Math.ceil(runs.length / count);
  const batches = Array.from({ length: Math.ceil(runs.length / size) }, (_, n) => runs.slice(n * size, (n + 1) * size));
  const results = [];
  if (save) writeFileSync(save, '');
  await inParallel(batches, workers, (batch) =>
    runBatch(batch, options, (result) => {
      results.push(result);
      if (save) appendFileSync(save, `${JSON.stringify(result)}\n`);
      printViolations(result, bug);
      if (results.length % 25 === 0) console.error(`${results.length} of ${runs.length} runs`);
    }),
  );
  return results;
}

process.exitCode = printSummary(sum ? readSaved() : await simulate()) ? 0 : 1;
