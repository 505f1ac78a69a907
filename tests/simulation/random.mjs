import { createHash } from 'node:crypto';

/** The only source of randomness in a run. The same seed gives the same sequence. */
export function seededRandom(seed) {
  let draws = 0;
  const next = () => createHash('md5').update(`${seed} ${++draws}`).digest().readUInt32LE() / 2 ** 32;
  return {
    chance: (probability) => probability > 0 && next() < probability,
    between: (min, max) => min + Math.floor(next() * (max - min + 1)),
    pick: (choices) => choices[Math.floor(next() * choices.length)],
  };
}
