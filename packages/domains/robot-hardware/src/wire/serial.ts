import { InputError, messageOf, TargetError } from '@rehearse/core';
import type { Wire, WireListener } from './wire.js';

/** The part of `SerialPort` that is used, so that these types hold where the optional package is absent. */
interface Port {
  readonly isOpen: boolean;
  open(done: (error: Error | null) => void): void;
  write(bytes: Buffer): unknown;
  set?(lines: { dtr?: boolean; rts?: boolean }, done: (error: Error | null) => void): void;
  drain?(done: (error: Error | null) => void): void;
  close(done: () => void): void;
  on(event: 'data', listener: (bytes: Buffer) => void): unknown;
  on(event: 'close' | 'error', listener: (error?: Error | null) => void): unknown;
}

type PortClass = new (options: { path: string; baudRate: number; autoOpen: false }) => Port;

export interface SerialOptions {
  /** 115200 by default, always 8N1. */
  baudRate?: number;
  /** Some boards wait for DTR, and some are held in reset by it or by RTS. Once either is given, the other is on. */
  dtr?: boolean;
  rts?: boolean;
  /** Stands in for `SerialPort`, as `SerialPortMock` does. */
  portClass?: PortClass;
}

const PROBE_MS = 1000;

/** The binding gives no error codes, only the system's words. */
const OPEN_FAULTS: readonly [RegExp, string][] = [
  [/no such (file|device)|file not found|does not exist/i, 'there is no such device; check the cable and the path'],
  [/busy|lock|access denied/i, 'the port is busy; close the serial monitor or other program that holds it'],
  [/permission|not permitted/i, "permission is denied; join the device's group (often dialout) and log in again"],
  [/ioctl|is a directory/i, 'it is not a serial port'],
];

export async function openSerialWire(path: string, options: SerialOptions = {}): Promise<Wire> {
  if (!path) throw new InputError('name the serial device, such as /dev/ttyUSB0 or COM3; there is no default');
  const { baudRate = 115_200 } = options;
  if (!Number.isInteger(baudRate) || baudRate < 1) throw new InputError(`${baudRate} is not a baud rate`);
  const SerialPort = options.portClass ?? (await loadSerialPort());
  const port = new SerialPort({ path, baudRate, autoOpen: false });
  const failure = await new Promise<Error | null>((resolve) => port.open(resolve));
  if (failure) {
    const words = failure.message.replaceAll(path, '');
    const cause = OPEN_FAULTS.find(([pattern]) => pattern.test(words))?.[1] ?? failure.message;
    throw new InputError(`cannot open ${path}: ${cause}`);
  }

  if (options.dtr !== undefined || options.rts !== undefined) await setLines(port, path, options);

  let listener: WireListener | undefined;
  const lose = (cause?: Error | null): void =>
    listener?.lost(new TargetError('outage', `${path} was disconnected; check the cable and the power`, { cause }));
  port.on('data', (bytes) => listener?.data(bytes));
  port.on('close', lose);
  port.on('error', lose);
  // A port that is hung up between two reads gives empty reads for ever, and no event. Draining it gives an error.
  const probe = setInterval(() => port.isOpen && port.drain?.((error) => error && lose(error)), PROBE_MS).unref();
  return {
    kind: 'serial',
    name: path,
    write: (bytes: Uint8Array): void => void (port.isOpen && port.write(Buffer.from(bytes))),
    listen(next: WireListener): void {
      listener = next;
    },
    async close(): Promise<void> {
      listener = undefined;
      clearInterval(probe);
      if (port.isOpen) await new Promise<void>((resolve) => port.close(() => resolve()));
    },
  };
}

async function setLines(port: Port, path: string, { dtr = true, rts = true }: SerialOptions): Promise<void> {
  const failure = await new Promise<Error | null>((resolve) =>
    port.set ? port.set({ dtr, rts }, resolve) : resolve(new Error('the port has no such lines')),
  );
  if (!failure) return;
  await new Promise<void>((resolve) => port.close(() => resolve()));
  throw new InputError({ message: `cannot set DTR and RTS on ${path}: ${failure.message}`, remedy: 'leave them out' });
}

async function loadSerialPort(): Promise<PortClass> {
  try {
    return (await import('serialport')).SerialPort;
  } catch (error) {
    throw new InputError({
      message:
        'a serial link needs the optional package serialport, ' +
        `which did not load (${messageOf(error).split('\n')[0]})`,
      remedy: 'run "npm install serialport", or use UDP',
    });
  }
}
