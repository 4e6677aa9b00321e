import { type Clock, type JsonObject, systemClock } from '@rehearse/core';
import { type Endpoint, openWire } from '../link/connect.js';
import { Link, type LinkOptions, QUICK_RESENDS } from '../link/link.js';
import { type BoardProfile, OWN_PROTOCOL } from '../profile/profile.js';
import { type StepperSafety, stepperSafety } from '../safety/config.js';
import { createVirtualClock } from '../virtual-clock.js';
import { type Impairment, impair } from '../wire/impair.js';
import { type LinkKind, type Wire, wirePair } from '../wire/wire.js';
import { readFaults } from './faults.js';
import { Firmware } from './firmware.js';
import { createReceiver } from './serve.js';

export interface EmulatorOptions extends Impairment {
  /** The protocol, drivetrain and limits of another board. */
  profile?: BoardProfile;
  /** Names from `FAULTS`. `no_watchdog:move_cm` plants one on that move alone. */
  faults?: readonly string[];
  safety?: Partial<StepperSafety>;
  /** Called for each command that the firmware runs. */
  onCommand?(command: JsonObject, answer: JsonObject): void;
}

export interface Emulator {
  /** The device's path, or the HOST:PORT that it listens on. */
  readonly address: string;
  /** Resolves with the cause if the wire fails. */
  readonly lost: Promise<Error>;
  /** What `get_status` would say, without feeding the watchdog. */
  status(): JsonObject;
  close(): Promise<void>;
}

export type EmulatedLinkOptions = EmulatorOptions & Omit<LinkOptions, 'clock'> & { protocol?: LinkKind };

/** An emulated board on a real serial device or UDP port, in real time. */
export async function startEmulator(options: Endpoint & EmulatorOptions): Promise<Emulator> {
  const wire = await openWire({ ...options, baudRate: options.baudRate ?? options.profile?.link.baudRate }, 'board');
  try {
    return attach(wire, options, systemClock);
  } catch (error) {
    await wire.close();
    throw error;
  }
}

/** A link to an emulated board in this process, on a virtual clock. Every byte still goes through the protocol. */
export function emulatedLink(options: EmulatedLinkOptions = {}): Link {
  const clock = createVirtualClock();
  const [hostEnd, boardEnd] = wirePair(options.protocol ?? 'serial');
  attach(boardEnd, options, clock);
  return new Link(hostEnd, { ...QUICK_RESENDS, ...options, clock });
}

function attach(bare: Wire, options: EmulatorOptions, clock: Clock): Emulator {
  const { profile = OWN_PROTOCOL } = options;
  const faults = readFaults(options.faults ?? [], bare.kind, profile);
  const changes = Object.entries(stepperSafety(options.safety)).filter(
    ([name]) => options.safety?.[name as keyof StepperSafety] !== undefined,
  );
  const firmware = new Firmware(clock, { ...profile.safety, ...Object.fromEntries(changes) }, faults, profile);
  const wire = impair(bare, options, clock);
  const data = createReceiver(wire, {
    firmware,
    faults,
    wording: profile.wording,
    clock,
    onCommand: options.onCommand,
  });
  return {
    address: wire.name,
    lost: new Promise((lost) => wire.listen({ data, lost })),
    status: (): JsonObject => firmware.status(),
    close: (): Promise<void> => wire.close(),
  };
}
