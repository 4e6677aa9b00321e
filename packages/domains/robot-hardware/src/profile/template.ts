import { isObject, type JsonObject, tryParseObject } from '@rehearse/core';

/** A line of text, or a JSON object, in which `{name}` is a placeholder. `{_}` matches a value that is ignored. */
export type Template = string | JsonObject;

const PLACEHOLDER = /\{(\w+)\}/g;
const WHOLE_PLACEHOLDER = /^\{(\w+)\}$/;
const NUMBER = /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i;

export function namesIn(template: Template): string[] {
  const text = typeof template === 'string' ? template : JSON.stringify(template);
  return [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name).filter((name) => name !== '_');
}

/** The message, without a line end. In text, true and false are 1 and 0. */
export function fill(template: Template, values: JsonObject): string {
  const inText = (text: string): string =>
    text.replace(PLACEHOLDER, (_, name: string) =>
      String(typeof values[name] === 'boolean' ? +values[name] : (values[name] ?? 0)),
    );
  if (typeof template === 'string') return inText(template);
  return JSON.stringify(template, (_key, part: unknown) => {
    if (typeof part !== 'string') return part;
    const name = WHOLE_PLACEHOLDER.exec(part)?.[1];
    return name === undefined ? inText(part) : (values[name] ?? 0);
  });
}

/** The values in a message, or undefined if it is not of this form. A JSON message may have further keys. */
export function match(template: Template, message: string): JsonObject | undefined {
  const values: JsonObject = {};
  const fits = (part: unknown, actual: unknown): boolean => {
    if (typeof part === 'object' && part !== null) {
      const holder = isObject(actual) || Array.isArray(actual) ? (actual as JsonObject) : undefined;
      return holder !== undefined && Object.entries(part).every(([key, inner]) => fits(inner, holder[key]));
    }
    if (typeof part !== 'string') return part === actual;
    const name = WHOLE_PLACEHOLDER.exec(part)?.[1];
    if (name === undefined || typeof actual === 'string')
      return typeof actual === 'string' && fitsText(part, actual, values);
    values[name] = actual;
    return actual !== undefined;
  };
  if (!fits(template, typeof template === 'string' ? message : tryParseObject(message))) return undefined;
  const { _: _passedOver, ...named } = values;
  return named;
}

function fitsText(template: string, text: string, values: JsonObject): boolean {
  const pieces = template.trim().split(PLACEHOLDER);
  const source = pieces.map((piece, at) => {
    if (at % 2 === 0) return piece.replace(/[^\w\s]/g, '\\$&').replace(/\s+/g, '\\s+');
    // Only an error message may contain spaces, so that a line with an extra value does not match.
    return piece === 'error' ? '(.*)' : '([\\w.+-]{1,40})';
  });
  const found = new RegExp(`^${source.join('')}$`).exec(text.trim());
  for (const [at, word] of found?.slice(1).entries() ?? [])
    values[pieces[2 * at + 1] ?? ''] = NUMBER.test(word) ? Number(word) : word;
  return found !== null;
}
