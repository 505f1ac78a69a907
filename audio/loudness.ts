import type { Sound } from './wav.js';

/** The level of the speech itself, pauses aside: about -19 dB of full scale, which leaves room for its peaks. */
const TARGET = 0.11;
const CEILING = 0.95;
/** Below this there is only hiss, which must not be turned up. */
const SILENCE = 0.001;
const WINDOW_SECONDS = 0.02;
/** Kept at each end, since a soft consonant can be as quiet as a pause. */
const MARGIN_WINDOWS = 4;

/** Brings speech to the common level, and cuts the silence around it so that the script alone sets the pauses. */
export function evenedOut({ samples, sampleRate }: Sound): Sound {
  const size = Math.round(sampleRate * WINDOW_SECONDS);
  const levels = Array.from({ length: Math.ceil(samples.length / size) }, (_, window) =>
    rootMeanSquare(samples.subarray(window * size, (window + 1) * size)),
  );
  const loudest = levels.reduce((most, level) => Math.max(most, level), 0);
  if (loudest < SILENCE) return { samples: new Float32Array(), sampleRate };

  const isSound = (level: number): boolean => level > loudest / 100;
  const from = Math.max(0, levels.findIndex(isSound) - MARGIN_WINDOWS);
  const speech = samples.subarray(from * size, (levels.findLastIndex(isSound) + 1 + MARGIN_WINDOWS) * size);
  const level = rootMeanSquare(Float32Array.from(levels.filter((one) => one > loudest / 10)));
  const peak = speech.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const gain = Math.min(TARGET / level, CEILING / peak);
  return { samples: speech.map((sample) => sample * gain), sampleRate };
}

function rootMeanSquare(values: Float32Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}
