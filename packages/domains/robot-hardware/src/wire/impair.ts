import { type Clock, createRandom, InputError, type Random } from '@rehearse/core';
import type { LinkKind, Wire, WireListener } from './wire.js';

/** Faults applied to messages in both directions. `drop`, `corrupt` and `repeat` are probabilities from 0 to 1. */
export interface Impairment {
  drop?: number;
  corrupt?: number;
  repeat?: number;
  delayMs?: number;
  /** A further delay of up to this long, by which messages can overtake each other. */
  jitterMs?: number;
  seed?: number;
}

const LINE_FEED = 0x0a;
const LONGEST_HELD = 8192;

export function impair(wire: Wire, impairment: Impairment, clock: Clock): Wire {
  const { drop = 0, corrupt = 0, repeat = 0, delayMs = 0, jitterMs = 0, seed = 0 } = impairment;
  for (const [name, chance] of Object.entries({ drop, corrupt, repeat })) {
    if (!(chance >= 0 && chance <= 1)) throw new InputError(`${name} is ${chance}; give a chance from 0 to 1`);
  }
  if (!(delayMs >= 0 && jitterMs >= 0)) throw new InputError('a delay must be 0 ms or more');
  if (drop + corrupt + repeat + delayMs + jitterMs === 0) return wire;
  const random = createRandom('impairment', seed);
  let isOpen = true;

  const pass = (message: Uint8Array, deliver: (bytes: Uint8Array) => void): void => {
    if (random.next() < drop) return;
    for (let copies = random.next() < repeat ? 2 : 1; copies > 0; copies--) {
      const bytes = random.next() < corrupt ? damage(message, wire.kind, random) : message;
      const delay = delayMs + random.next() * jitterMs;
      if (delay === 0) deliver(bytes);
      else void clock.sleep(delay).then(() => isOpen && deliver(bytes));
    }
  };

  return {
    kind: wire.kind,
    name: wire.name,
    write: (message: Uint8Array, peer?: string): void => pass(message, (bytes) => wire.write(bytes, peer)),
    listen(listener: WireListener): void {
      const messagesIn = wire.kind === 'serial' ? createLineCutter() : (bytes: Uint8Array): Uint8Array[] => [bytes];
      wire.listen({
        lost: (error) => listener.lost(error),
        data(chunk: Uint8Array, peer?: string): void {
          for (const message of messagesIn(chunk)) pass(message, (bytes) => listener.data(bytes, peer));
        },
      });
    },
    close(): Promise<void> {
      isOpen = false;
      return wire.close();
    },
  };
}

/** On serial, flips a bit. UDP's own checksum would discard that, so there the message is truncated instead. */
function damage(message: Uint8Array, kind: LinkKind, random: Random): Uint8Array {
  const at = random.integer(0, message.length - 1);
  if (kind === 'udp') return message.subarray(0, at);
  return message.map((byte, index) => (index === at ? byte ^ (1 << random.integer(0, 7)) : byte));
}

/** Chances apply to whole frames, however the driver happens to chunk them. */
function createLineCutter(): (chunk: Uint8Array) => Uint8Array[] {
  let held: Uint8Array = new Uint8Array();
  return (chunk) => {
    const lines: Uint8Array[] = [];
    held = Buffer.concat([held, chunk]);
    for (let end = held.indexOf(LINE_FEED); end >= 0; end = held.indexOf(LINE_FEED)) {
      lines.push(held.subarray(0, end + 1));
      held = held.subarray(end + 1);
    }
    held = held.subarray(-LONGEST_HELD);
    return lines;
  };
}
