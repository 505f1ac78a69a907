import { runBatch, seeds } from './batch.mjs';
import { layoutOf, NIGHTS_A_SEED } from './layout.mjs';
import { BUGS } from './planted.mjs';

const MOST_SEEDS = 60;

/** Plants a bug, and returns the run that found it. The seed that last found it is tried first. Throws if none does. */
export async function findPlanted(name) {
  const { foundBy, needs, breaks } = BUGS[name];
  const isFit = ({ seed }) => (needs ? layoutOf(seed)[needs] : !layoutOf(seed).hasRepository);
  const others = seeds(1, 2000).filter((run) => run.seed !== foundBy && isFit(run));
  const runs = [{ seed: foundBy }, ...others.slice(0, MOST_SEEDS)];
  const { seed, violations } = (await runBatch(runs, { nights: NIGHTS_A_SEED, bug: name })).at(-1);
  const violation = violations.find((text) => text.startsWith(breaks));
  if (!violation) throw new Error(`The planted bug ${name} was not found.`);
  return { seed, violation, isRemembered: seed === foundBy };
}
