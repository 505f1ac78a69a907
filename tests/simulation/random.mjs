import { createHash } from 'node:crypto';

/** The only source of randomness in a run. The same seed gives the same sequence. */
export function seededRandom(seed) {
  let digests = 0;
  const unused = [];
  const next = () => {
    if (unused.length === 0)
      unused.push(...new Uint32Array(createHash('sha512').update(`${seed} ${++digests}`).digest().buffer));
    return unused.pop() / 2 ** 32;
  };
  return {
    chance: (probability) => probability > 0 && next() < probability,
    between: (min, max) => min + Math.floor(next() * (max - min + 1)),
    pick: (choices) => choices[Math.floor(next() * choices.length)],
  };
}
