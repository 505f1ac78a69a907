import type { Sound } from './wav.js';

/** The target level of speech, not counting pauses: about -19 dB of full scale, which leaves room for peaks. */
const TARGET_LEVEL = 0.11;
const MAX_PEAK = 0.95;
/** Below this level there is only noise, which must not be amplified. */
const SILENCE_LEVEL = 0.001;
const WINDOW_SECONDS = 0.02;
/** The number of quiet windows kept at each end, because a soft consonant can be as quiet as a pause. */
const MARGIN_WINDOWS = 4;

/** Brings speech to the target level. Also trims the silence around it, so that only the script sets the pauses. */
export function normalizeLoudness({ samples, sampleRate }: Sound): Sound {
  const windowSize = Math.round(sampleRate * WINDOW_SECONDS);
  const levels = Array.from({ length: Math.ceil(samples.length / windowSize) }, (_, window) =>
    rootMeanSquare(samples.subarray(window * windowSize, (window + 1) * windowSize)),
  );
  const loudest = levels.reduce((max, level) => Math.max(max, level), 0);
  if (loudest < SILENCE_LEVEL) return { samples: new Float32Array(), sampleRate };

  const isSound = (level: number): boolean => level > loudest / 100;
  const firstWindow = Math.max(0, levels.findIndex(isSound) - MARGIN_WINDOWS);
  const speech = samples.subarray(
    firstWindow * windowSize,
    (levels.findLastIndex(isSound) + 1 + MARGIN_WINDOWS) * windowSize,
  );
  const level = rootMeanSquare(Float32Array.from(levels.filter((windowLevel) => windowLevel > loudest / 10)));
  const peak = speech.reduce((max, sample) => Math.max(max, Math.abs(sample)), 0);
  const gain = Math.min(TARGET_LEVEL / level, MAX_PEAK / peak);
  return { samples: speech.map((sample) => sample * gain), sampleRate };
}

function rootMeanSquare(values: Float32Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}
