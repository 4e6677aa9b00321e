import { createRequire } from 'node:module';
import type { WaveFile } from 'wavefile';

/** One channel, with samples from -1 to 1. */
export interface Audio {
  rate: number;
  samples: Float32Array;
}

export interface PcmFormat {
  rate: number;
  /** Bytes for each sample. */
  width: number;
  channels: number;
  encoding?: 'integer' | 'float' | 'a-law' | 'mu-law';
}

export const LARGEST_AUDIO_BYTES: number = 64 * 2 ** 20;
const LONGEST_SECONDS = 300;
const FULL_SCALE = 32_768;
const DITHER = 4 / FULL_SCALE;

/** For each kind of sample: wavefile's name for it, the size of its loudest value, and its value in silence. */
const KINDS: Record<string, [code: string, scale: number, zero?: number]> = {
  '8-bit integer': ['8', 128, 128],
  '16-bit integer': ['16', FULL_SCALE],
  '24-bit integer': ['24', 2 ** 23],
  '32-bit integer': ['32', 2 ** 31],
  '32-bit float': ['32f', 1],
  '64-bit float': ['64', 1],
  '8-bit a-law': ['8a', FULL_SCALE],
  '8-bit mu-law': ['8m', FULL_SCALE],
};

export function createWave(bytes?: Uint8Array): WaveFile {
  // Its CommonJS and ES builds export it differently, so an import works either in Node or in a bundle.
  const library: typeof import('wavefile') = createRequire(import.meta.url)('wavefile');
  return new library.WaveFile(bytes);
}

export function monoWave(rate: number, code: string, samples: ArrayLike<number>): WaveFile {
  const wave = createWave();
  wave.fromScratch(1, rate, code, samples);
  return wave;
}

/** Mixes the channels down to one. */
export function decodePcm(bytes: Uint8Array, { rate, width, channels, encoding = 'integer' }: PcmFormat): Audio {
  const kind = `${width * 8}-bit ${encoding}`;
  const [code, scale = 1, zero = 0] = KINDS[kind] ?? [];
  if (code === undefined) throw new RangeError(`${kind} samples are not supported`);
  if (!Number.isInteger(rate) || rate < 4000 || rate > 384_000)
    throw new RangeError(`a rate of ${rate} Hz is outside 4,000 to 384,000`);
  if (!Number.isInteger(channels) || channels < 1) throw new RangeError(`the audio has ${channels} channels`);
  const frames = Math.floor(bytes.length / (width * channels));
  if (frames > rate * LONGEST_SECONDS)
    throw new RangeError(`the audio is longer than the limit of ${LONGEST_SECONDS} seconds`);

  const wave = monoWave(rate, code, []);
  Object.assign(wave.data, { samples: bytes.subarray(0, frames * width * channels) });
  if (encoding === 'a-law') wave.fromALaw();
  if (encoding === 'mu-law') wave.fromMuLaw();
  const interleaved = wave.getSamples();
  const samples = new Float32Array(frames).map((_zero, frame) => {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++) sum += (interleaved[frame * channels + channel] ?? 0) - zero;
    return Math.max(-1, Math.min(1, sum / channels / scale)) || 0;
  });
  return { rate, samples };
}

export function toWave16({ rate, samples }: Audio): WaveFile {
  const level = (sample: number): number =>
    Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round(sample * FULL_SCALE)));
  return monoWave(rate, '16', Int16Array.from(samples, level));
}

export function encodePcm16(audio: Audio): Uint8Array {
  return (toWave16(audio).data as { samples: Uint8Array }).samples;
}

/** Empty, or never moving from one level by more than dither does. */
export function isSilent({ samples }: Audio): boolean {
  const [level = 0] = samples;
  return samples.every((sample) => Math.abs(sample - level) <= DITHER);
}
