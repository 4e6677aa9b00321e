import { isObject, type JsonObject, tryParseObject } from '@rehearse/core';
import { createLineReader } from '../wire/lines.js';

export type Checksum = (text: string) => string;

export type SerialMessage =
  | { kind: 'frame'; seq: number; payload: JsonObject; ackRequired: boolean; isIntact: boolean }
  /** `fields` is the whole acknowledgement, in which some boards put their answer. */
  | { kind: 'ack'; seq: number; fields: JsonObject }
  /** A boot message, or a frame damaged past reading. */
  | { kind: 'noise' };

const MESSAGE_START = /\{\s*"(?:seq|ack_seq|payload|crc|ack_required|success)"/g;
/** A string that never closes is taken to the end, so that it is scanned only once. */
const STRING_OR_BRACE = /"(?:[^"\\]|\\.)*"?|[{}]/g;
const STRING_OR_SPACE = /("(?:[^"\\]|\\.)*")|\s+/g;

/** CRC-16/CCITT-FALSE as four upper-case hex digits. Text is taken as UTF-8. */
export function crc16(data: string | Uint8Array): string {
  let crc = 0xffff;
  for (const byte of typeof data === 'string' ? Buffer.from(data) : data) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = (crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1) & 0xffff;
  }
  return crc.toString(16).toUpperCase().padStart(4, '0');
}

/** One line of the serial protocol, with its line feed. */
export function encodeFrame(
  seq: number,
  payload: JsonObject,
  { ackRequired = true, checksum = crc16 }: { ackRequired?: boolean; checksum?: Checksum } = {},
): string {
  return `${JSON.stringify({ seq, payload, crc: checksum(JSON.stringify(payload)), ack_required: ackRequired })}\n`;
}

export function encodeAck(seq: number, error?: unknown): string {
  return `${JSON.stringify({ ack_seq: seq, success: error === undefined, error })}\n`;
}

/** Turns a byte stream into messages, however it is split, merged or garbled. */
export function createFrameReader(checksum: Checksum = crc16): (chunk: Uint8Array) => SerialMessage[] {
  const linesIn = createLineReader('serial', /\n/);
  return (chunk) => linesIn(chunk).flatMap((line) => readLine(line, checksum));
}

function readLine(line: string, checksum: Checksum): SerialMessage[] {
  const whole = readMessage(line, checksum);
  if (whole !== undefined) return [whole];
  // If a line feed is lost, a valid frame is joined to whatever came before it.
  const found = [...line.matchAll(MESSAGE_START)].flatMap(
    ({ index }) => readMessage(objectAt(line, index), checksum) ?? [],
  );
  return found.length > 0 ? found : [{ kind: 'noise' }];
}

function readMessage(text: string, checksum: Checksum): SerialMessage | undefined {
  const fields = tryParseObject(text);
  if (fields === undefined) return undefined;
  const { seq, payload, crc, ack_seq } = fields;
  if (typeof ack_seq === 'number' && typeof fields.success === 'boolean') return { kind: 'ack', seq: ack_seq, fields };
  if (typeof seq !== 'number' || !isObject(payload)) return undefined;

  // Senders differ in how they write 1.0 and é, so the checksum is tried on the payload as sent and as re-serialised.
  const asSent = (): string =>
    objectAt(text, text.indexOf('{', text.indexOf('"payload"'))).replace(STRING_OR_SPACE, '$1');
  const stated = typeof crc === 'object' ? '' : String(crc).toUpperCase();
  const isIntact = checksum(JSON.stringify(payload)) === stated || checksum(asSent()) === stated;
  return { kind: 'frame', seq, payload, ackRequired: fields.ack_required !== false, isIntact };
}

/** The text of the object that opens at `start`, or nothing when it never closes. */
function objectAt(text: string, start: number): string {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(STRING_OR_BRACE)) {
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) return text.slice(start, start + index + 1);
  }
  return '';
}
