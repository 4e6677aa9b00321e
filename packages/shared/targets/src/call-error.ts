import type { JsonObject } from '@rehearse/core';
import { excerpt, objectOf, textOf } from './values.js';

const FAILURE_FLAGS = ['isError', 'is_error', 'failed'];
const SUCCESS_FLAGS = ['success', 'ok'];
/** A call that was denied, or that still waits to be run, did not work either. */
const NOT_DONE = /error|fail|denied|reject|cancel|abort|timed?.?out|pending|incomplete|approval.request/i;

/** Why a call that an app lists as run did not work, in any of the ways in which apps mark that. */
export function errorOfCall(call: JsonObject): string | undefined {
  const error = call.error || call.errorText;
  if (error) return excerpt(textOf(objectOf(error).message) ?? error, 1000);
  const mark =
    FAILURE_FLAGS.find((key) => call[key] === true) ??
    SUCCESS_FLAGS.find((key) => call[key] === false) ??
    ['status', 'state', 'type'].find((key) => NOT_DONE.test(textOf(call[key]) ?? ''));
  return mark && `it is listed with ${mark}: ${excerpt(String(call[mark]))}`;
}
