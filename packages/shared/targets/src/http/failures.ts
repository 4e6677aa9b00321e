import type { IncomingHttpHeaders } from 'node:http';
import {
  isObject,
  type JsonObject,
  TargetError,
  type TargetErrorDetails,
  type TargetErrorKind,
  tryParseExactJson,
} from '@rehearse/core';
import { excerpt, objectOf, objectsOf, textOf } from '../values.js';

/** Nothing answers at the address, so the request never arrived. */
export class UnreachableError extends TargetError {}

/** An error with a message from the server. */
export class ServerError extends TargetError {
  /** The server's `x-should-retry`. */
  readonly shouldRetry?: boolean;

  constructor(kind: TargetErrorKind, message: string, details: TargetErrorDetails & { shouldRetry?: boolean }) {
    super(kind, message, details);
    this.shouldRetry = details.shouldRetry;
  }
}

const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EPROTO)$|CERT|SSL|TLS|VERIFY/;
const OUT_OF_MONEY = new RegExp(
  'insufficient_quota|billing_error|billing_hard_limit|spend_limit|' +
    'credit.balance|insufficient.(credits|balance)|specified (workspace )?api usage limits',
  'i',
);
const PER_DAY = /per[ _-]?day|daily (quota|limit)/i;
const PLAN_SPENT = /quota.{0,80}billing|(weekly|monthly) (usage )?limit/i;
/** Marks a temporary limit. Needed because Gemini mentions billing for its per-minute limits too. */
const TRANSIENT = /resource_exhausted|per[ _-]?min|retryDelay/i;
const BAD_KEY = /api_key_invalid|invalid_api_key|api key (is )?(not valid|expired)|(incorrect|invalid) (x-)?api.key/i;
const NO_SUCH_MODEL =
  /model_not_found|not a valid model|(invalid|unknown) model\b|model \S+ (not found|does not exist)/i;

/** Infers a status for errors that come with HTTP 200 and no error code. */
const STATUS_BY_WORDS: readonly (readonly [RegExp, number])[] = [
  [/rate.?limit|resource_exhausted|too many requests|slow_down|throttl/i, 429],
  [/authentication|unauthenticated|unauthorized|permission_/i, 401],
  [/invalid_request|invalid_argument|context.(length|size|window)/i, 400],
];

export function connectionFailure(error: NodeJS.ErrnoException, origin: string): TargetError {
  const cause = error.code ?? error.message;
  if (!UNREACHABLE.test(cause)) {
    return new TargetError('outage', `the connection to ${origin} was dropped (${cause})`, { cause: error });
  }
  return new UnreachableError('outage', `cannot reach ${origin} (${cause}); is the server running?`, { cause: error });
}

/** The one mapping of an HTTP failure to its kind, for models, apps, Home Assistant and speech services. */
export function httpFailure(status: number, body: string, headers: IncomingHttpHeaders, isApp?: boolean): TargetError {
  const parsed = tryParseExactJson(body);
  const outer = Array.isArray(parsed) ? parsed[0] : parsed;
  return describe(objectOf(outer).error ?? outer ?? body, { status, headers, words: body, isApp });
}

/** The error inside a body or chunk that came with a success status. */
export function failureIn(body: unknown): TargetError | undefined {
  const outer = objectOf(Array.isArray(body) ? body[0] : body);
  const error = outer.error || (outer.object === 'error' || outer.type === 'error' ? outer : undefined);
  if (error === undefined || (isObject(error) && Object.keys(error).length === 0)) return undefined;
  return describe(error, { headers: {}, words: excerpt(error, 4000) });
}

interface FailureContext {
  status?: number;
  headers: IncomingHttpHeaders;
  words: string;
  isApp?: boolean;
}

function describe(error: unknown, seen: FailureContext): ServerError {
  const fields = objectOf(error);
  const words = seen.words.slice(0, 8000);
  const status = seen.status ?? statusOf(fields, words);
  const said = excerpt(textOf(fields.message) ?? fields.detail ?? error, 400);
  const code = fields.code === 'tool_use_failed' ? ` (${fields.code})` : '';
  const opening = seen.status === undefined ? 'the server reported an error' : `HTTP ${status}`;
  const advice = seen.headers['x-should-retry'];
  return new ServerError(kindOf(status, words, seen.isApp), `${opening}: ${said}${code}`, {
    status,
    retryAfterMs: hintedWait(seen.headers, fields),
    shouldRetry: advice === undefined ? undefined : advice === 'true',
  });
}

function statusOf(error: JsonObject, words: string): number {
  const given = [error.code, error.status, error.status_code]
    .map((code) => (typeof code === 'number' ? code : Number(textOf(code))))
    .find((code) => code >= 400 && code < 600);
  return given ?? STATUS_BY_WORDS.find(([pattern]) => pattern.test(words))?.[1] ?? 500;
}

function kindOf(status: number, words: string, isApp: boolean = false): TargetErrorKind {
  if (status === 402 || OUT_OF_MONEY.test(words)) return 'quota';
  if (status === 429)
    return PER_DAY.test(words) || (PLAN_SPENT.test(words) && !TRANSIENT.test(words)) ? 'quota' : 'rate_limit';
  // Gateways also answer 403 to a single prompt that their moderation flags.
  if (status === 401 || (status === 403 && !/moderation|flagged/i.test(words)) || BAD_KEY.test(words)) return 'auth';
  if (!isApp && (status === 404 || NO_SUCH_MODEL.test(words))) return 'missing_model';
  return status >= 500 || status === 408 || status === 409 ? 'outage' : 'bad_request';
}

function hintedWait(headers: IncomingHttpHeaders, error: JsonObject): number | undefined {
  const after = headers['retry-after'] || undefined;
  const delay = objectsOf(error.details).find((detail) => detail.retryDelay !== undefined)?.retryDelay;
  const wait = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    Number(after) * 1000,
    Date.parse(after ?? '') - Date.now(),
    Number.parseFloat(textOf(delay) ?? '') * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
