import { isObject, suggest } from '@rehearse/core';
import { throwOn } from '../values/explain.js';
import { type CallRules, compareCalls } from './match-calls.js';
import type { ExpectedCall, Mismatch } from './mismatch.js';
import { readReply } from './read-reply.js';
import { validateCall } from './validate-call.js';

/** Every way in which a reply's calls differ from the expected ones. Throws if either side is invalid. */
export function matchCalls(reply: unknown, expected: readonly ExpectedCall[], rules: CallRules = {}): Mismatch[] {
  assertValid(expected, rules);
  return compareCalls(readReply(reply).tool_calls, expected, rules).mismatches;
}

export function assertValid(expected: readonly ExpectedCall[], rules: CallRules): void {
  if (!Array.isArray(expected)) throw new TypeError('the expected calls must be a list of { tool, args }');
  assertKeys(rules, ['ordered', 'allow', 'never', 'tools'], 'the options');
  for (const key of ['allow', 'never', 'tools'] as const) {
    if (!Array.isArray(rules[key] ?? [])) throw new TypeError(`"${key}" must be a list`);
  }
  const named = [...(rules.never ?? []), ...(rules.allow ?? [])];
  for (const call of [...expected, ...named.map((entry) => (typeof entry === 'string' ? { tool: entry } : entry))]) {
    assertKeys(call, ['tool', 'args', 'interchangeable', 'repeatable'], 'an expected call');
    throwOn(validateCall(call, rules.tools));
  }
}

function assertKeys(value: unknown, valid: readonly string[], name: string): void {
  if (!isObject(value)) throw new TypeError(`${name} must be an object with the keys ${valid.join(', ')}`);
  const unknown = Object.keys(value).find((key) => !valid.includes(key));
  if (unknown !== undefined) throw new TypeError(`unknown key "${unknown}" in ${name}; ${suggest(unknown, valid)}`);
}
