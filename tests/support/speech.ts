import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import wavefile from 'wavefile';
import { folder } from './files.js';

/** A WAV file of a steady tone. */
export function tone({ seconds = 0.5, level = 0.3, rate = 16_000, depth = '16', channels = 1, silence = 0 } = {}) {
  const samples = Array.from({ length: (seconds + 2 * silence) * rate }, (_, n) => {
    const isAudible = n >= silence * rate && n < (silence + seconds) * rate;
    return isAudible ? level * Math.sin((2 * Math.PI * 440 * n) / rate) : 0;
  });
  const wav = new wavefile.WaveFile();
  wav.fromScratch(channels, rate, '32f', Array(channels).fill(samples));
  wav.toBitDepth(depth);
  return Buffer.from(wav.toBuffer());
}

/** A voice that plays a tone for every text, and records the texts in `said`. */
export function toneVoice(wavFor = () => tone(), identity = ['hummer']) {
  const said = [];
  async function* speak(texts) {
    for (const text of texts) {
      said.push(text);
      yield await wavFor(text);
    }
  }
  return { name: 'hummer', identity, sampleRate: 16_000, speak, said };
}

export function cuesOf(vtt) {
  const seconds = (stamp) => stamp.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
  return [...vtt.matchAll(/^(\S+) --> (\S+)\n(.+)$/gm)].map(([, start, end, text]) => ({
    start: seconds(start),
    end: seconds(end),
    text,
  }));
}

/** Inspects an MP3 with ffprobe and ffmpeg. Throws if any frame is damaged. */
export function inspectMp3(mp3) {
  const file = join(folder({ 'a.mp3': mp3 }), 'a.mp3');
  const run = (program, words) =>
    execFileSync(program, ['-v', 'error', '-i', file, ...words.split(' ')], { maxBuffer: 1e8 });
  const { format, chapters } = JSON.parse(run('ffprobe', '-show_format -show_chapters -of json'));
  const pcm = run('ffmpeg', '-xerror -f s16le -ar 8000 -');
  const samples = Array.from({ length: pcm.length / 2 }, (_, n) => pcm.readInt16LE(2 * n) / 2 ** 15);
  return {
    title: format.tags.title,
    duration: Number(format.duration),
    decoded: samples.length / 8000,
    chapters: chapters.map(({ tags, start_time }) => ({ title: tags.title, start: Number(start_time) })),
    peak: (from, to) => samples.slice(from * 8000, to * 8000).reduce((most, one) => Math.max(most, Math.abs(one)), 0),
  };
}

/** A command voice that plays a tone. The test can break it and fix it. */
export function breakableVoice() {
  const home = folder({ 'tone.wav': tone({ seconds: 0.1 }) });
  return {
    settings: { engine: 'command', run: ['cp', join(home, 'tone.wav'), '{wav}'] },
    breakDown: () => renameSync(join(home, 'tone.wav'), join(home, 'away')),
    fix: () => renameSync(join(home, 'away'), join(home, 'tone.wav')),
  };
}
