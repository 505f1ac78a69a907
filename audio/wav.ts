import wavefile from 'wavefile';
import { z } from 'zod';

/** Mono samples, from -1 to 1. */
export interface Sound {
  samples: Float32Array;
  sampleRate: number;
}

/** The format code that leaves the real one to `subformat`. */
const EXTENSIBLE = 0xfffe;

const Chunks = z.object({
  container: z.enum(['RIFF', 'RF64']),
  fmt: z.object({
    audioFormat: z.number(),
    subformat: z.array(z.number()),
    numChannels: z.number().min(1),
    sampleRate: z.number().min(8000).max(192_000),
    bitsPerSample: z.number(),
  }),
  data: z.object({ samples: z.instanceof(Uint8Array) }),
});

/** By format code (1 is integer, 3 is floating point) and bits. */
const READERS: Record<string, (bytes: DataView, at: number) => number> = {
  '1/8': (bytes, at) => (bytes.getUint8(at) - 128) / 2 ** 7,
  '1/16': (bytes, at) => bytes.getInt16(at, true) / 2 ** 15,
  '1/24': (bytes, at) => bytes.getInt16(at + 1, true) / 2 ** 15,
  '1/32': (bytes, at) => bytes.getInt32(at, true) / 2 ** 31,
  '3/32': (bytes, at) => bytes.getFloat32(at, true),
  '3/64': (bytes, at) => bytes.getFloat64(at, true),
};

/** Reads an uncompressed WAV file, and mixes its channels into one. Throws on anything else. */
export function readWav(wav: Uint8Array): Sound {
  const { fmt, data } = Chunks.parse(new wavefile.WaveFile(wav));
  const { audioFormat, subformat, numChannels, sampleRate, bitsPerSample } = fmt;
  const read = READERS[`${audioFormat === EXTENSIBLE ? subformat[0] : audioFormat}/${bitsPerSample}`];
  if (!read) throw new Error('the WAV file is compressed');

  const bytes = new DataView(data.samples.buffer, data.samples.byteOffset, data.samples.length);
  const width = bitsPerSample / 8;
  const samples = new Float32Array(Math.floor(bytes.byteLength / width / numChannels));
  for (let frame = 0; frame < samples.length; frame++) {
    let sum = 0;
    for (let channel = 0; channel < numChannels; channel++) sum += read(bytes, (frame * numChannels + channel) * width);
    samples[frame] = Number.isFinite(sum) ? sum / numChannels : 0;
  }
  return { samples, sampleRate };
}
