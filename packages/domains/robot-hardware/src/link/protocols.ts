import { InputError, isObject, type JsonObject, tryParseObject } from '@rehearse/core';
import type { Wire } from '../wire/wire.js';
import { crc16, createFrameReader, encodeAck, encodeFrame } from './frame.js';
import type { Counters } from './stats.js';

/** A message from a board. `seq` is absent if it does not say which command it answers. */
export interface BoardMessage {
  seq?: number;
  answer: JsonObject;
  /** Only an acknowledgement, which has no checksum and none of the answer's fields. */
  isBareAck?: boolean;
}

/** The host's side of a wire format. */
export interface HostProtocol {
  encode(seq: number, payload: JsonObject): Uint8Array;
  /** The command with damage that a board can detect. */
  encodeDamaged(seq: number, payload: JsonObject): Uint8Array;
  read(bytes: Uint8Array): BoardMessage[];
}

export const LONGEST_DATAGRAM = 511;
const REMEMBERED_FRAMES = 64;

export function udpProtocol(counters: Counters): HostProtocol {
  const encode = (_seq: number, payload: JsonObject): Uint8Array => {
    const bytes = Buffer.from(JSON.stringify(payload));
    if (bytes.length <= LONGEST_DATAGRAM) return bytes;
    throw new InputError(`the command takes ${bytes.length} bytes, and a board reads only ${LONGEST_DATAGRAM}`);
  };
  return {
    encode,
    encodeDamaged: (seq, payload) => encode(seq, payload).subarray(0, -1),
    read(bytes: Uint8Array): BoardMessage[] {
      const answer = tryParseObject(Buffer.from(bytes).toString());
      counters[answer ? 'framesReceived' : 'checksumErrors']++;
      return answer ? [messageIn(answer)] : [];
    },
  };
}

export function serialProtocol(counters: Counters, wire: Wire): HostProtocol {
  const readFrames = createFrameReader();
  const recent: string[] = [];

  const isRepeat = (seq: number, payload: JsonObject): boolean => {
    const key = `${seq} ${JSON.stringify(payload)}`;
    if (recent.includes(key)) return true;
    if (recent.push(key) > REMEMBERED_FRAMES) recent.shift();
    return false;
  };

  return {
    encode: (seq, payload) => Buffer.from(encodeFrame(seq, payload)),
    encodeDamaged: (seq, payload) => Buffer.from(encodeFrame(seq, payload, { checksum: (text) => crc16(`${text} `) })),
    read: (bytes) =>
      readFrames(bytes).flatMap((message): BoardMessage[] => {
        if (message.kind === 'ack') {
          counters.acksReceived++;
          return [messageInAck(message.seq, message.fields)];
        }
        if (message.kind === 'noise' || !message.isIntact) {
          counters.checksumErrors++;
          return [];
        }
        counters.framesReceived++;
        if (!message.ackRequired) return [messageIn(message.payload)];
        counters.acksSent++;
        wire.write(Buffer.from(encodeAck(message.seq)));
        return isRepeat(message.seq, message.payload) ? [] : [messageIn(message.payload)];
      }),
  };
}

function messageIn({ _seq, _session, ...answer }: JsonObject): BoardMessage {
  return { seq: typeof _seq === 'number' ? _seq : undefined, answer };
}

/** A board may answer inside its acknowledgement, beside `success` or under a key of its own choice. */
function messageInAck(seq: number, { ack_seq: _seq, success, ...rest }: JsonObject): BoardMessage {
  const isAnswer = (value: unknown): value is JsonObject => isObject(value) && ('ok' in value || 'cmd' in value);
  const inner = Object.values(rest).find(isAnswer) ?? (isAnswer(rest) ? rest : undefined);
  if (inner !== undefined) return { seq, answer: messageIn(inner).answer };
  return { seq, isBareAck: true, answer: success ? { ok: true } : { error: rest.error ?? 'refused' } };
}
