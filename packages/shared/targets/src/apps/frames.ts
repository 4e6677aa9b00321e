import { isObject, tryParseExactJson } from '@rehearse/core';
import type { Settings } from '../settings.js';
import { objectOf, textOf } from '../values.js';
import { valuesAt } from './path.js';

/** One piece of an app's reply: the whole body, an event of a stream, a line, or a message on a WebSocket. */
export interface Frame {
  /** The parsed JSON, or else the raw text. */
  value: unknown;
  /** The name of a server-sent event. */
  event?: string;
  /** Since the request was sent. */
  ms: number;
}

const DONE = /^\[(DONE|END)\]$/i;
const LAST_KIND =
  /^(done|end|finish(ed)?|completed?|(message|stream|turn|run)[._-](end|stop|done|finished|completed?))$/i;
const ERROR_KIND = /^(run[._-])?error$/i;

/** A token such as `42` or `true` is text, and not JSON. */
export function frameOf(data: string, ms: number, event?: string): Frame {
  const parsed = /^\s*["{[]/.test(data) ? tryParseExactJson(data) : undefined;
  return { value: parsed ?? data, event, ms };
}

/** The frame's event name and type fields. */
export function kindsOf({ value, event }: Frame): string[] {
  const fields = objectOf(value);
  return [event, fields.type, fields.event].flatMap((kind) => textOf(kind) ?? []);
}

export function isFailure(frame: Frame): boolean {
  return Boolean(objectOf(frame.value).error) || kindsOf(frame).some((kind) => ERROR_KIND.test(kind));
}

/** Whether the frame is only an end marker or a keep-alive. */
export function isSignal(frame: Frame, until: Settings['until']): boolean {
  if (typeof frame.value !== 'string') return false;
  const text = frame.value.trim();
  return (
    DONE.test(text) ||
    text === until ||
    kindsOf(frame).some((kind) => LAST_KIND.test(kind) || /^(ping|heartbeat|keep.?alive)$/.test(kind))
  );
}

/** Whether the frame ends the reply: it matches `until` if that is set, or else a common end marker. */
export function isLast(frame: Frame, until: Settings['until']): boolean {
  const { value, event } = frame;
  if (isFailure(frame)) return true;
  if (typeof until === 'string')
    return kindsOf(frame).includes(until) || (typeof value === 'string' && value.trim() === until);
  if (until !== undefined) {
    const fields = { event, ...objectOf(value) };
    return Object.entries(until).every(([path, wanted]) => valuesAt(fields, path).includes(wanted));
  }
  if (typeof value === 'string' && DONE.test(value.trim())) return true;
  return (isObject(value) && value.done === true) || kindsOf(frame).some((kind) => LAST_KIND.test(kind));
}
