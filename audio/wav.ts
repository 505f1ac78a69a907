import wavefile from 'wavefile';
import { z } from 'zod';

/** Mono samples, from -1 to 1. */
export interface Sound {
  samples: Float32Array;
  sampleRate: number;
}

/** With this format code, the real format is in `subformat`. */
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

/** Sample readers, keyed by format code (1 is integer, 3 is floating point) and bits per sample. */
const READERS: Record<string, (bytes: DataView, offset: number) => number> = {
  '1/8': (bytes, offset) => (bytes.getUint8(offset) - 128) / 2 ** 7,
  '1/16': (bytes, offset) => bytes.getInt16(offset, true) / 2 ** 15,
  '1/24': (bytes, offset) => bytes.getInt16(offset + 1, true) / 2 ** 15,
  '1/32': (bytes, offset) => bytes.getInt32(offset, true) / 2 ** 31,
  '3/32': (bytes, offset) => bytes.getFloat32(offset, true),
  '3/64': (bytes, offset) => bytes.getFloat64(offset, true),
};

/** Reads an uncompressed WAV file, and mixes its channels into one. Throws on anything else. */
export function readWav(wav: Uint8Array): Sound {
  const { fmt, data } = Chunks.parse(new wavefile.WaveFile(wav));
  const { audioFormat, subformat, numChannels, sampleRate, bitsPerSample } = fmt;
  const read = READERS[`${audioFormat === EXTENSIBLE ? subformat[0] : audioFormat}/${bitsPerSample}`];
  if (!read) throw new Error('the WAV file is compressed');

  const bytes = new DataView(data.samples.buffer, data.samples.byteOffset, data.samples.length);
  const bytesPerSample = bitsPerSample / 8;
  const samples = new Float32Array(Math.floor(bytes.byteLength / bytesPerSample / numChannels));
  for (let frame = 0; frame < samples.length; frame++) {
    let sum = 0;
    for (let channel = 0; channel < numChannels; channel++)
      sum += read(bytes, (frame * numChannels + channel) * bytesPerSample);
    samples[frame] = Number.isFinite(sum) ? sum / numChannels : 0;
  }
  return { samples, sampleRate };
}
