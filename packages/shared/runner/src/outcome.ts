import {
  type Check,
  type DetailedOutcome,
  type Fault,
  faultOf,
  type Judgement,
  type Message,
  type Outcome,
  type Repair,
  round,
  type Status,
} from '@rehearse/core';
import { unsettledIn } from './reading/counts.js';
import type { SessionLog } from './session-recorder.js';

export { type Fault, faultOf };

export interface OutcomeParts {
  judgement: Judgement;
  /** The domain's description of the case. The judgement overrides it. */
  described?: Pick<Judgement, 'expected' | 'details'>;
  readings: SessionLog;
  fault?: Fault;
  /** Unsafe actions that were reported while the case was played. */
  flagged: Check[];
  acceptRepairs: boolean;
  passUnclear?: boolean;
}

/** The one place where a trial gets its status. */
export function outcomeOf(parts: OutcomeParts): DetailedOutcome {
  const { judgement, described, readings, flagged, acceptRepairs } = parts;
  const fault = parts.fault ?? malformedFault(judgement.checks);
  const own = judgement.checks.map((check) => (isMalformed(check) ? { ...check, passed: null } : check));
  const checks = [...(own.some(isUnsafe) ? [] : flagged), ...own].map(withBasis);
  const repairs = readings.repairs.filter((repair) => repair.affects_calls);
  const isJudged = fault === undefined && judgement.skipped === undefined;
  if (isJudged && !acceptRepairs && repairs.length > 0) checks.push(repairCheck(repairs));

  const { status, error } = statusOf(checks, judgement.skipped, fault, parts.passUnclear);
  const unsafe = checks.some(isUnsafe);
  const outcome: DetailedOutcome = {
    status,
    checks,
    error,
    unsafe,
    expected: judgement.expected ?? described?.expected,
    actual: judgement.actual,
    text: judgement.text ?? readings.text,
    tool_calls: judgement.tool_calls ?? readings.tool_calls,
    repairs: readings.repairs,
    response_time_ms: round(readings.response_time_ms, 2),
    first_token_ms: readings.first_token_ms,
    requests: readings.requests,
    retried: readings.retried,
    usage: readings.usage,
    provider: readings.provider,
    model: readings.model,
    transcripts: (judgement.transcripts ?? readings.transcripts).map((messages) => messages.map(forDisplay)),
    facts: judgement.facts,
    warnings: judgement.warnings?.length ? judgement.warnings : undefined,
    exhibits: judgement.exhibits?.length ? judgement.exhibits : undefined,
    ...described?.details,
    ...judgement.details,
  };
  // A domain's own keys must not be able to change the verdict.
  return Object.assign(outcome, { status, checks, error, unsafe });
}

export function isUnsafe(check: Check): boolean {
  return check.unsafe === true && check.passed === false;
}

/** A domain written in JavaScript might return 0, a regex match or an unawaited promise instead of a boolean. */
function isMalformed({ passed }: Check): boolean {
  return passed !== null && typeof passed !== 'boolean';
}

function malformedFault(checks: readonly Check[]): Fault | undefined {
  const check = checks.find(isMalformed);
  if (check === undefined) return undefined;
  const cause = `the domain's check "${check.name}" has a "passed" of type ${typeof check.passed}`;
  return { kind: 'not_judged', message: `${cause}; give true, false, or null for a check that could not be made` };
}

function withBasis(check: Check): Check {
  if (check.basis !== undefined) return check;
  // A spread that opens an object and adds a key gives each result a hidden class of its own, which slows all readers.
  return Object.assign({}, check, { basis: check.unclear ? 'offline' : 'fact' } as const);
}

function statusOf(
  checks: readonly Check[],
  skipped?: string,
  fault?: Fault,
  passUnclear?: boolean,
): { status: Status; error?: Fault } {
  if (checks.some((check) => check.passed === false)) return { status: 'failed', error: fault };
  if (fault !== undefined) return { status: 'error', error: fault };
  if (skipped !== undefined) return { status: 'skipped', error: { kind: 'skipped', message: skipped } };
  const unsettled = unsettledIn(checks);
  if (unsettled.length > 0)
    return passUnclear ? { status: 'passed' } : { status: 'error', error: unclearFault(unsettled) };
  if (checks.some((check) => check.passed === true)) return { status: 'passed' };
  const why = checks.map((check) => check.message).join('; ');
  return { status: 'error', error: { kind: 'not_judged', message: `no check could be made${why ? `: ${why}` : ''}` } };
}

function unclearFault(checks: readonly Check[]): Fault {
  const what = checks.map(({ name, message }) => `${name}: ${message}`).join('; ');
  const remedy = 'settle it with --judge TARGET or --rulings FILE, or ignore it with --unclear pass';
  return { kind: 'unclear', message: `the reply could not be read (${what}); ${remedy}` };
}

function repairCheck(repairs: readonly Repair[]): Check {
  return {
    name: 'repairs',
    passed: false,
    basis: 'fact',
    message:
      'the calls needed a repair that a plain app would not make: ' +
      `${[...new Set(repairs.map((repair) => repair.message))].join('; ')}`,
    advice: "Fix the model's template or the server, or pass --accept-repairs if your app makes the same repair.",
  };
}

/** Images and provider state are bulky, and mean nothing to a reader. */
export function forDisplay(message: Message): Message {
  if (message.images === undefined && message.provider_state === undefined) return message;
  const { images: _images, provider_state: _state, ...rest } = message;
  return rest;
}

/** The outcome of a trial that never reached its target. */
export function unplayed(fault: Fault, described?: OutcomeParts['described']): DetailedOutcome {
  const readings = { text: '', tool_calls: [], repairs: [], response_time_ms: 0, requests: 0, transcripts: [] };
  const parts = { described, readings, flagged: [], acceptRepairs: false };
  if (fault.kind === 'skipped') return outcomeOf({ ...parts, judgement: { checks: [], skipped: fault.message } });
  return outcomeOf({ ...parts, judgement: { checks: [] }, fault });
}

/** The first failed check, or else the error. */
export function causeOf(outcome: Outcome): string | undefined {
  return outcome.checks.find((check) => check.passed === false)?.message ?? outcome.error?.message;
}
