import { isObject } from './json.js';

/** A place in a user's file. */
export interface Source {
  file: string;
  line?: number;
}

/** One thing wrong with the user's input. */
export interface Problem extends Partial<Source> {
  /** The case's id, utterance or name. */
  case?: string;
  message: string;
  remedy?: string;
}

export function formatProblem(problem: Problem): string {
  const place = [problem.file, problem.line].filter((part) => part !== undefined).join(':');
  const where = [place, problem.case === undefined ? '' : `(case ${JSON.stringify(problem.case)})`].join(' ').trim();
  const what = problem.remedy === undefined ? problem.message : `${problem.message}; ${problem.remedy}`;
  return where === '' ? what : `${where}: ${what}`;
}

/** Matches by name, not `instanceof`, since a user's domain or target may use its own copy of this package. */
function isErrorNamed(value: unknown, name: string, field: string): boolean {
  return value instanceof Error && value.name === name && field in value;
}

/** Bad usage or input. It carries every problem found, and the command exits with 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly problems: readonly Problem[];

  static override [Symbol.hasInstance](value: unknown): boolean {
    return isErrorNamed(value, 'InputError', 'problems');
  }

  constructor(problems: string | Problem | readonly Problem[]) {
    const list = typeof problems === 'string' ? [{ message: problems }] : [problems].flat();
    super(list.map(formatProblem).join('\n'));
    this.problems = list;
  }
}

export type TargetErrorKind =
  | 'timeout'
  | 'rate_limit'
  | 'quota'
  | 'outage'
  | 'bad_request'
  /** What came back is not a reply. */
  | 'bad_reply'
  | 'crash'
  | 'cassette_miss'
  /** These two would fail every case alike, so they stop the run with exit code 2. */
  | 'auth'
  | 'missing_model'
  /** A cap on tokens or cost was reached: the run ends, and the cases not yet played are errors. */
  | 'budget';

export interface TargetErrorDetails {
  status?: number;
  retryAfterMs?: number;
  /** Stage timings that came with the failure. */
  timings?: Record<string, number>;
  cause?: unknown;
}

/** There is no reply to judge, so the case ends in `error`, never in a verdict. */
export class TargetError extends Error {
  override readonly name: string = 'TargetError';
  readonly kind: TargetErrorKind;
  readonly status?: number;
  readonly retryAfterMs?: number;
  readonly timings?: Record<string, number>;

  static override [Symbol.hasInstance](value: unknown): boolean {
    return isErrorNamed(value, 'TargetError', 'kind');
  }

  constructor(kind: TargetErrorKind, message: string, details: TargetErrorDetails = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.kind = kind;
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
    this.timings = details.timings;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error as plain data, which a transcript can hold. */
export interface Fault {
  kind: string;
  message: string;
}

export function faultOf(error: unknown): Fault {
  if (error instanceof InputError) return { kind: 'input', message: error.message };
  const isFault = error instanceof TargetError || (isObject(error) && !(error instanceof Error));
  const { kind, message } = (isFault ? error : {}) as Partial<Fault>;
  if (typeof kind === 'string' && typeof message === 'string') return { kind, message };
  return { kind: 'crash', message: messageOf(error) };
}

/** The error for a file that cannot be written. A full disk gets its own remedy, since the run can be resumed. */
export function cannotWrite(file: string, what: string, error: unknown): InputError {
  const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as { code?: string } | undefined)?.code ?? '');
  const remedy = isFull ? 'free some space; a run can then be finished with --resume' : 'choose another place';
  return new InputError({ file, message: `${what} cannot be written: ${messageOf(error)}`, remedy });
}
