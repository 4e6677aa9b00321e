import { isObject, type JsonObject, tryParseExactJson } from '@rehearse/core';
import { textOf } from '../values.js';
import type { RawCall } from './provider.js';

interface Fragment {
  id: string | undefined;
  name: string | undefined;
  piece: unknown;
}

/** Puts calls together from fragments, however irregularly a server numbers, names and repeats them. */
export class CallAssembler {
  private readonly byIndex = new Map<unknown, RawCall>();
  /** Each call's fragments concatenated. This is used whenever it forms a complete object. */
  private readonly joined = new Map<RawCall, string>();

  constructor(private readonly calls: RawCall[]) {}

  addWhole(given: JsonObject): RawCall {
    return this.extend(this.open(), fragmentOf(given));
  }

  addFragment(given: JsonObject): RawCall {
    const fragment = fragmentOf(given);
    const index = given.index ?? undefined;
    const candidate = this.candidateFor(fragment, index);
    const call = candidate === undefined || startsAnother(candidate, fragment) ? this.open() : candidate;
    if (index !== undefined) this.byIndex.set(index, call);
    return this.extend(call, fragment);
  }

  private candidateFor({ id, name }: Fragment, index: unknown): RawCall | undefined {
    const latest = this.calls.at(-1);
    if (index === undefined) return (id && this.calls.findLast((call) => call.id === id)) || latest;
    // Some servers number fragments, not calls, so a new index with no name or id continues an unfinished call.
    const goesOn = name === undefined && id === undefined && !isWhole(latest?.arguments);
    return this.byIndex.get(index) ?? (goesOn ? latest : undefined);
  }

  private open(): RawCall {
    const call: RawCall = { name: '', arguments: undefined };
    this.calls.push(call);
    return call;
  }

  private extend(call: RawCall, { id, name, piece }: Fragment): RawCall {
    call.id ??= id;
    if (name !== undefined) call.name = name.startsWith(call.name) ? name : call.name + name;
    if (typeof piece !== 'string') call.arguments = piece ?? call.arguments;
    else if (typeof call.arguments !== 'string' && piece !== '') call.arguments = this.join(call, piece);
    else if (typeof call.arguments === 'string') {
      const joined = this.join(call, piece);
      call.arguments = isWhole(joined) ? joined : merge(call.arguments, piece);
    }
    return call;
  }

  private join(call: RawCall, piece: string): string {
    const joined = (this.joined.get(call) ?? '') + piece;
    this.joined.set(call, joined);
    return joined;
  }
}

function fragmentOf(given: JsonObject): Fragment {
  const inner = isObject(given.function) ? given.function : given;
  return { id: textOf(given.id), name: textOf(inner.name), piece: inner.arguments ?? inner.parameters ?? undefined };
}

function isWhole(value: unknown): boolean {
  return (
    isObject(value) ||
    (typeof value === 'string' && value.trimEnd().endsWith('}') && isObject(tryParseExactJson(value)))
  );
}

function startsAnother(call: RawCall, { id, name, piece }: Fragment): boolean {
  if (name === undefined || call.name === '') return false;
  const isFinished = isWhole(call.arguments);
  if (id !== undefined && call.id !== undefined && id !== call.id)
    return name !== call.name || isFinished || !call.arguments;
  if (name !== call.name) return isFinished;
  const isEcho = id !== undefined && (piece === call.arguments || call.arguments === '{}');
  return isFinished && !isEcho && (isObject(piece) || /^\s*\{/.test(textOf(piece) ?? ''));
}

/** Some servers open or close with "{}", or send all the arguments so far in every piece. */
function merge(before: string, piece: string): string {
  if (piece === '' || (piece === '{}' && isWhole(before))) return before;
  return before === '{}' || piece.startsWith(before) ? piece : before + piece;
}
