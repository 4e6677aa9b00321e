import { isObject, type JsonObject, MASK, type Redact, truncate } from '@rehearse/core';
import { textsBehindMasks } from './masks.js';

const MOST_CHANGES = 5;
const SHOWN = 90;
const LEAD_IN = 30;

/** A mask matches any one word, so that a request also matches on a machine that does not know the secret. */
function isSameText(recorded: string, sent: string, redact: Redact): boolean {
  if (recorded === sent) return true;
  return recorded.includes(MASK) && (recorded === redact(sent) || textsBehindMasks(recorded, sent) !== undefined);
}

function keysOf(left: JsonObject, right: JsonObject): string[] {
  return [...new Set([...Object.keys(left), ...Object.keys(right)])];
}

/** Both values must be plain JSON, apart from undefined keys. */
export function isSame(recorded: unknown, sent: unknown, redact: Redact): boolean {
  if (typeof recorded === 'string' && typeof sent === 'string') return isSameText(recorded, sent, redact);
  if (Array.isArray(recorded) && Array.isArray(sent)) {
    return recorded.length === sent.length && recorded.every((item, index) => isSame(item, sent[index], redact));
  }
  if (!isObject(recorded) || !isObject(sent)) return recorded === sent;
  return keysOf(recorded, sent).every((key) => isSame(recorded[key], sent[key], redact));
}

/** What differs between a recorded request and the one that was sent, in words. */
export function describeChanges(recorded: unknown, sent: unknown, redact: Redact): string {
  const show = (value: unknown): string => truncate(redact(JSON.stringify(value)), SHOWN);

  function* changes(before: unknown, after: unknown, path: string): Iterable<string> {
    if (isSame(before, after, redact)) return;
    if (path === 'tools') yield* toolChanges(byName(before), byName(after));
    else if (before === undefined) yield `${path} is new: ${show(after)}`;
    else if (after === undefined) yield `${path} is gone: it was ${show(before)}`;
    else if (typeof before === 'string' && typeof after === 'string')
      yield `${path} ${textChange(before, redact(after))}`;
    else if (Array.isArray(before) && Array.isArray(after)) {
      for (let index = 0; index < Math.max(before.length, after.length); index++) {
        const role = path === 'messages' ? ` (${(after[index] ?? before[index]).role})` : '';
        yield* changes(before[index], after[index], `${path}[${index}]${role}`);
      }
    } else if (isObject(before) && isObject(after)) {
      for (const key of keysOf(before, after)) {
        yield* changes(before[key], after[key], path === '' ? key : `${path}${/[)"]$/.test(path) ? ' ' : '.'}${key}`);
      }
    } else yield `${path} was ${show(before)} and is now ${show(after)}`;
  }

  function* toolChanges(before: JsonObject, after: JsonObject): Iterable<string> {
    const found = keysOf(before, after).flatMap((name) => [
      ...changes(before[name], after[name], `the tool "${name}"`),
    ]);
    yield* found.length > 0 ? found : ['the tools are in another order'];
  }

  const all = [...changes(recorded, sent, '')];
  const rest = all.length > MOST_CHANGES ? [`and ${all.length - MOST_CHANGES} more`] : [];
  return [...all.slice(0, MOST_CHANGES), ...rest].join('; ');
}

function byName(tools: unknown): JsonObject {
  const list = Array.isArray(tools) ? tools : [];
  return Object.fromEntries(list.map((tool, index) => [tool?.function?.name ?? index, tool?.function ?? tool]));
}

/** Shows both texts from just before their first difference. */
function textChange(before: string, after: string): string {
  let common = 0;
  while (common < before.length && before[common] === after[common]) common++;
  const start = Math.max(0, common - LEAD_IN);
  const excerpt = (text: string): string =>
    JSON.stringify(`${start > 0 ? '…' : ''}${truncate(text.slice(start), SHOWN)}`);
  const plain = (text: string): string => text.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const hint = plain(before) === plain(after) ? ' (they look alike, but their Unicode characters differ)' : '';
  return `was ${excerpt(before)} and is now ${excerpt(after)}${hint}`;
}
