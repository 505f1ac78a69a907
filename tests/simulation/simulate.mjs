import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import { runBatch, seeds, tally } from './batch.mjs';
import { BUGS } from './planted.mjs';

const NIGHTS_A_SEED = 4;
const BATCH = 25;

const { seed, from, nights, eachWrite, crashAt, bug } = new Command('npm run simulate --')
  .option('--nights <n>', 'how many nights of faults', Number, 2000)
  .option('--from <seed>', 'the first seed', Number, 1)
  .option('--seed <seed>', 'replay one seed, and print its events', Number)
  .option('--each-write', 'run one night with no faults again and again, crashing before and after each write in turn')
  .option('--crash-at <n>', 'with --seed, replay one of those', Number)
  .addOption(new Option('--bug <name>', 'plant a bug').choices(Object.keys(BUGS)))
  .parse()
  .opts();

const options = { nights: eachWrite || crashAt !== undefined ? 1 : NIGHTS_A_SEED, bug, trace: seed !== undefined };
let runs = seed === undefined ? seeds(from, Math.ceil(nights / NIGHTS_A_SEED)) : [{ seed, crashAt }];
if (eachWrite) {
  const [{ writes }] = await runBatch([{ seed: from, crashAt: -1 }], options);
  runs = Array.from({ length: 2 * writes }, (_, n) => ({ seed: from, crashAt: n }));
}

/** Checks that a planted bug is found. Otherwise a run with no violations would prove nothing. */
async function plant(name) {
  const last = (await runBatch(seeds(1, 60), { nights: NIGHTS_A_SEED, bug: name })).at(-1);
  if (last.violations.length === 0) throw new Error(`The planted bug ${name} was not found.`);
  console.log(`The planted bug ${name} was found by seed ${last.seed}. ${last.violations[0]}`);
}
if (seed === undefined && !eachWrite && !bug) await Promise.all(Object.keys(BUGS).map(plant));

const results = [];
const total = runs.length;
const size = Math.min(BATCH, Math.ceil(runs.length / availableParallelism()));
async function work() {
  while (runs.length > 0) {
    for (const result of await runBatch(runs.splice(0, size), options)) {
      results.push(result);
      const flags = [
        `--seed ${result.seed}`,
        result.crashAt !== undefined && `--crash-at ${result.crashAt}`,
        bug && `--bug ${bug}`,
      ];
      if (result.violations.length > 0)
        console.log(
          `${result.violations.join('\n')}\n  To replay it: npm run simulate -- ${flags.filter(Boolean).join(' ')}`,
        );
    }
    console.error(`${results.length} of ${total} runs`);
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, work));

const seen = tally(results, 'seen');
const shown = [
  'lease.taken',
  'handoff.transferred',
  'attempt.judged',
  'attempt.lost',
  'card.answered',
  'report.announced',
];
const broken = results.filter(({ violations }) => violations.length > 0).length;
console.table({ ...tally(results, 'faults'), ...Object.fromEntries(shown.map((type) => [type, seen[type] ?? 0])) });
console.log(
  `${results.length * options.nights} nights in ${results.length} runs, of which ${broken} broke an invariant.`,
);
process.exitCode = broken > 0 ? 1 : 0;
