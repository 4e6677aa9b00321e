import type { JsonObject } from '@rehearse/core';
import { excerpt, objectOf, textOf } from './values.js';

const FAILURE_FLAGS = ['isError', 'is_error', 'failed'];
const SUCCESS_FLAGS = ['success', 'ok'];
/** Statuses of a call that did not succeed, including denied and still pending. */
const NOT_DONE = /error|fail|denied|reject|cancel|abort|timed?.?out|pending|incomplete|approval.request/i;

/** The error of a call that an app reports as run, in any of the formats that apps use. */
export function errorOfCall(call: JsonObject): string | undefined {
  const error = call.error || call.errorText;
  if (error) return excerpt(textOf(objectOf(error).message) ?? error, 1000);
  const mark =
    FAILURE_FLAGS.find((key) => call[key] === true) ??
    SUCCESS_FLAGS.find((key) => call[key] === false) ??
    ['status', 'state', 'type'].find((key) => NOT_DONE.test(textOf(call[key]) ?? ''));
  return mark && `it is listed with ${mark}: ${excerpt(String(call[mark]))}`;
}
