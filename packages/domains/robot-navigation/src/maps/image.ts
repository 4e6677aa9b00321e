import { InputError, messageOf } from '@rehearse/core';
import { decode } from 'bmp-ts';
import { PNG } from 'pngjs';
import { assertMapSize } from './map-file.js';

export interface GreyImage {
  width: number;
  height: number;
  /** From 0 for black to 1 for white, with the top row first. NaN where the image is see-through. */
  shadeAt(pixel: number): number;
}

export function readImage(bytes: Uint8Array, file: string): GreyImage {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const magic = buffer.toString('latin1', 0, 4);
  if (magic === '\u0089PNG') return readPng(buffer, file);
  if (/^P[25][\s#]/.test(magic)) return readPgm(buffer, file);
  if (magic.startsWith('BM')) return readBmp(buffer, file);
  throw new InputError({ file, message: 'this is not a PGM, PNG or BMP image', remedy: 'save it as one of those' });
}

function readPng(buffer: Buffer, file: string): GreyImage {
  if (buffer.length >= 24) assertMapSize(buffer.readUInt32BE(16), buffer.readUInt32BE(20), file);
  try {
    const { width, height, data } = PNG.sync.read(buffer);
    const channel = (index: number): number => data[index] ?? 0;
    const shadeAt = (pixel: number): number =>
      channel(pixel * 4 + 3) < 255
        ? Number.NaN
        : (channel(pixel * 4) + channel(pixel * 4 + 1) + channel(pixel * 4 + 2)) / (3 * 255);
    return { width, height, shadeAt };
  } catch (error) {
    throw new InputError({ file, message: `the PNG image is damaged: ${messageOf(error)}` });
  }
}

function readBmp(buffer: Buffer, file: string): GreyImage {
  // A negative height says that the top row comes first.
  if (buffer.length >= 26) assertMapSize(buffer.readInt32LE(18), Math.abs(buffer.readInt32LE(22)), file);
  try {
    const { width, height, data } = decode(buffer);
    // Each pixel is alpha, blue, green and red. Most files leave the alpha at 0, so it means nothing.
    const channel = (index: number): number => data[index] ?? 0;
    const shadeAt = (pixel: number): number =>
      (channel(pixel * 4 + 1) + channel(pixel * 4 + 2) + channel(pixel * 4 + 3)) / (3 * 255);
    return { width, height, shadeAt };
  } catch (error) {
    throw new InputError({ file, message: `the BMP image is damaged: ${messageOf(error)}` });
  }
}

function readPgm(buffer: Buffer, file: string): GreyImage {
  const numbers = new NumberReader(buffer, 2);
  const [width, height, white] = [numbers.next(), numbers.next(), numbers.next()];
  if (width === undefined || height === undefined || !white || white > 65_535)
    throw new InputError({ file, message: 'the PGM header does not give a width, a height and a white level' });
  assertMapSize(width, height, file);
  const count = width * height;
  const cutShort = (found: number): InputError =>
    new InputError({ file, message: `the header promises ${count} pixels, and the file has ${found}` });

  if (buffer.toString('latin1', 0, 2) === 'P2') {
    const levels = new Uint16Array(count);
    for (let pixel = 0; pixel < count; pixel++) {
      const level = numbers.next();
      if (level === undefined) throw cutShort(pixel);
      levels[pixel] = level;
    }
    return { width, height, shadeAt: (pixel: number): number => (levels[pixel] ?? 0) / white };
  }

  const depth = white > 255 ? 2 : 1;
  // One byte ends the header, unless it was written with Windows line ends and the size says so.
  const endsInCrLf = buffer.toString('latin1', numbers.offset, numbers.offset + 2) === '\r\n';
  const start = numbers.offset + (endsInCrLf && buffer.length - numbers.offset - 2 >= count * depth ? 2 : 1);
  if (buffer.length - start < count * depth) throw cutShort(Math.max(0, Math.floor((buffer.length - start) / depth)));
  return { width, height, shadeAt: (pixel: number): number => buffer.readUIntBE(start + pixel * depth, depth) / white };
}

const [HASH, LINE_FEED, RETURN, SPACE, ZERO, NINE] = [35, 10, 13, 32, 48, 57];

/** Reads whole numbers in text, past white space and comments. */
class NumberReader {
  constructor(
    private readonly buffer: Buffer,
    public offset: number,
  ) {}

  next(): number | undefined {
    const { buffer } = this;
    for (let inComment = false; this.offset < buffer.length; this.offset++) {
      const byte = buffer[this.offset] ?? 0;
      inComment = byte === HASH || (inComment && byte !== LINE_FEED && byte !== RETURN);
      if (!inComment && byte > SPACE) break;
    }
    let value: number | undefined;
    for (let byte = buffer[this.offset] ?? 0; byte >= ZERO && byte <= NINE; byte = buffer[++this.offset] ?? 0)
      value = (value ?? 0) * 10 + byte - ZERO;
    return value;
  }
}
