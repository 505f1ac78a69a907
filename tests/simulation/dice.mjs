import { createHash } from 'node:crypto';

/** All the chance in a run. The same seed gives the same throws. */
export function dice(seed) {
  let throws = 0;
  const next = () => createHash('md5').update(`${seed} ${++throws}`).digest().readUInt32LE() / 2 ** 32;
  return {
    chance: (share) => share > 0 && next() < share,
    between: (least, most) => least + Math.floor(next() * (most - least + 1)),
    pick: (choices) => choices[Math.floor(next() * choices.length)],
  };
}
