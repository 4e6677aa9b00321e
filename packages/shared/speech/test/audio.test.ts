import { createRandom } from '@rehearse/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addNoise, changeSpeed, resample } from '../src/audio/effects.js';
import { decodeWav, encodeWav } from '../src/index.js';
import { pitchOf, tone } from './fakes.js';

const power = (samples: Float32Array) => samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;

function chunk(name: string, body: Uint8Array, size = body.length) {
  const head = Buffer.alloc(8, name);
  head.writeUInt32LE(size, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2)]);
}

function wav({
  code = 1,
  bits = 16,
  channels = 1,
  rate = 8000,
  data = [] as number[],
  size = data.length,
  extensible = false,
}) {
  const format = Buffer.alloc(extensible ? 40 : 16);
  format.writeUInt16LE(extensible ? 0xfffe : code);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt16LE(bits, 14);
  if (extensible) format.writeUInt16LE(code, 24);
  return chunk(
    'RIFF',
    Buffer.concat([
      Buffer.from('WAVE'),
      chunk('JUNK', Buffer.alloc(3)),
      chunk('fmt ', format),
      chunk('data', Buffer.from(data), size),
    ]),
  );
}

describe('WAV', () => {
  test.each([
    ['8-bit', { bits: 8, data: [192, 64] }, [0.5, -0.5]],
    ['16-bit stereo', { channels: 2, data: [0, 0x40, 0, 0, 0, 0x80, 0, 0] }, [0.25, -0.5]],
    ['24-bit extensible', { bits: 24, extensible: true, data: [0, 0, 0x40, 0, 0, 0xc0] }, [0.5, -0.5]],
    ['32-bit', { bits: 32, data: [0, 0, 0, 0xc0] }, [-0.5]],
    ['float', { code: 3, bits: 32, data: [0, 0, 0, 0x3f, 0, 0, 0xc0, 0x7f] }, [0.5, 0]],
    ['extensible float', { code: 3, bits: 32, extensible: true, data: [0, 0, 0, 0x3f] }, [0.5]],
    ['8-bit with a byte of padding', { bits: 8, data: [192] }, [0.5]],
    ['double', { code: 3, bits: 64, data: [0, 0, 0, 0, 0, 0, 0xe0, 0x3f] }, [0.5]],
    ['mu-law', { code: 7, bits: 8, data: [0x80, 0xff] }, [32_124 / 32_768, 0]],
    ['a-law', { code: 6, bits: 8, data: [0x2a, 0xd5] }, [-32_256 / 32_768, 8 / 32_768]],
    ['streamed with no size', { data: [0, 0x40], size: 0 }, [0.5]],
    ['streamed with a huge size', { data: [0, 0x40], size: 0xffffffff }, [0.5]],
  ])('reads %s', (_name, file, samples) => {
    expect([...decodeWav(wav(file)).samples]).toEqual(samples);
  });

  test.each([
    [Buffer.from('ID3 and so on'), 'it is MP3'],
    [Buffer.alloc(0), 'not a WAV'],
    [wav({ code: 17 }), 'compressed'],
    [wav({ channels: 0 }), '0 channels'],
    [wav({ rate: 1 }), 'a rate of 1 Hz'],
    [wav({}).subarray(0, 36), 'cut short'],
  ])('refuses bad file %#', (bytes, message) => {
    expect(() => decodeWav(bytes)).toThrow(message);
  });

  test('reads past metadata that is damaged, or that has the word "data" in it', () => {
    const file = wav({ data: [0, 0x40], size: 0 });
    const metadata = [chunk('cue ', Buffer.alloc(4, 0x7f)), chunk('LIST', Buffer.from('INFO my data'))];
    expect([...decodeWav(Buffer.concat([file.subarray(0, 12), ...metadata, file.subarray(12)])).samples]).toEqual([
      0.5,
    ]);
  });

  test('16-bit audio survives a round trip, and damage gives audio or a RangeError', () => {
    const property = fc.property(fc.int16Array(), fc.nat(43), fc.nat(255), (values, at, byte) => {
      const audio = { rate: 16_000, samples: Float32Array.from(values, (value) => value / 32_768) };
      const bytes = encodeWav(audio);
      expect(decodeWav(bytes)).toEqual(audio);
      bytes[at] = byte;
      try {
        expect(decodeWav(bytes).samples.every(Number.isFinite)).toBe(true);
      } catch (error) {
        expect(error).toBeInstanceOf(RangeError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('any header, damaged or cut anywhere, gives samples within range or a RangeError', () => {
    const file = fc.record({
      code: fc.constantFrom(1, 3, 6, 7, 0),
      bits: fc.constantFrom(0, 8, 12, 16, 24, 32, 64, 65_535),
      channels: fc.constantFrom(1, 2, 6, 65_535),
      extensible: fc.boolean(),
      data: fc.array(fc.nat(255), { maxLength: 64, size: 'max' }),
      size: fc.constantFrom(undefined, 0, 3, 0xffffffff),
    });
    const damage = fc.array(fc.tuple(fc.nat(80), fc.nat(255)), { maxLength: 3 });
    const property = fc.property(file, damage, fc.nat(300), (parts, changes, length) => {
      const bytes = wav(parts).subarray(0, length);
      for (const [at, byte] of changes) bytes[at] = byte;
      let samples: Float32Array;
      try {
        samples = decodeWav(bytes).samples;
      } catch (error) {
        // A read past the end is a RangeError too, but says nothing of the file.
        return error instanceof RangeError && !/bounds|array length/i.test(error.message);
      }
      return samples.length <= bytes.length && samples.every((sample) => Math.abs(sample) <= 1);
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });
});

describe('effects', () => {
  test.each([8000, 22_050, 44_100, 48_000])('resampling from %i Hz keeps the waveform', (rate) => {
    const source = tone(1000, rate);
    const made = resample(source, 16_000).samples;
    expect(Math.abs(made.length - 4000)).toBeLessThanOrEqual(1);
    // The library spreads the clip, less one sample, over the new length.
    const ideal = tone(1000, (rate * made.length) / (source.samples.length - 1)).samples;
    expect(power(ideal.map((sample, index) => sample - made[index]!).subarray(100, -100))).toBeLessThan(1e-6);
  });

  test('sound above the new range is dropped, not folded down', () => {
    expect(power(resample(tone(12_000, 48_000), 16_000).samples.subarray(100, -100))).toBeLessThan(1e-6);
  });

  test.each([0.7, 1.5])('speed %d changes the length, and neither pitch nor loudness', (speed) => {
    const source = tone(170, 16_000, 1);
    const paced = changeSpeed(source, speed);
    expect(paced.samples.length).toBe(Math.round(16_000 / speed));
    expect(Math.abs(pitchOf(paced) - 170)).toBeLessThan(3);
    expect(power(paced.samples) / power(source.samples)).toBeCloseTo(1, 1);
  });

  test.each([20, 5])('noise is %i dB below the speech, and follows the seed', (snr) => {
    const clean = tone(440);
    const noisy = addNoise(clean, snr, createRandom(1));
    expect(
      10 *
        Math.log10(power(clean.samples) / power(noisy.samples.map((sample, index) => sample - clean.samples[index]!))),
    ).toBeCloseTo(snr, 2);
    expect(addNoise(clean, snr, createRandom(1))).toEqual(noisy);
    expect(addNoise(clean, snr, createRandom(2))).not.toEqual(noisy);
  });

  test('loud noise is turned down, not clipped', () => {
    expect(addNoise(tone(440), -20, createRandom(1)).samples.filter((sample) => Math.abs(sample) >= 1)).toHaveLength(1);
  });
});
