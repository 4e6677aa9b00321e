import { InputError } from '@rehearse/core';
import { openSerialWire, type SerialOptions } from '../wire/serial.js';
import { bindUdpWire, connectUdpWire } from '../wire/udp.js';
import type { Wire } from '../wire/wire.js';
import { Link, type LinkOptions } from './link.js';

/** Give exactly one of `serial` and `udp`. There is no default, so no robot moves unless it is named. */
export interface Endpoint extends SerialOptions {
  /** A device's path. */
  serial?: string;
  /** HOST:PORT. */
  udp?: string;
  /** How long the board needs after the port is opened, which resets many boards. */
  bootWaitMs?: number;
}

export const LONGEST_BOOT_MS = 120_000;

export function openWire(endpoint: Endpoint, end: 'host' | 'board'): Promise<Wire> {
  const { serial, udp } = endpoint;
  if (serial !== undefined && udp === undefined) return openSerialWire(serial, endpoint);
  if (udp !== undefined && serial === undefined) return end === 'host' ? connectUdpWire(udp) : bindUdpWire(udp);
  throw new InputError('name exactly one link: --serial PATH or --udp HOST:PORT');
}

export async function openLink(options: Endpoint & LinkOptions): Promise<Link> {
  const { ackTimeoutMs = 1, resends = 0 } = options;
  if (!(ackTimeoutMs >= 1)) throw new InputError(`the wait before a resend is ${ackTimeoutMs} ms; give 1 or more`);
  if (!Number.isInteger(resends) || resends < 0)
    throw new InputError(`resends is ${resends}; give a whole number from 0`);
  const settings = {
    ...options.profile?.link,
    ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
  };
  const { bootWaitMs = 0 } = settings;
  if (!(bootWaitMs >= 0 && bootWaitMs <= LONGEST_BOOT_MS))
    throw new InputError(`the wait for boot is ${bootWaitMs} ms; give 0 to ${LONGEST_BOOT_MS}`);
  const link = new Link(await openWire(settings, 'host'), options);
  // Nothing is sent meanwhile, because bytes can hold a board in its boot loader.
  if (bootWaitMs > 0) await link.clock.sleep(bootWaitMs);
  return link;
}
