import { isObject } from '@rehearse/core';
import { plainText } from '../text/plain-text.js';
import { findMiss } from './match.js';
import { isScalar, listOf, type Matcher } from './matcher.js';
import { type MatcherProblem, validateMatcher } from './validate.js';

const REPLY_SCHEMA = { type: 'string' };
const alreadyValid = new WeakSet<object>();

/** Why the value does not match, or `undefined` when it does. It throws on a matcher that is not valid. */
export function explainMismatch(value: unknown, matcher: Matcher, name: string = 'the value'): string | undefined {
  if (!isObject(matcher) || !alreadyValid.has(matcher)) {
    // Use the value's own keys in place of a schema, so that `{ min: 1, unit: "kg" }` can name fields.
    const keys = listOf(value).filter(isObject).flatMap(Object.keys);
    const properties = Object.fromEntries(keys.map((key) => [key, {}]));
    throwOn(validateMatcher(matcher, { properties, additionalProperties: true }));
    if (isObject(matcher) && keys.length === 0) alreadyValid.add(matcher);
  }
  return findMiss({ value, name }, matcher)?.message;
}

/**
 * Like `explainMismatch`, for what an assistant said: numbers may be words, bare text means `contains`, and an empty
 * reply matches nothing, not even `not`.
 */
export function explainReplyMismatch(text: string, matcher: Matcher): string | undefined {
  throwOn(validateReplyMatcher(matcher));
  const rules = asReplyRules(matcher);
  const isEmpty = plainText(text).trim() === '';
  if (isEmpty && !(isObject(rules) && rules.absent === true)) return 'the reply is empty';
  return findMiss({ value: isEmpty ? undefined : text, name: 'the reply', spoken: true }, rules)?.message;
}

export function validateReplyMatcher(matcher: unknown): MatcherProblem[] {
  if (matcher === null) return [{ path: [], message: 'the check of the reply is empty', remedy: 'fill it in' }];
  return validateMatcher(asReplyRules(matcher), REPLY_SCHEMA);
}

function asReplyRules(matcher: unknown): unknown {
  return isScalar(matcher) || Array.isArray(matcher) ? { contains: matcher } : matcher;
}

export function throwOn(problems: readonly MatcherProblem[]): void {
  if (problems.length === 0) return;
  const lines = problems.map(({ path, message, remedy }) =>
    [path.length > 0 ? `${path.join('.')}: ` : '', message, remedy ? `; ${remedy}` : ''].join(''),
  );
  throw new TypeError(`invalid matcher: ${lines.join('\n')}`);
}
