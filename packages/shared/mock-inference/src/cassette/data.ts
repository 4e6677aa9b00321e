import {
  type Capabilities,
  isObject,
  type JsonObject,
  messageOf,
  type Redact,
  redactValue,
  stableStringify,
  TargetError,
  type TargetErrorKind,
} from '@rehearse/core';

export interface RecordedTarget {
  name: string;
  capabilities: Capabilities;
  /** Its sessions have `devices`. */
  devices?: boolean;
  /** A later recording was of other targets, so this one is replayed only when it is named. */
  superseded?: boolean;
}

export interface RecordedError {
  kind: TargetErrorKind;
  message: string;
  status?: number;
  timings?: Record<string, number>;
}

export interface Answer {
  reply?: unknown;
  error?: RecordedError;
  /** The reply contains the mask's text only because the assistant really wrote it. */
  verbatim?: boolean;
  /** The reply's masks are numbered, and each refers to the secret behind that mask in the request. */
  echoes?: boolean;
}

export interface Step extends Answer {
  /** `open` and `close` are recorded only when they fail. */
  action: 'send' | 'read_devices' | 'read_changes' | 'set_devices' | 'open' | 'close';
  request?: JsonObject;
}

export interface RecordedConversation {
  target: string;
  take: string;
  trial: number;
  /** Absent in the first release, whose built-in prompts and tools were different. */
  revision?: number;
  /** When it was recorded. */
  at?: string;
  steps: Step[];
  /** The run ended in the middle of it. */
  unfinished?: boolean;
}

export interface RecordedExchange extends Answer {
  kind: string;
  request: JsonObject;
}

/** All that a cassette holds. */
export interface CassetteData {
  targets: RecordedTarget[];
  /** Tools, system prompts and contexts, by digest. */
  shared: JsonObject;
  conversations: RecordedConversation[];
  exchanges: RecordedExchange[];
}

export function emptyCassetteData(): CassetteData {
  return { targets: [], shared: {}, conversations: [], exchanges: [] };
}

export function takeOf({ target, take, trial }: Pick<RecordedConversation, 'target' | 'take' | 'trial'>): string {
  return JSON.stringify([target, take, trial]);
}

export function exchangeKey({ kind, request }: Pick<RecordedExchange, 'kind' | 'request'>): string {
  return `${kind} ${stableStringify(request)}`;
}

/** These end a run rather than a case, and say nothing of the assistant. */
const NOT_RECORDED: readonly TargetErrorKind[] = ['auth', 'missing_model', 'budget', 'cassette_miss'];

/** Undefined for an interruption or a setup error, which are not recorded. */
export function recordedError(error: unknown, signal?: AbortSignal): RecordedError | undefined {
  if (error instanceof TargetError) {
    const { kind, message, status, timings } = error;
    return NOT_RECORDED.includes(kind) ? undefined : { kind, message, status, timings };
  }
  const isOurs = error instanceof Error && ['AbortError', 'InputError'].includes(error.name);
  return isOurs || signal?.aborted ? undefined : { kind: 'crash', message: messageOf(error) };
}

/** Returns a copy of the reply, so that a caller cannot modify the cassette's data. */
export function playAnswer<T>({ reply, error }: Answer): T {
  if (error !== undefined) throw new TargetError(error.kind, error.message, error);
  return structuredClone(reply) as T;
}

export function jsonCopy<T>(value: T): T {
  const text = JSON.stringify(value);
  return text === undefined ? value : JSON.parse(text);
}

/** A JSON copy with every secret masked. */
export function masked<T>(value: T, redact: Redact): T {
  return redactValue(jsonCopy(value), redact);
}

/** The parts of an answer that can affect a verdict, apart from its speed. */
export function comparableAnswer({ action, reply, error }: Step): string {
  if (error !== undefined) return error.kind;
  if (action !== 'send' || !isObject(reply)) return stableStringify(reply);
  const calls = (reply.tool_calls as JsonObject[]).map((call) => ({ ...call, id: undefined }));
  const measured = ['latency_ms', 'first_token_ms', 'timings', 'usage', 'retried'].map((key) => [key, undefined]);
  return stableStringify({ ...reply, ...Object.fromEntries(measured), tool_calls: calls });
}
