import { messageOf } from '@rehearse/core';
import { type Audio, createWave, decodePcm, type PcmFormat, toWave16 } from './pcm.js';

const EXTENSIBLE = 0xfffe;
const UNSIZED_DATA = Buffer.from('data\xff\xff\xff\xff', 'latin1');
const ENCODINGS: Record<number, PcmFormat['encoding']> = { 1: 'integer', 3: 'float', 6: 'a-law', 7: 'mu-law' };
const OTHER_FORMATS: [opening: RegExp, name: string][] = [
  [/^(ID3|\xff[\xe0-\xfb])/, 'MP3'],
  [/^OggS/, 'Ogg'],
  [/^fLaC/, 'FLAC'],
  [/^....ftyp/s, 'MP4'],
];

/** The fields that we read of wavefile's `fmt` and `data`, which it types only as objects. */
interface Chunks {
  fmt: { audioFormat: number; subformat: number[]; numChannels: number; sampleRate: number; bitsPerSample: number };
  data: { chunkSize: number; samples: Uint8Array };
}

/**
 * The file with only its format and audio chunks. wavefile trusts counts in metadata, so a damaged one could exhaust
 * memory. It also trusts a size of zero, which streaming programs write.
 */
function withoutMetadata(bytes: Buffer): Buffer {
  const kept = [bytes.subarray(0, 12)];
  for (let at = 12; at + 8 <= bytes.length; ) {
    const size = bytes.readUInt32LE(at + 4);
    const end = at + 8 + size + (size % 2);
    const opening = bytes.toString('latin1', at, at + 12);
    if (/^data\0{4}(?!LIST|id3 )/i.test(opening)) kept.push(UNSIZED_DATA, bytes.subarray(at + 8));
    else if (/^(fmt |data)/.test(opening)) kept.push(bytes.subarray(at, end));
    at = opening.startsWith('data') ? bytes.length : end;
  }
  return Buffer.concat(kept).fill('RIFF', 0, 4);
}

function readChunks(bytes: Buffer): Chunks {
  try {
    return createWave(withoutMetadata(bytes)) as unknown as Chunks;
  } catch (error) {
    throw new RangeError(`the WAV is damaged or cut short (${messageOf(error)})`);
  }
}

/** Reads any uncompressed WAV as one channel. Throws a `RangeError` that says what is wrong with anything else. */
export function decodeWav(given: Uint8Array): Audio {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
  const opening = bytes.toString('latin1', 0, 12);
  if (!/^(RIFF|RF64)....WAVE$/s.test(opening)) {
    const other = OTHER_FORMATS.find(([pattern]) => pattern.test(opening))?.[1];
    throw new RangeError(other === undefined ? 'it is not a WAV file' : `it is ${other}, and not WAV`);
  }
  const { fmt, data } = readChunks(bytes);
  const code = fmt.audioFormat === EXTENSIBLE ? (fmt.subformat[0] ?? EXTENSIBLE) : fmt.audioFormat;
  const encoding = ENCODINGS[code];
  if (encoding === undefined) throw new RangeError(`the WAV is compressed (format ${code}), and only PCM is supported`);
  const width = Math.ceil(fmt.bitsPerSample / 8);
  // A chunk of odd size is followed by a byte of padding.
  const pcm = data.samples.subarray(0, data.chunkSize);
  return decodePcm(pcm, { encoding, width, channels: fmt.numChannels, rate: fmt.sampleRate });
}

/** As 16-bit mono. */
export function encodeWav(audio: Audio): Uint8Array {
  return Buffer.from(toWave16(audio).toBuffer());
}
