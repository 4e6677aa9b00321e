import { isObject, type JsonObject, tryParseObject } from '@rehearse/core';
import { LARGEST_AUDIO_BYTES } from '../audio/pcm.js';

const LONGEST_HEADER = 2 ** 20;
const NOT_WYOMING = 'it does not speak the Wyoming protocol';

export interface WyomingEvent {
  type: string;
  data?: JsonObject;
  payload?: Uint8Array;
}

/** A line of JSON, and then the data and the payload, whose lengths it gives. */
export function encodeEvent({ type, data = {}, payload }: WyomingEvent): Buffer {
  const block = Buffer.from(JSON.stringify(data));
  const header = JSON.stringify({ type, data_length: block.length, payload_length: payload?.length });
  return Buffer.concat([Buffer.from(`${header}\n`), block, payload ?? Buffer.alloc(0)]);
}

function objectFrom(bytes: Buffer): JsonObject {
  const value = tryParseObject(bytes.toString());
  if (value === undefined) throw new RangeError(NOT_WYOMING);
  return value;
}

function lengthFrom(value: unknown): number {
  const length = value ?? 0;
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 0) throw new RangeError(NOT_WYOMING);
  if (length > LARGEST_AUDIO_BYTES) throw new RangeError(`it announced an event of ${length} bytes`);
  return length;
}

/** Ends when the stream does, also in the middle of an event. */
export async function* readEvents(stream: AsyncIterable<Uint8Array>): AsyncGenerator<Required<WyomingEvent>> {
  let chunks: Uint8Array[] = [];
  let missing = 1;
  for await (const chunk of stream) {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing > 0) continue;
    let buffer = Buffer.concat(chunks);
    for (missing = 1; buffer.includes('\n'); ) {
      const dataStart = buffer.indexOf('\n') + 1;
      const header = objectFrom(buffer.subarray(0, dataStart));
      if (typeof header.type !== 'string') throw new RangeError(NOT_WYOMING);
      const dataEnd = dataStart + lengthFrom(header.data_length);
      const end = dataEnd + lengthFrom(header.payload_length);
      if (end > buffer.length) {
        missing = end - buffer.length;
        break;
      }
      const block = dataEnd > dataStart ? objectFrom(buffer.subarray(dataStart, dataEnd)) : {};
      yield {
        type: header.type,
        data: { ...(isObject(header.data) ? header.data : {}), ...block },
        payload: buffer.subarray(dataEnd, end),
      };
      buffer = buffer.subarray(end);
    }
    if (buffer.length > LONGEST_HEADER && !buffer.includes('\n')) throw new RangeError(NOT_WYOMING);
    chunks = [buffer];
  }
}
