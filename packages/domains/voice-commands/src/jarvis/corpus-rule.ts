import { isObject, type JsonObject } from '@rehearse/core';
import { formatCall, type Mismatch } from '@rehearse/matchers';
import type { Rule, Turn, TurnBehaviour } from '../spec.js';
import { Float, pythonArguments, pythonFloat, pythonText } from './python.js';

const TESTS: Readonly<Record<string, (actual: unknown, operand: unknown) => boolean>> = {
  equals(actual, operand) {
    const [left, right] = [pythonFloat(actual), pythonFloat(operand)];
    return left === undefined || right === undefined ? pythonText(actual) === pythonText(operand) : left === right;
  },
  contains: (actual, operand) => pythonText(actual).includes(pythonText(operand)),
  in: (actual, operand) => [operand].flat().some((option) => pythonText(actual) === pythonText(option)),
  any_of: (actual, operand) => [operand].flat().some((option) => pythonText(actual).includes(pythonText(option))),
};

/** How Jarvis's behaviour lanes judge: the first call only, by substrings of Python's text, with no schema. */
export function corpusRule(args: JsonObject): Rule {
  return { name: 'Jarvis', lenient: true, check: (behaviour, turn) => check(behaviour, turn, args) };
}

function check({ calls: [call], stopReason }: TurnBehaviour, { calls: [wanted] }: Turn, args: JsonObject): Mismatch[] {
  if (wanted === undefined) {
    if (call === undefined && stopReason !== 'tool_calls') return [];
    return [{ kind: 'extra_call', message: `${call ? formatCall(call) : 'a stop for tool_calls'} was not expected` }];
  }
  if (call === undefined) return [{ kind: 'missing_call', message: `${wanted.tool} was not called` }];
  if (call.name !== wanted.tool)
    return [{ kind: 'wrong_command', message: `called ${formatCall(call)}; expected ${wanted.tool}` }];

  const given = pythonArguments(call);
  for (const [argument, matcher] of Object.entries(args)) {
    const name = `${call.name}.${argument}`;
    if (!Object.hasOwn(given, argument))
      return [{ kind: 'missing_parameters', argument, message: `${name} is missing` }];
    if (passes(given[argument], matcher)) continue;
    const message = `${name} is ${JSON.stringify(given[argument])}; expected ${JSON.stringify(matcher)}`;
    return [{ kind: 'wrong_parameters', argument, message }];
  }
  return [];
}

/**
 * For a bare string, Jarvis only checks that the argument is present. It crashes on a bare number, which is compared
 * here.
 */
function passes(actual: unknown, matcher: unknown): boolean {
  if (typeof matcher === 'string' || Array.isArray(matcher)) return true;
  const rules = isObject(matcher) && !(matcher instanceof Float) ? matcher : { equals: matcher };
  return Object.entries(TESTS).every(([key, test]) => !Object.hasOwn(rules, key) || test(actual, rules[key]));
}
