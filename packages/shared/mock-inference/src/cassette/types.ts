import type { JsonObject, Problem, Target } from '@rehearse/core';

export interface CassetteOptions {
  mode: 'record' | 'replay';
  /** Masks secrets. By default, the values of environment variables that are named like secrets. */
  redact?(text: string): string;
  /** The recording goes on from an interrupted one, so an exchange that has an answer is not asked again. */
  keep?: boolean;
  /** Gives the time, in milliseconds since 1970, that is kept with each conversation. */
  date?(): number;
  /** Hears, on closing, of earlier answers that a recording left in the file. */
  onWarning?(problem: Problem): void;
}

export interface Cassette {
  /** The names of the targets that were recorded last, in order. */
  readonly targets: string[];
  /** The same target, with all that passes through it written down. */
  record(target: Target): Target;
  /** Stands in for a recorded target. It rejects with a `cassette_miss` for anything that was not recorded. */
  replay(name: string): Target;
  /** Records or replays a question outside any conversation. One request has one answer, which must be JSON. */
  exchange<T>(kind: string, request: JsonObject, live: () => Promise<T>): Promise<T>;
  /** Sorts a recording. One that was never closed can still be replayed. */
  close(): Promise<void>;
}
