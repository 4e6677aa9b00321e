import { isObject, type JsonObject, truncate, type Usage } from '@rehearse/core';

// Helpers for reading a server's response, which may have any shape.

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The value, if it is text and not empty. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function usageOf(input: unknown, output: unknown): Usage | undefined {
  if (!isCount(input) && !isCount(output)) return undefined;
  return { input_tokens: isCount(input) ? input : 0, output_tokens: isCount(output) ? output : 0 };
}

export function sumOf(...counts: unknown[]): number | undefined {
  const known = counts.filter(isCount);
  return known.length === 0 ? undefined : known.reduce((sum, count) => sum + count);
}

function isCount(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && Number.isFinite(value);
}

/** A short, one-line view of anything, for an error message. */
export function excerpt(value: unknown, length: number = 200): string {
  const text = typeof value === 'string' ? value : jsonOrType(value);
  return (
    truncate(
      text
        .slice(0, length * 20)
        .replace(/\s+/g, ' ')
        .trim(),
      length,
    ) || 'nothing'
  );
}

function jsonOrType(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'nothing';
  } catch {
    return 'a value that is nested too deeply';
  }
}
