import type { Random } from '@rehearse/core';
import { type Audio, monoWave } from './pcm.js';

const GRAIN_SECONDS = 0.03;
/** Half the period of a deep voice. */
const SEARCH_SECONDS = 0.008;

/** Filters as it goes, so that sound above the new rate's range is dropped and not folded into the speech. */
export function resample(audio: Audio, rate: number): Audio {
  if (audio.rate === rate) return audio;
  // wavefile handles whole numbers several times as fast as floats.
  const scale = 2 ** 23;
  const wave = monoWave(
    audio.rate,
    '24',
    Int32Array.from(audio.samples, (sample) => Math.round(sample * scale)),
  );
  wave.toSampleRate(rate, { method: 'sinc' });
  return { rate, samples: Float32Array.from(wave.getSamples(), (sample) => sample / scale) };
}

/**
 * Changes the pace and keeps the pitch, by overlapping short grains, each shifted to continue the waveform of the last
 * (WSOLA; Verhelst and Roelands 1993).
 */
export function changeSpeed(audio: Audio, speed: number): Audio {
  if (speed === 1) return audio;
  const { rate, samples: source } = audio;
  const hop = Math.round((GRAIN_SECONDS * rate) / 2);
  const search = Math.round(SEARCH_SECONDS * rate);
  const samples = new Float32Array(Math.round(source.length / speed));
  let from = 0;
  for (let to = 0; to < samples.length; to += hop) {
    const nominal = Math.round(to * speed);
    if (to > 0) from = mostAlike(source, from + hop, hop, Math.max(0, nominal - search), nominal + search);
    for (let offset = 0; offset < 2 * hop && to + offset < samples.length; offset++) {
      const weight = to === 0 && offset < hop ? 1 : 0.5 - 0.5 * Math.cos((Math.PI * offset) / hop);
      samples[to + offset] = (samples[to + offset] ?? 0) + weight * (source[from + offset] ?? 0);
    }
  }
  return { rate, samples };
}

/** The start, from `first` to `last`, of the stretch that is most like the one at `model`. */
function mostAlike(samples: Float32Array, model: number, length: number, first: number, last: number): number {
  let [best, bestScore] = [first, Number.NEGATIVE_INFINITY];
  for (let start = first; start <= last; start++) {
    let [product, energy] = [0, Number.EPSILON];
    for (let offset = 0; offset < length; offset++) {
      const sample = samples[start + offset] ?? 0;
      product += sample * (samples[model + offset] ?? 0);
      energy += sample * sample;
    }
    const score = product / Math.sqrt(energy);
    if (score > bestScore) [best, bestScore] = [start, score];
  }
  return best;
}

function powerOf(samples: Float32Array): number {
  return samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
}

/** Adds white noise, `snr` decibels below the power of the whole clip. The mix is turned down rather than clipped. */
export function addNoise({ rate, samples }: Audio, snr: number, random: Random): Audio {
  const noise = samples.map(() => random.normal());
  const gain = Math.sqrt(powerOf(samples) / powerOf(noise) / 10 ** (snr / 10));
  const mixed = samples.map((sample, index) => sample + gain * (noise[index] ?? 0));
  const peak = mixed.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1);
  return { rate, samples: mixed.map((sample) => sample / peak) };
}
