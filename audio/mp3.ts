import { createMp3Encoder } from 'wasm-media-encoders';
import type { Sound } from './wav.js';

/** At these rates every frame has the same whole number of bytes, so a clip's length in bytes gives its duration. */
export type SampleRate = 16_000 | 24_000;

const KILOBITS_PER_SECOND = 48;
const BYTES_PER_SECOND = (KILOBITS_PER_SECOND * 1000) / 8;
const SAMPLES_PER_FRAME = 576;

/**
 * Makes clips. A clip is a series of MP3 frames that refer to no earlier frame, so clips can be joined without
 * decoding.
 */
export interface ClipMaker {
  clipOf(sound: Sound): Buffer;
  silence(seconds: number): Buffer;
  isClip(bytes: Buffer): boolean;
}

export function durationOf(clipBytes: number): number {
  return clipBytes / BYTES_PER_SECOND;
}

export async function clipMaker(outputSampleRate: SampleRate): Promise<ClipMaker> {
  const encoder = await createMp3Encoder();
  const frameBytes = (SAMPLES_PER_FRAME * BYTES_PER_SECOND) / outputSampleRate;
  const clipOf = ({ samples, sampleRate }: Sound): Buffer => {
    encoder.configure({ sampleRate, outputSampleRate, channels: 1, bitrate: KILOBITS_PER_SECOND });
    // The encoder reuses its buffer, so the first part is copied before the last is made.
    return Buffer.concat([Buffer.from(encoder.encode([samples])), encoder.finalize()]);
  };
  const silentClip = clipOf({ samples: new Float32Array(2 * outputSampleRate), sampleRate: outputSampleRate });
  const silence = (seconds: number): Buffer =>
    silentClip.subarray(0, Math.round((seconds * BYTES_PER_SECOND) / frameBytes) * frameBytes);
  return {
    clipOf: (sound) => (sound.samples.length > 0 ? clipOf(sound) : silence(0.1)),
    silence,
    isClip: (bytes) => bytes.length % frameBytes === 0 && bytes[0] === 0xff && bytes.at(-frameBytes) === 0xff,
  };
}
