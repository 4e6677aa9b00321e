import type { Case, Check, Domain, Fault, JsonObject } from '@rehearse/core';
import { fingerprint } from '../fingerprint.js';
import type { SessionLog } from '../session-recorder.js';

/** All that is needed to judge a trial again. */
export interface StoredTrial {
  /** A hash of what the assistant was given. */
  inputs: string;
  /** Absent if `fault` ended the trial, or if the domain's transcript is not plain data. */
  transcript?: { value: unknown };
  readings: SessionLog;
  /** Unsafe actions that were reported through `flagUnsafe` and not by the judgement. */
  flagged?: Check[];
  /** What went wrong outside the transcript. */
  fault?: Fault;
}

export function inputsHash<Spec>(domain: Domain<Spec, unknown>, testCase: Case<Spec>): string {
  return fingerprint([testCase.domain, domain.inputsOf ? domain.inputsOf(testCase) : testCase.spec]);
}

const MAX_DEPTH = 200;

/**
 * Whether the value survives a JSON round trip. A `Map` would come back empty, and be judged as if nothing had
 * happened.
 */
export function isPlainData(value: unknown, depth: number = 0): boolean {
  if (typeof value === 'string' || typeof value === 'boolean' || value === undefined || value === null) return true;
  if (typeof value !== 'object') return Number.isFinite(value);
  if (depth >= MAX_DEPTH) return false;
  if (Array.isArray(value)) return value.every((item) => isPlainData(item, depth + 1));
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) return false;
  for (const key in value) if (!isPlainData((value as JsonObject)[key], depth + 1)) return false;
  return true;
}
