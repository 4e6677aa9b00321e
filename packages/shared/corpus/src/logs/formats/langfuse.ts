import { isObject, type JsonObject, type Source } from '@rehearse/core';
import type { Fragment, ModelCall } from '../conversation.js';
import { resultOf } from '../parts.js';
import { firstOf, idOf, millisecondsOf, notesOf, objectsIn, parsedIfJson, sessionOf } from '../values.js';
import { readRequest, readResponse } from './chat.js';

// The API spells keys in camel case, and the export to blob storage in snake case.
const TRACE_ID = ['traceId', 'trace_id'];
const START = ['startTime', 'start_time'];

function isObservation(record: JsonObject): boolean {
  return typeof record.type === 'string' && [TRACE_ID, START].every((keys) => firstOf(record, keys) !== undefined);
}

export function isLangfuse(record: JsonObject): boolean {
  const isTrace =
    'timestamp' in record && ['htmlPath', 'projectId', 'project_id', 'bookmarked'].some((key) => key in record);
  return isTrace || Array.isArray(record.observations) || isObject(record.trace) || isObservation(record);
}

/** An observation, or a trace with or without its observations. */
export function readLangfuse(record: JsonObject, source: Source): Fragment[] {
  if (isObservation(record)) return [readObservation(record, source)];
  const own = isObject(record.trace) ? record.trace : record;
  const trace = idOf(own.id);
  const summary: Fragment = {
    source,
    trace,
    session: sessionOf(own),
    start: millisecondsOf(own.timestamp),
    notes: notesOf(own),
    call: callOf(own),
    isSummary: true,
  };
  const observations = objectsIn(record.observations ?? own.observations);
  return [summary, ...observations.map((item) => readObservation({ traceId: trace, ...item }, source))];
}

function readObservation(record: JsonObject, source: Source): Fragment {
  const type = String(record.type).toUpperCase();
  const error =
    record.level === 'ERROR' ? String(firstOf(record, ['statusMessage', 'status_message']) ?? 'error') : undefined;
  const fragment: Fragment = {
    source,
    trace: idOf(firstOf(record, TRACE_ID)),
    span: idOf(record.id),
    session: sessionOf(record),
    start: millisecondsOf(firstOf(record, START)),
    end: millisecondsOf(firstOf(record, ['endTime', 'end_time'])),
  };
  if (type === 'GENERATION') return { ...fragment, call: callOf(record, error) };
  if (type === 'TOOL') {
    const hasResult = record.output != null || error !== undefined;
    return hasResult
      ? { ...fragment, result: resultOf({ name: record.name, output: record.output, error }) }
      : fragment;
  }
  const isRoot = !firstOf(record, ['parentObservationId', 'parent_observation_id']);
  return isRoot && record.input != null ? { ...fragment, call: callOf(record), isSummary: true } : fragment;
}

function callOf({ input, output }: JsonObject, error?: string): ModelCall {
  const request = readRequest(unquoted(input));
  const response = readResponse(unquoted(output));
  if (request !== undefined || response.output.length === 0) return { input: [], ...request, error, ...response };
  return { input: [{ role: 'user', content: '', unread: 'is an input that holds no messages' }], ...response };
}

/** An export may hold a value as JSON text, a plain text included. */
function unquoted(value: unknown): unknown {
  const inList = typeof value === 'string' && value.startsWith('"') ? parsedIfJson(`[${value}]`) : undefined;
  return Array.isArray(inList) && inList.length === 1 ? inList[0] : value;
}
