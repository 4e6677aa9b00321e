import { type Context, createContext, Script } from 'node:vm';
import { truncate } from '@rehearse/core';

const TIME_LIMIT_MS = 500;

const compiled = new Map<string, RegExp>();
let sandbox: { context: Context; script: Script } | undefined;

/** Throws a `SyntaxError` for a broken pattern. Unicode mode is used wherever the pattern allows it. */
export function compilePattern(source: string, flags: string): RegExp {
  const key = `${flags}/${source}`;
  let pattern = compiled.get(key);
  if (pattern === undefined) {
    try {
      pattern = new RegExp(source, `${flags}u`);
    } catch {
      pattern = new RegExp(source, flags);
    }
    compiled.set(key, pattern);
  }
  return pattern;
}

/** Compiles a `regex` operand. String patterns already ignore case, so a leading `(?i)` is dropped. */
export function patternOf(operand: unknown): RegExp {
  if (isRegExp(operand)) return new RegExp(operand.source, operand.flags.replace(/[gy]/g, ''));
  const source = String(operand).replace(/^\(\?i\)/, '');
  const pattern = compilePattern(source, 'i');
  // Outside Unicode mode, \p{L} is plain text and would never match. Recompiling in that mode throws the real error.
  return !pattern.unicode && /\\p\{/i.test(source) ? new RegExp(source, 'iu') : pattern;
}

/** By tag, because jest runs tests in a realm with a `RegExp` of its own. */
export function isRegExp(value: unknown): value is RegExp {
  return Object.prototype.toString.call(value) === '[object RegExp]';
}

/** Throws when the time limit is reached: a pattern that was cut off has neither matched nor failed to. */
export function testInTime(pattern: RegExp, text: string): boolean {
  sandbox ??= { context: createContext({}), script: new Script('pattern.test(text)') };
  Object.assign(sandbox.context, { pattern, text });
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: TIME_LIMIT_MS });
  } catch (cause) {
    const message = `the pattern ${truncate(String(pattern), 80)} was cut off after ${TIME_LIMIT_MS} ms`;
    throw new RangeError(`${message}; rewrite it without nested repeats such as (a+)+`, { cause });
  }
}
