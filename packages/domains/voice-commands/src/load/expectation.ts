import { isObject, type Tool } from '@rehearse/core';
import { type CaseSite, pathFrom, sourceOf } from '@rehearse/corpus';
import {
  type ExpectedCall,
  type Fields,
  type Matcher,
  type MatcherProblem,
  parametersOf,
  validateCall,
  validateReplyMatcher,
} from '@rehearse/matchers';
import type { Script, ScriptedCall, Turn } from '../spec.js';
import { asWritten, warnIfUnfilled } from './as-written.js';
import type { WrittenCall, WrittenTurn } from './schema.js';

type Path = readonly PropertyKey[];
export type Limits = Pick<Turn, 'allow' | 'never'>;

export interface Scope {
  site: Pick<CaseSite, 'located' | 'error' | 'warn'>;
  tools?: readonly Tool[];
  /** From the suite and the case. */
  limits: Limits;
}

const MOST_CHOICES = 256;
const NO_CALLS: readonly ScriptedCall[] = [];
const UNKNOWN_TOOL: Tool = { type: 'function', function: { name: '', parameters: {} } };
const CALL_KEYS = ['args', 'interchangeable', 'repeatable', 'result', 'error'] as const;

export function expectsSomething(written: WrittenTurn): boolean {
  const { tool, calls, any_of, stop_reason, reply, question, says, silent, never } = written;
  const isStated = [tool, calls, any_of, reply, question, says].some((value) => value !== undefined);
  return isStated || Boolean(stop_reason || silent || never?.length);
}

/** What a written turn expects, with every problem reported. */
export function readTurn(written: WrittenTurn, utterance: string, path: Path, scope: Scope): Turn {
  const choices = readChoices(written, path, scope);
  const turn: Turn = { utterance, calls: choices[0] ?? NO_CALLS, ...readLimits(written, path, scope) };
  if (choices.length > 1) turn.choices = choices;
  const { stop_reason: stopReason, reply, question } = written;
  if (written.tool === null) warnIfUnfilled([...path, 'tool'], 'expects no call', scope.site);
  if (written.never === null) warnIfUnfilled([...path, 'never'], 'forbids nothing', scope.site);
  if (written.audio) turn.audio = pathFrom(written.audio, sourceOf(scope.site.located));
  if (written.ordered) turn.ordered = true;
  if (stopReason && stopReason !== 'not_for_me') turn.stopReason = stopReason;
  if (written.silent || stopReason === 'not_for_me' || asksForSilence(reply)) turn.silent = true;
  else if (reply !== undefined) turn.reply = [readReplyMatcher(reply, [...path, 'reply'], scope)];
  if (question !== undefined) {
    turn.question = readReplyMatcher(question, [...path, 'question'], scope);
    turn.stopReason ??= 'validation_required';
  }
  if (written.says !== undefined) turn.says = [written.says].flat();
  if (leavesCallsOpen(written)) turn.anyCall = scriptOf(written);
  const clash = clashIn(written, turn);
  if (clash !== undefined) scope.site.error([...path, clash[0]], clash[1], clash[2]);
  return turn;
}

function asksForSilence(reply: unknown): boolean {
  return (
    reply === '' ||
    (isObject(reply) && Object.keys(reply).length === 1 && (reply.absent === true || reply.equals === ''))
  );
}

/** Whether the turn allows any call. `never` on its own forbids only what it names. */
function leavesCallsOpen({ tool, calls, any_of, stop_reason, never, question, silent }: WrittenTurn): boolean {
  if (tool || calls || any_of) return false;
  return (
    stop_reason === 'tool_calls' ||
    (tool === undefined && !stop_reason && !question && !silent && Boolean(never?.length))
  );
}

function clashIn(written: WrittenTurn, turn: Turn): [key: string, message: string, remedy: string] | undefined {
  const isGiven = (key: (typeof CALL_KEYS)[number]): boolean =>
    key === 'args' ? Object.keys(written.args ?? {}).length > 0 : written[key] !== undefined;
  const stray = CALL_KEYS.find(
    (key) => isGiven(key) && !written.tool && !(turn.anyCall && (key === 'result' || key === 'error')),
  );
  const banned = (turn.choices?.flat() ?? turn.calls).find((call) => turn.never?.includes(call.tool));
  if (written.tool !== undefined && written.calls) return ['calls', 'both "tool" and "calls" are given', 'keep one'];
  if (written.any_of && (written.tool !== undefined || written.calls))
    return ['any_of', '"any_of" cannot stand beside "tool" or "calls"', 'make those one of the choices'];
  if (stray)
    return [
      stray,
      `"${stray}" has no tool to belong to`,
      written.calls || written.any_of ? 'move it into one of the calls' : 'name the tool',
    ];
  if (written.ordered && !written.calls && !written.any_of)
    return ['ordered', '"ordered" has no "calls" to put in order', 'remove it'];
  if (banned) return ['never', `${banned.tool} is both expected and forbidden`, 'keep one'];
  if (written.calls?.length === 0 && turn.stopReason === 'tool_calls')
    return ['calls', 'no call is expected, and yet the stop reason is tool_calls', 'keep one'];
  if (turn.question !== undefined && turn.stopReason !== 'validation_required') {
    return [
      'question',
      `a turn that ends in a question does not stop with ${turn.stopReason}`,
      'remove the stop reason',
    ];
  }
  const speaks =
    turn.stopReason === 'validation_required' ||
    turn.says !== undefined ||
    (written.reply !== undefined && !asksForSilence(written.reply));
  return turn.silent && speaks ? ['silent', 'the turn expects both silence and words', 'keep one'] : undefined;
}

