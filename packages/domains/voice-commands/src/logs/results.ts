import { parsedIfJson } from '@rehearse/corpus/logs';
import { isErrorResult } from '@rehearse/reading';

/** A log holds each result as text. */
export function reportsError(result: unknown): boolean {
  return isErrorResult(parsedIfJson(result));
}
