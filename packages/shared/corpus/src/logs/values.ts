// Reading the small values that every format spells in its own way.
import { isObject, type JsonObject, parseExactJson, type Tool } from '@rehearse/core';

const NOTE_KEYS = ['knowledge', 'secrets', 'canary', 'language', 'tags', 'speaker'];
const TIME_KEYS = ['timestamp', 'created_at', 'createdAt', 'create_time', 'created', 'started_at', 'time'];
const SESSION_KEYS = ['conversation_id', 'conversationId', 'session_id', 'sessionId', 'thread_id'];
const SCHEMA_KEYS = ['parameters', 'input_schema', 'inputSchema', 'parametersJsonSchema'];
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/;
/** 1973 in milliseconds, and past the year 5000 in seconds. */
const LEAST_MILLISECONDS = 1e11;
const YEAR_2001_MS = 1e12;

/** The value of the first of these keys that has one. */
export function firstOf(record: JsonObject, keys: readonly string[]): unknown {
  return keys.map((key) => record[key]).find((value) => value != null);
}

export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Traces hold lists and objects as JSON text. Any other text stays as it is. */
export function parsedIfJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return parseExactJson(value);
  } catch {
    return value;
  }
}

export function idOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim() !== '') || typeof value === 'number' ? String(value) : undefined;
}

export function sessionOf(record: JsonObject): string | undefined {
  return idOf(firstOf(record, SESSION_KEYS));
}

export function notesOf(record: JsonObject): JsonObject {
  return Object.fromEntries(NOTE_KEYS.flatMap((key) => (record[key] == null ? [] : [[key, record[key]]])));
}

/** From seconds or milliseconds since 1970, or a date and time. With no offset, that is in UTC. */
function isoTime(given: unknown): string | undefined {
  // Databases export long numbers as text.
  const value = typeof given === 'string' && /^\d{10}(?:\d{3})?(?:\.\d+)?$/.test(given) ? Number(given) : given;
  if (typeof value === 'number') {
    const date = new Date(value < LEAST_MILLISECONDS ? value * 1000 : value);
    // A small number counts from the start of the call.
    return date.getTime() >= YEAR_2001_MS ? date.toISOString() : undefined;
  }
  const [, date, clock, hours, minutes = '00'] = (typeof value === 'string' && DATE_AND_TIME.exec(value)) || [];
  const iso = `${date}T${clock}${hours === undefined ? 'Z' : `${hours}:${minutes}`}`;
  return Number.isNaN(Date.parse(iso)) ? undefined : iso;
}

export function timeOf(record: JsonObject): string | undefined {
  return isoTime(firstOf(record, TIME_KEYS));
}

export function millisecondsOf(value: unknown): number | undefined {
  const iso = isoTime(value);
  return iso === undefined ? undefined : Date.parse(iso);
}

/** The tools that a request offered. Those that a provider runs itself, such as a web search, go by their type. */
export function toolsOf(value: unknown): Tool[] | undefined {
  const list = parsedIfJson(value);
  const entries = objectsIn(Array.isArray(list) ? list.map(parsedIfJson) : []).flatMap((entry): JsonObject[] =>
    Array.isArray(entry.functionDeclarations) ? objectsIn(entry.functionDeclarations) : [entry],
  );
  const tools = entries.flatMap((entry): Tool[] => {
    const own = isObject(entry.function) ? entry.function : entry;
    const name = idOf(own.name ?? own.type);
    const schema = parsedIfJson(firstOf(own, SCHEMA_KEYS));
    const description = typeof own.description === 'string' && own.description !== '' ? own.description : undefined;
    // A log may leave a schema out, which does not say that the tool takes no arguments.
    const parameters = isObject(schema) ? schema : { type: 'object', additionalProperties: true };
    return name ? [{ type: 'function', function: { name, ...(description && { description }), parameters } }] : [];
  });
  return tools.length > 0 ? tools : undefined;
}
