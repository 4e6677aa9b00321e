import { hash } from 'node:crypto';

/** Parts this long, such as tools and maps, are shared between cases and worth hashing only once. */
const WORTH_REMEMBERING = 512;
const digests = new WeakMap<object, string>();

function digestOf(data: string | Uint8Array): string {
  return hash('sha1', data).slice(0, 16);
}

/** A short hash of any value that a case may hold, whatever the order of its keys. */
export function fingerprint(value: unknown): string {
  return digestOf(describe(value, []));
}

function describe(value: unknown, parents: object[]): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null || value instanceof RegExp) return String(value);
  const known = digests.get(value);
  if (known !== undefined) return known;
  if (parents.includes(value)) return '(cycle)';

  parents.push(value);
  const text = describeContents(value, parents);
  parents.pop();
  if (text.length < WORTH_REMEMBERING && !ArrayBuffer.isView(value)) return text;
  const digest = digestOf(text);
  digests.set(value, digest);
  return digest;
}

function describeContents(value: object, parents: object[]): string {
  if (ArrayBuffer.isView(value)) return digestOf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  if (value instanceof Date) return String(value.getTime());
  const parts: string[] = [];
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) {
    for (const item of value) parts.push(describe(item, parents));
    return `[${parts.join()}]`;
  }
  const entries = value as Record<string, unknown>;
  const keys = Object.keys(entries).filter((key) => entries[key] !== undefined);
  for (const key of keys.sort()) parts.push(`${JSON.stringify(key)}:${describe(entries[key], parents)}`);
  return `{${parts.join()}}`;
}