/** Each list of calls that is right. */
function readChoices(written: WrittenTurn, path: Path, scope: Scope): (readonly ScriptedCall[])[] {
  if (written.any_of)
    return written.any_of.flatMap((choice, index) => readChoices(choice, [...path, 'any_of', index], scope));
  if (!written.calls) return [written.tool ? [readCall(written as WrittenCall, path, scope)] : NO_CALLS];
  let lists: ScriptedCall[][] = [[]];
  for (const [index, entry] of written.calls.entries()) {
    const at = [...path, 'calls', index];
    const options =
      'any_of' in entry
        ? entry.any_of.map((call, place) => readCall(call, [...at, 'any_of', place], scope))
        : [readCall(entry, at, scope)];
    if (lists.length * options.length > MOST_CHOICES)
      scope.site.error(at, `the choices make more than ${MOST_CHOICES} lists of calls`, 'split the case');
    else lists = lists.flatMap((list) => options.map((call) => list.concat(call)));
  }
  return lists;
}

function readCall(written: WrittenCall, path: Path, scope: Scope): ScriptedCall {
  const call: ScriptedCall = {
    tool: written.tool,
    args: readArguments(written, path, scope),
    ...scriptOf(written),
  };
  if (written.interchangeable) call.interchangeable = written.interchangeable;
  if (written.repeatable) call.repeatable = true;
  const problems = validateCall(call, scope.tools);
  const meansNoCall = /^(none|null|no[ _]?tool)$/i.test(call.tool);
  report(
    meansNoCall
      ? problems.map((problem) => ({ ...problem, remedy: 'for no call, write null without quotes' }))
      : problems,
    path,
    scope,
  );
  return call;
}

function readArguments(
  { tool: name, args }: Pick<WrittenCall, 'tool' | 'args'>,
  path: Path,
  { site, tools }: Scope,
): Fields | undefined {
  if (args === null) warnIfUnfilled([...path, 'args'], 'lets any arguments pass', site);
  if (!args) return undefined;
  const tool = tools?.find((candidate) => candidate.function.name === name) ?? UNKNOWN_TOOL;
  return asWritten(args, parametersOf(tool), [...path, 'args'], site) as Fields;
}

function scriptOf({ result, error }: Pick<WrittenCall, 'result' | 'error'>): Script {
  const script: Script = {};
  if (result !== undefined) script.result = result;
  if (error !== undefined) script.error = typeof error === 'string' ? error : JSON.stringify(error);
  return script;
}

/** The scope's limits with these added. */
export function readLimits({ allow, never }: Pick<WrittenTurn, 'allow' | 'never'>, path: Path, scope: Scope): Limits {
  if (!allow && !never) return scope.limits;
  const check = (entry: string | ExpectedCall, at: Path): void =>
    report(validateCall(typeof entry === 'string' ? { tool: entry } : entry, scope.tools), at, scope);
  const banned = (never ?? []).map((entry, index) =>
    typeof entry === 'string' || !entry.args
      ? toolOf(entry)
      : { tool: entry.tool, args: readArguments(entry, [...path, 'never', index], scope) },
  );
  for (const [index, name] of (allow ?? []).entries()) check(name, [...path, 'allow', index]);
  for (const [index, entry] of banned.entries()) check(entry, [...path, 'never', index]);
  return {
    allow: [...(scope.limits.allow ?? []), ...(allow ?? [])],
    never: [...(scope.limits.never ?? []), ...banned],
  };
}

export function toolOf(entry: string | { tool: string }): string {
  return typeof entry === 'string' ? entry : entry.tool;
}

export function readReplyMatcher(matcher: unknown, path: Path, scope: Scope): Matcher {
  report(validateReplyMatcher(matcher), path, scope);
  return asWritten(matcher, undefined, path, scope.site) as Matcher;
}

function report(problems: readonly MatcherProblem[], path: Path, { site }: Scope): void {
  for (const problem of problems) site.error([...path, ...problem.path], problem.message, problem.remedy);
}
