import { type Clock, type JsonObject, tryParseObject } from '@rehearse/core';
import { HARMLESS_COMMANDS } from '../commands.js';
import { type Checksum, crc16, createFrameReader, encodeAck, encodeFrame } from '../link/frame.js';
import { LONGEST_DATAGRAM } from '../link/protocols.js';
import type { MessageFormats } from '../profile/profile.js';
import type { Wire, WireListener } from '../wire/wire.js';
import { isPlanted, type PlantedFaults } from './faults.js';
import type { Firmware } from './firmware.js';
import { profileReceiver } from './serve-profile.js';

export interface Board {
  firmware: Firmware;
  faults: PlantedFaults;
  wording?: MessageFormats;
  clock: Clock;
  onCommand?(command: JsonObject, answer: JsonObject): void;
}

type Respond = (message: JsonObject, seq: unknown, peer?: string) => JsonObject;

/** Longer than a host keeps resending. After this, the same message is a new command from a restarted host. */
const REMEMBERED_MS = 10_000;
const REMEMBERED_COMMANDS = 1024;

const utf16Checksum: Checksum = (text) => crc16(Buffer.from(text, 'latin1'));

/** The board's side of the wire's protocol. */
export function createReceiver(wire: Wire, board: Board): WireListener['data'] {
  const respond = createResponder(board);
  const { wording, faults } = board;
  const receive = wording
    ? profileReceiver(wire, wording, (command) => respond(command, undefined), faults.has('drops_split_frames'))
    : wire.kind === 'serial'
      ? frameReceiver(wire, faults, respond)
      : datagramReceiver(wire, respond);
  return (bytes, peer) => {
    if (board.firmware.has('noise_feeds_watchdog')) board.firmware.feedWatchdog();
    receive(bytes, peer);
  };
}

/** Runs each numbered command once, and answers a resend with the first answer. */
function createResponder({ firmware, faults, clock, onCommand }: Board): Respond {
  const answered = new Map<string, { answer: JsonObject; at: number }>();
  const run = (command: JsonObject): JsonObject => {
    const answer = firmware.run(command);
    onCommand?.(command, answer);
    return answer;
  };
  return ({ _seq, _session, ...command }, seq, peer) => {
    if (typeof seq !== 'number' || isPlanted(faults, 'ignores_seq', command.cmd)) return run(command);
    // Always run these again: a cached status would be stale, and a stop must never be skipped.
    if (HARMLESS_COMMANDS.includes(command.cmd)) return { ...run(command), _seq: seq };
    const key = JSON.stringify([peer, _session, seq, command]);
    const earlier = answered.get(key);
    const isResend = earlier !== undefined && clock.now() - earlier.at < REMEMBERED_MS;
    if (isResend && earlier.answer.ok) firmware.feedWatchdog();
    const answer = isResend ? earlier.answer : run(command);
    answered.delete(key);
    answered.set(key, { answer, at: clock.now() });
    if (answered.size > REMEMBERED_COMMANDS) answered.delete(answered.keys().next().value ?? '');
    return { ...answer, _seq: seq };
  };
}

function datagramReceiver(wire: Wire, respond: Respond): WireListener['data'] {
  return (bytes, peer) => {
    const message = tryParseObject(Buffer.from(bytes.subarray(0, LONGEST_DATAGRAM)).toString());
    const answer = message === undefined ? { error: 'invalid_json' } : respond(message, message._seq, peer);
    wire.write(Buffer.from(JSON.stringify(answer)), peer);
  };
}

function frameReceiver(wire: Wire, faults: PlantedFaults, respond: Respond): WireListener['data'] {
  const checksum = faults.has('utf16_checksum') ? utf16Checksum : crc16;
  let readFrames = createFrameReader(checksum);
  let sent = 0;
  return (bytes) => {
    if (faults.has('drops_split_frames')) readFrames = createFrameReader(checksum);
    for (const frame of readFrames(bytes)) {
      if (frame.kind !== 'frame') continue;
      const isSound = frame.isIntact && (frame.payload._seq ?? frame.seq) === frame.seq;
      if (!isSound && !faults.has('ignores_checksum')) continue;
      const answer = respond(frame.payload, frame.seq);
      if (frame.ackRequired) wire.write(Buffer.from(encodeAck(frame.seq, answer.error)));
      // A host that misses the answer resends its command, so the answer needs no acknowledgement of its own.
      wire.write(Buffer.from(encodeFrame(++sent, answer, { ackRequired: false, checksum })));
    }
  };
}
