import type { JsonObject, Problem, Target } from '@rehearse/core';

export interface CassetteOptions {
  mode: 'record' | 'replay';
  /** Masks secrets. By default, the values of environment variables that are named like secrets. */
  redact?(text: string): string;
  /** Continues an interrupted recording, so exchanges that already have an answer are not repeated. */
  keep?: boolean;
  /** Returns the time, in milliseconds since 1970, that is stored with each conversation. */
  date?(): number;
  /** Called on closing if the file still holds earlier answers that this recording did not replace. */
  onWarning?(problem: Problem): void;
}

export interface Cassette {
  /** The names of the targets that were recorded last, in order. */
  readonly targets: string[];
  /** Wraps a target so that everything passing through it is recorded. */
  record(target: Target): Target;
  /** Stands in for a recorded target. It rejects with a `cassette_miss` for anything that was not recorded. */
  replay(name: string): Target;
  /** Records or replays a request outside any conversation. Each request has one answer, which must be JSON. */
  exchange<T>(kind: string, request: JsonObject, live: () => Promise<T>): Promise<T>;
  /** Sorts a recording. One that was never closed can still be replayed. */
  close(): Promise<void>;
}
