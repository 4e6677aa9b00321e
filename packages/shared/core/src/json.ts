/** An object as it is stored or sent. Stored and sent data uses snake_case keys; options in code use camelCase. */
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON with object keys in order, so that equal values give equal text. */
export function stableStringify(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) => (isObject(item) ? sortKeys(item) : item)) ?? 'undefined';
}

function sortKeys(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).sort(([left], [right]) => (left < right ? -1 : 1)));
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Parses a number. An integer beyond 2^53 is returned as a string of digits, to avoid rounding. */
export function exactNumber(written: string): number | string {
  const digits = /^(-?\d{16,})(?:\.0+)?$/.exec(written)?.[1];
  return digits === undefined || Number.isSafeInteger(Number(digits)) ? Number(written) : digits;
}

/** `JSON.parse`, but a whole number past 2^53 keeps its digits, as text. */
export function parseExactJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!/\d{16}/.test(text) || !/(?:^|[:,[])\s*-?\d{16}/.test(text)) return value;
  const quoted = (token: string): string => {
    const exact = token.startsWith('"') ? undefined : exactNumber(token);
    return typeof exact === 'string' ? `"${exact}"` : token;
  };
  return JSON.parse(text.replace(STRING_OR_NUMBER, quoted));
}

/** Undefined when the text is not JSON. */
export function tryParseJson(text: string): unknown {
  return unlessInvalid(JSON.parse, text);
}

/** `parseExactJson`, but undefined when the text is not JSON. */
export function tryParseExactJson(text: string): unknown {
  return unlessInvalid(parseExactJson, text);
}

/** Undefined when the text is not a JSON object. */
export function tryParseObject(text: string): JsonObject | undefined {
  const value = tryParseJson(text);
  return isObject(value) ? value : undefined;
}

function unlessInvalid(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}
