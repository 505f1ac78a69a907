import { PNG } from 'pngjs';

type Colour = readonly [number, number, number];

const NIGHT: Colour = [18, 52, 54];
const DAWN: Colour = [31, 95, 91];
const MOON: Colour = [248, 240, 218];

/** A crescent moon on a dawn sky, as a square PNG. Podcast apps need at least 1,400 pixels. */
export function artwork(size: number): Buffer {
  const png = new PNG({ width: size, height: size });
  const circleCoverage = (x: number, y: number, [cx, cy, radius]: readonly [number, number, number]): number =>
    Math.min(1, Math.max(0, radius * size - Math.hypot(x - cx * size, y - cy * size)));
  for (let y = 0; y < size; y += 1) {
    const sky = NIGHT.map((dark, channel) => dark + (((DAWN[channel] ?? 0) - dark) * y) / size);
    for (let x = 0; x < size; x += 1) {
      const lit = circleCoverage(x, y, [0.52, 0.5, 0.29]) * (1 - circleCoverage(x, y, [0.65, 0.42, 0.25]));
      const at = 4 * (y * size + x);
      for (let channel = 0; channel < 3; channel += 1)
        png.data[at + channel] = (sky[channel] ?? 0) * (1 - lit) + (MOON[channel] ?? 0) * lit;
      png.data[at + 3] = 255;
    }
  }
  return PNG.sync.write(png, { filterType: 2 });
}
