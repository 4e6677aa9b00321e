import { isObject, type JsonObject } from '@rehearse/core';
import { parsedIfJson } from '@rehearse/corpus/logs';

/** A promptfoo test's assertions, converted to Rehearse's terms. */
export interface Converted {
  /** The arguments that are asked for, by tool. The tool of `output[0]` is `first`. */
  calls: Map<string, JsonObject>;
  first: { tool?: string; args: JsonObject };
  ordered?: boolean;
  /** The assertions allow other calls too. */
  allowsOthers?: boolean;
  anyCall?: boolean;
  never: string[];
  reply: JsonObject[];
  says: string[];
}

const CALL = String.raw`output(?:\.tool_calls)?(?:\??\.?\[0\])?(?:\??\.function)?`;
const NAME_PATH = new RegExp(String.raw`^${CALL}\??\.name$`);
const ARGUMENT_PATH = new RegExp(
  String.raw`^(?:JSON\.parse\(${CALL}\??\.arguments\)|${CALL}\??\.(?:input|args))(?:\??\.(\w+))?$`,
);
const COMPARISON = /^(.+?)\s*===?\s*('[^'\\]*'|"[^"\\]*"|-?\d+(?:\.\d+)?|true|false)$/;
const TEXT_RULES: Readonly<Record<string, (value: unknown) => JsonObject>> = {
  equals: (value) => ({ equals: value }),
  contains: (value) => ({ substring: value }),
  'contains-all': (value) => ({ substring: listOf(value) }),
  'contains-any': (value) => ({ any_of: listOf(value).map((item) => ({ substring: item })) }),
  regex: (value) => ({ regex: value }),
};

export function nothingConverted(): Converted {
  return { calls: new Map(), first: { args: {} }, never: [], reply: [], says: [] };
}

export function isAboutCalls({ type, transform }: JsonObject): boolean {
  return /tool|function|^finish-reason$/.test(String(type)) || /function|\.name|\.input/.test(String(transform));
}

/** Adds an assertion to `converted`. Returns false if Rehearse has no equivalent. */
export function convert(
  { type: given, value, transform }: JsonObject,
  converted: Converted,
  expectsCalls: boolean,
): boolean {
  const isNegated = String(given).startsWith('not-');
  const type = String(given)
    .replace(/^not-/, '')
    .replace(/^icontains/, 'contains');
  const rule = Object.hasOwn(TEXT_RULES, type) && value != null ? TEXT_RULES[type]?.(value) : undefined;
  if (String(value).startsWith('file://')) return false;
  if (transform != null) return rule !== undefined && !isNegated && convertPath(String(transform), rule, converted);
  // When a call is expected, promptfoo searches the call's JSON rather than a reply.
  if (rule) return !expectsCalls && converted.reply.push(isNegated ? { not: rule } : rule) > 0;
  if (type === 'trajectory:tool-used' && isNegated) {
    const names = namesIn(value);
    return names !== undefined && converted.never.push(...names) > 0;
  }
  if (isNegated) return false;
  if (
    /^is-valid-(?:openai-)?(?:tools|function)-call$/.test(type) ||
    (type === 'finish-reason' && value === 'tool_calls')
  ) {
    converted.anyCall = true;
    return true;
  }
  if (type === 'is-json') return expectsCalls && value == null;
  if (type === 'llm-rubric') return typeof value === 'string' && !expectsCalls && converted.says.push(value) > 0;
  if (type === 'javascript') return convertCode(String(value), converted);
  return convertTools(type, value, converted);
}

function convertTools(type: string, value: unknown, converted: Converted): boolean {
  const options = isObject(value) ? value : {};
  if (type === 'trajectory:tool-args-match') {
    const [name, args] = [options.name ?? options.tool, options.args ?? options.arguments];
    if (typeof name !== 'string' || !isObject(args) || options.mode === 'exact' || options.ignore || options.defaults)
      return false;
    converted.calls.set(name, { ...converted.calls.get(name), ...exactly(args) });
    converted.allowsOthers ??= true;
    return true;
  }
  if (!['tool-call-f1', 'trajectory:tool-used', 'trajectory:tool-sequence'].includes(type)) return false;
  const names = namesIn(options.steps ?? value);
  if (names === undefined || new Set(names).size < names.length) return false;
  const isSequence = type === 'trajectory:tool-sequence';
  const entries = names.map((name) => [name, converted.calls.get(name) ?? {}] as const);
  converted.calls = new Map(isSequence ? [...entries, ...converted.calls] : [...converted.calls, ...entries]);
  converted.ordered ||= isSequence;
  converted.allowsOthers = (converted.allowsOthers ?? true) && type !== 'tool-call-f1' && options.mode !== 'exact';
  return true;
}

/** Only plain names: a pattern or a count has no counterpart. */
function namesIn(value: unknown): string[] | undefined {
  const names = listOf(value).map((item) => (isObject(item) && Object.keys(item).join() === 'name' ? item.name : item));
  return names.length > 0 && names.every((name) => typeof name === 'string') ? names : undefined;
}

function listOf(value: unknown): unknown[] {
  return typeof value === 'string' ? value.split(',').map((item) => item.trim()) : [value].flat();
}

function exactly(args: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(args).map(([key, item]) => [key, typeof item === 'object' && item ? { equals: item } : item]),
  );
}

/** The code is never run. Only comparisons of the first call's name or of an argument with a literal are read. */
function convertCode(code: string, converted: Converted): boolean {
  const results = code.split('&&').map((part) => {
    const [, path, literal = ''] = COMPARISON.exec(part.trim().replace(/^return\s+|;$/g, '')) ?? [];
    const value: unknown = /^['"]/.test(literal) ? literal.slice(1, -1) : literal && JSON.parse(literal);
    return { path, value };
  });
  const isReadable = results.every(({ path = '' }) => NAME_PATH.test(path) || ARGUMENT_PATH.test(path));
  return isReadable && results.every(({ path = '', value }) => convertPath(path, { equals: value }, converted));
}

function convertPath(written: string, rule: JsonObject, { first }: Converted): boolean {
  const path = written.trim().replace(/^return\s+|;$/g, '');
  if (NAME_PATH.test(path) && typeof rule.equals === 'string') {
    first.tool = rule.equals;
    return true;
  }
  const [match, key] = ARGUMENT_PATH.exec(path) ?? [];
  const whole = parsedIfJson(rule.equals);
  if (key !== undefined)
    Object.assign(first.args, 'equals' in rule ? exactly({ [key]: rule.equals }) : { [key]: rule });
  else if (match !== undefined && isObject(whole)) Object.assign(first.args, exactly(whole));
  else return false;
  return true;
}
