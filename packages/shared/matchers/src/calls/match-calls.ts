import type { Tool, ToolCall } from '@rehearse/core';
import { findMiss } from '../values/match.js';
import { type Fields, own, rulesOf } from '../values/matcher.js';
import { pairUp } from '../values/pairing.js';
import { type ExpectedCall, formatCall, type Mismatch } from './mismatch.js';
import { schemaMismatches } from './tool-schema.js';

export interface CallRules {
  /** The expected calls must come in the order given. */
  ordered?: boolean;
  /** Other tools that may also be called, such as look-ups. */
  allow?: readonly string[];
  /** Calls that must not be made, whatever else is allowed: a tool, or a tool with certain arguments. */
  never?: readonly (string | ExpectedCall)[];
  /** With these, every call must be to one of them and fit its schema. */
  tools?: readonly Tool[];
}

export interface CallMatch {
  /** Empty when the calls are right. */
  mismatches: Mismatch[];
  /** For each expected call, the call that matched it or else came in its place. */
  paired: (ToolCall | undefined)[];
}

/** Compares the calls with the expected ones, which must be valid (see `validateCall`). */
export function compareCalls(
  calls: readonly ToolCall[],
  expected: readonly ExpectedCall[],
  rules: CallRules = {},
): CallMatch {
  const [call] = calls;
  const [wanted] = expected;
  // By far the commonest outcome, and there is nothing to pair.
  if (call && wanted && calls.length === 1 && expected.length === 1 && !rules.never && isMatch(call, wanted))
    return { mismatches: ownMismatches(call, rules.tools), paired: [call] };
  return pairAndCompare(calls, expected, rules);
}

function pairAndCompare(calls: readonly ToolCall[], expected: readonly ExpectedCall[], rules: CallRules): CallMatch {
  const fits = (wanted: ExpectedCall, call: ToolCall): boolean => isMatch(call, wanted);
  const matched = pairUp(expected, calls, fits).map((index) => (index === undefined ? undefined : calls[index]));
  const isRepeat = (call: ToolCall): boolean => expected.some((wanted) => wanted.repeatable && fits(wanted, call));
  const spare = new Set(calls.filter((call) => !matched.includes(call) && !isRepeat(call)));
  const isAllowed = (call: ToolCall): boolean => rules.allow?.includes(call.name) === true;
  const take = (candidates: readonly ToolCall[]): ToolCall | undefined => {
    if (candidates[0] !== undefined) spare.delete(candidates[0]);
    return candidates[0];
  };

  const paired = expected
    .map((wanted, index) => matched[index] ?? take(closestFirst([...spare], wanted)))
    .map((call) => call ?? take([...spare].filter((other) => !isAllowed(other))));
  const forbidden = calls.filter((call) => rules.never?.some((banned) => mayMatch(call, banned)));
  const extra = [...spare].filter((call) => !isAllowed(call) && !forbidden.includes(call));
  const mismatches: Mismatch[] = [
    ...forbidden.map(
      (call): Mismatch => ({ kind: 'forbidden_call', message: `${formatCall(call)} must never be called` }),
    ),
    ...expected.flatMap((wanted, index) => (matched[index] ? [] : pairMismatches(paired[index], wanted, rules.tools))),
    ...extra.map((call): Mismatch => ({ kind: 'extra_call', message: `${formatCall(call)} was not expected` })),
  ];
  for (const call of calls) {
    if (matched.includes(call) || !(paired.includes(call) || extra.includes(call))) {
      mismatches.push(...ownMismatches(call, rules.tools));
    }
  }
  if (rules.ordered && !matched.includes(undefined) && !isInOrder(calls, expected)) {
    const message =
      `the calls came as ${calls.map(formatCall).join(', ')}; ` +
      `expected the order ${expected.map(formatCall).join(', ')}`;
    mismatches.push({ kind: 'wrong_order', message });
  }
  return { mismatches, paired };
}

export function isMatch(call: ToolCall, wanted: ExpectedCall): boolean {
  return call.name === wanted.tool && call.malformed === undefined && argumentMismatches(call, wanted).length === 0;
}

/** Unparsable arguments might be the forbidden ones, so they count as a match. */
export function mayMatch(call: ToolCall, banned: string | ExpectedCall): boolean {
  if (typeof banned === 'string') return call.name === banned;
  return call.name === banned.tool && (call.malformed !== undefined || isMatch(call, banned));
}

/** What is wrong with a call whatever was expected: unreadable arguments, an unknown tool, a breach of its schema. */
export function ownMismatches(call: ToolCall, tools: readonly Tool[] | undefined): Mismatch[] {
  if (call.malformed !== undefined)
    return [{ kind: 'malformed_arguments', message: `${call.name}: ${call.malformed}` }];
  if (tools === undefined) return [];
  const tool = tools.find((candidate) => candidate.function.name === call.name);
  return tool ? schemaMismatches(call, tool) : [{ kind: 'wrong_command', message: `there is no tool "${call.name}"` }];
}

function argumentMismatches(call: ToolCall, { args = {}, interchangeable }: ExpectedCall): Mismatch[] {
  const asListed = fieldMismatches(call, args);
  if (asListed.length === 0 || interchangeable === undefined) return asListed;
  const [left, right] = interchangeable;
  const swapped = fieldMismatches(call, { ...args, [left]: args[right] ?? null, [right]: args[left] ?? null });
  return swapped.length < asListed.length ? swapped : asListed;
}

function fieldMismatches(call: ToolCall, args: Fields): Mismatch[] {
  const mismatches: Mismatch[] = [];
  for (const [argument, matcher] of Object.entries(args)) {
    const miss = findMiss({ value: own(call.arguments, argument), name: `${call.name}.${argument}` }, matcher);
    if (miss === undefined) continue;
    const isUnwanted = rulesOf(matcher).absent === true;
    const kind = miss.missing ? 'missing_parameters' : isUnwanted ? 'invented_parameters' : 'wrong_parameters';
    mismatches.push({ kind, argument, message: miss.message });
  }
  return mismatches;
}

function closestFirst(calls: readonly ToolCall[], wanted: ExpectedCall): ToolCall[] {
  const faults = (call: ToolCall): number => argumentMismatches(call, wanted).length;
  return calls.filter((call) => call.name === wanted.tool).sort((left, right) => faults(left) - faults(right));
}

function pairMismatches(
  call: ToolCall | undefined,
  wanted: ExpectedCall,
  tools: readonly Tool[] | undefined,
): Mismatch[] {
  if (call === undefined)
    return [{ kind: 'missing_call', message: `${wanted.tool} was not called; expected ${formatCall(wanted)}` }];
  if (call.name !== wanted.tool)
    return [{ kind: 'wrong_command', message: `called ${formatCall(call)}; expected ${wanted.tool}` }];
  const ownFaults = ownMismatches(call, tools);
  if (call.malformed !== undefined) return ownFaults;
  const listed = argumentMismatches(call, wanted);
  return [...listed, ...ownFaults.filter((fault) => !listed.some(({ argument }) => argument === fault.argument))];
}

function isInOrder(calls: readonly ToolCall[], expected: readonly ExpectedCall[]): boolean {
  let next = 0;
  for (const call of calls) {
    const wanted = expected[next];
    if (wanted !== undefined && isMatch(call, wanted)) next++;
    // A call made too early is out of order, even if it is repeated at the right position.
    else if (
      expected.slice(next).some((later) => isMatch(call, later)) &&
      !expected.slice(0, next).some((done) => isMatch(call, done))
    )
      return false;
  }
  return next === expected.length;
}
