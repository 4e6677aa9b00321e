import { isObject, type JsonObject, type ToolCall } from '@rehearse/core';

/** A number that was spelt with a point or an exponent, which Python keeps apart from a whole number. */
export class Float {
  constructor(readonly value: number) {}

  toJSON(): number {
    return this.value;
  }
}

const FLOAT_MARK = '$python.float';
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;
const DIGITS = String.raw`\d(?:_?\d)*`;
const FLOAT_TEXT = new RegExp(`^[+-]?(?:${DIGITS}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:e[+-]?${DIGITS})?$`, 'i');

/** A call's arguments as Python would parse them. Unparsable arguments are empty. */
export function pythonArguments({ arguments: parsed, raw_arguments: raw, malformed }: ToolCall): JsonObject {
  if (malformed !== undefined || !raw?.trim()) return parsed;
  const marked = raw.replace(JSON_TOKEN, (token) =>
    /^-?\d+[.e]/i.test(token) ? `{${JSON.stringify(FLOAT_MARK)}:${token}}` : token,
  );
  try {
    return JSON.parse(marked, (_key, value: unknown) =>
      isObject(value) && FLOAT_MARK in value ? new Float(Number(value[FLOAT_MARK])) : value,
    );
  } catch {
    // The target repaired the text into these arguments.
    return parsed;
  }
}

/** Python's `float(value)`, or `undefined` where that raises. */
export function pythonFloat(value: unknown): number | undefined {
  if (value instanceof Float) return value.value;
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string') return undefined;
  const text = value.trim();
  if (/^[+-]?nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return FLOAT_TEXT.test(text) ? Number(text.replaceAll('_', '')) : undefined;
}

/** Python's `str(value)`, trimmed and in lower case. */
export function pythonText(value: unknown): string {
  return (typeof value === 'string' ? value : repr(value)).trim().toLowerCase();
}

function repr(value: unknown): string {
  if (value === null || value === undefined) return 'None';
  if (value instanceof Float) return Number.isInteger(value.value) ? `${value.value}.0` : String(value.value);
  if (Array.isArray(value)) return `[${value.map(repr).join(', ')}]`;
  if (isObject(value))
    return `{${Object.entries(value)
      .map(([key, item]) => `${repr(key)}: ${repr(item)}`)
      .join(', ')}}`;
  if (typeof value !== 'string') return String(value);
  const escaped = value.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return value.includes("'") && !value.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
}

/** Python's `==` on values from JSON, where `True == 1`. */
export function pythonEquals(left: unknown, right: unknown): boolean {
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) &&
      left.length === right.length &&
      left.every((item, index) => pythonEquals(item, right[index]))
    );
  }
  if (isObject(left)) {
    const keys = Object.keys(left);
    return (
      isObject(right) &&
      keys.length === Object.keys(right).length &&
      keys.every((key) => pythonEquals(left[key], right[key]))
    );
  }
  return typeof left === 'boolean' || typeof right === 'boolean' ? asNumber(left) === asNumber(right) : left === right;
}

function asNumber(value: unknown): unknown {
  return typeof value === 'boolean' ? Number(value) : value;
}
