import type { KeyPath, Located, Source } from '@rehearse/core';
import { spellingIn } from './aliases.js';
import { processWide } from './process-wide.js';

/** The line of each entry of an object or a list. It belongs to the value, so a YAML alias points at its anchor. */
const entryLines = processWide('entryLines', new WeakMap<object, Map<PropertyKey, number> | number[]>());

export function rememberLines(container: object, lines: Map<PropertyKey, number> | number[]): void {
  entryLines.set(container, lines);
}

export function lineOfEntry(container: object, key: PropertyKey): number | undefined {
  const lines = entryLines.get(container);
  return Array.isArray(lines) ? lines[Number(key)] : lines?.get(key);
}

/** How a number or a null was written, where its value does not show it: `007`, `1.10`, or nothing at all. */
const entrySpellings = processWide('entrySpellings', new WeakMap<object, Map<string, string>>());

export function rememberSpelling(container: object, key: PropertyKey, value: unknown, written?: string): void {
  const isLost = typeof value === 'number' ? written !== String(value) : value === null && written === '';
  if (written === undefined || !isLost) return;
  entrySpellings.set(container, (entrySpellings.get(container) ?? new Map()).set(String(key), written));
}

export function spellingOfEntry(container: unknown, key: PropertyKey): string | undefined {
  if (typeof container !== 'object' || container === null) return undefined;
  return entrySpellings.get(container)?.get(String(spellingIn(container, key)));
}

/** How the value at `path` was written, if it is a number such as `007` or `1.10`; `''` for a key left unfilled. */
export function writtenAt(located: Located, ...path: PropertyKey[]): string | undefined {
  return spellingOfEntry(follow(located.value, path.slice(0, -1), undefined).value, path.at(-1) ?? '');
}

/** For a value whose lines do not count from the start of its file. */
export function forgetLines(value: unknown): void {
  if (typeof value === 'object' && value !== null && entryLines.delete(value))
    Object.values(value).forEach(forgetLines);
}

class LocatedValue<Value> implements Located<Value> {
  constructor(
    readonly value: Value,
    readonly file: string,
    private readonly line: number | undefined,
    readonly tabular: boolean,
  ) {}

  lineOf(path: KeyPath = []): number | undefined {
    return follow(this.value, path, this.line).line;
  }
}

function follow(root: unknown, path: KeyPath, rootLine: number | undefined): { value: unknown; line?: number } {
  let value = root;
  let line = rootLine;
  for (const step of path) {
    if (typeof value !== 'object' || value === null) return { value: undefined, line };
    const key = spellingIn(value, step);
    line = lineOfEntry(value, key) ?? line;
    value = Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  }
  return { value, line };
}

/** Attaches a source location to a value. */
export function locate<Value>(value: Value, source: Source, tabular: boolean = false): Located<Value> {
  return new LocatedValue(value, source.file, source.line, tabular);
}

/** The part of a located value at `path`. */
export function child(parent: Located, ...path: PropertyKey[]): Located {
  return locate(follow(parent.value, path, undefined).value, sourceOf(parent, ...path), parent.tabular);
}

export function sourceOf(located: Located, ...path: PropertyKey[]): Source {
  return { file: located.file, line: located.lineOf(path) };
}

/** The object without some keys, keeping its line numbers. */
export function omit(object: object, drop: (key: string) => boolean): Record<string, unknown> {
  const rest = Object.fromEntries(Object.entries(object).filter(([key]) => !drop(key)));
  const lines = entryLines.get(object);
  if (lines !== undefined) entryLines.set(rest, lines);
  const spellings = entrySpellings.get(object);
  if (spellings !== undefined) entrySpellings.set(rest, spellings);
  return rest;
}

/** Sets a key from a file safely, even if it is `__proto__`. */
export function setEntry(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
