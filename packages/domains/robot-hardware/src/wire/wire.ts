export type LinkKind = 'serial' | 'udp';

export interface WireListener {
  /** `peer` tells senders apart on a socket that several can reach. */
  data(bytes: Uint8Array, peer?: string): void;
  /** The wire is gone for good, as when a cable is pulled. */
  lost(error: Error): void;
}

/** An unreliable byte transport: a stream on `serial`, datagrams on `udp`. */
export interface Wire {
  readonly kind: LinkKind;
  /** The device's path, or HOST:PORT. */
  readonly name: string;
  write(bytes: Uint8Array, peer?: string): void;
  /** A wire has one listener. */
  listen(listener: WireListener): void;
  close(): Promise<void>;
}

/** The two ends of a flawless wire inside this process. */
export function wirePair(kind: LinkKind): [Wire, Wire] {
  const listeners: (WireListener | undefined)[] = [];
  const end = (side: number): Wire => ({
    kind,
    name: 'the emulated board',
    write: (bytes: Uint8Array): void => void Promise.resolve().then(() => listeners[1 - side]?.data(bytes)),
    listen(listener: WireListener): void {
      listeners[side] = listener;
    },
    async close(): Promise<void> {
      listeners[side] = undefined;
    },
  });
  return [end(0), end(1)];
}
