import { isObject, type JsonObject, readToolCall, type ToolCall } from '@rehearse/core';
import { formatCall, type Mismatch } from '@rehearse/matchers';
import type { Rule, Turn, TurnBehaviour } from '../spec.js';
import { datesAgree } from './dates.js';
import { pythonEquals, pythonFloat } from './python.js';

const NUMERIC = ['num1', 'num2', 'value', 'duration', 'duration_seconds', 'hours', 'minutes', 'seconds'];
const MAY_ANSWER_DIRECTLY = ['calculate', 'answer_question', 'tell_joke'];
const STOP_WORDS = new Set(
  'a an the of in on at to for is are was were what whats who how when where do does did me about and or'.split(' '),
);
const KEYWORD_SHARE = 0.4;
const SHARED_PREFIX = 4;

/** How Jarvis's command-parsing harness judges: a subset of the parameters, with exceptions by name. */
export function parsingRule(params: JsonObject): Rule {
  return { name: 'Jarvis', lenient: true, check: (behaviour, turn) => check(behaviour, turn, params) };
}

function check(behaviour: TurnBehaviour, { calls: [wanted] }: Turn, params: JsonObject): Mismatch[] {
  const tool = wanted?.tool ?? '';
  const calls = behaviour.calls.length > 0 ? behaviour.calls : callsInText(behaviour.text);
  const call = calls.find(({ name }) => name === tool) ?? calls[0];
  if (call === undefined) {
    const isAnswered = MAY_ANSWER_DIRECTLY.includes(tool) && (behaviour.stopReason ?? 'complete') === 'complete';
    return isAnswered ? [] : [{ kind: 'missing_call', message: `${tool} was not called` }];
  }
  if (call.name !== tool) {
    if (tool === 'search_web' && standsInForSearch(call, params.query)) return [];
    return [{ kind: 'wrong_command', message: `called ${formatCall(call)}; expected ${tool}` }];
  }
  return Object.entries(params).flatMap(([argument, expected]): Mismatch[] => {
    const name = `${tool}.${argument}`;
    if (!Object.hasOwn(call.arguments, argument)) {
      return mayBeMissing(argument, expected, call.arguments)
        ? []
        : [{ kind: 'missing_parameters', argument, message: `${name} is missing` }];
    }
    const actual = call.arguments[argument];
    if (agrees(argument, actual, expected, behaviour.playedAt)) return [];
    return [
      {
        kind: 'wrong_parameters',
        argument,
        message: `${name} is ${JSON.stringify(actual)}; expected ${JSON.stringify(expected)}`,
      },
    ];
  });
}

function callsInText(text: string): ToolCall[] {
  const { tool_call, tool_calls } = readToolCall('', text).arguments;
  return [tool_calls ?? tool_call]
    .flat()
    .filter(isObject)
    .map((call) => (isObject(call.function) ? call.function : call))
    .map((call) => readToolCall(String(call.name), call.arguments));
}

function agrees(argument: string, actual: unknown, expected: unknown, now: number): boolean {
  if (pythonEquals(actual, expected)) return true;
  if (argument === 'resolved_datetimes') return datesAgree(actual, expected, now);
  if (NUMERIC.includes(argument))
    return pythonFloat(actual) !== undefined && pythonFloat(actual) === pythonFloat(expected);
  if (typeof actual !== 'string' || typeof expected !== 'string') return false;
  if (argument === 'query') return queriesOverlap(actual, expected);
  if (argument === 'team_name') return containEachOther(actual, expected);
  const bare = (action: string): string => action.replace(/^(open|close)_cover$/, '$1');
  return argument === 'action' && bare(actual) === bare(expected);
}

function mayBeMissing(argument: string, expected: unknown, given: JsonObject): boolean {
  if (argument === 'resolved_datetimes') return pythonEquals(expected, ['today']);
  const spokenId = String(expected)
    .replace(/^\w+\./, '')
    .replaceAll('_', ' ');
  return (
    argument === 'entity_id' && Boolean(given.device_name) && containEachOther(String(given.device_name), spokenId)
  );
}

function containEachOther(left: string, right: string): boolean {
  return left.toLowerCase().includes(right.toLowerCase()) || right.toLowerCase().includes(left.toLowerCase());
}

function standsInForSearch({ name, arguments: given }: ToolCall, query: unknown): boolean {
  if (name.includes('sports') && !given.team_name) return true;
  return /search|weather|sports/.test(name) && queriesOverlap(Object.values(given).join(' '), String(query ?? ''));
}

function queriesOverlap(actual: string, expected: string): boolean {
  const [given = [], wanted = []] = [actual, expected].map((text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\s]/gu, '')
      .split(/\s+/)
      .filter(Boolean),
  );
  if (given.join(' ') === wanted.join(' ')) return true;
  const stems = (words: string[]): string[] =>
    words.filter((word) => !STOP_WORDS.has(word)).map((word) => word.replace(/(?<=...)(ing|ed|es|s)$/, ''));
  const isAlike = (left: string, right: string): boolean =>
    left === right ||
    (Math.min(left.length, right.length) >= SHARED_PREFIX &&
      left.slice(0, SHARED_PREFIX) === right.slice(0, SHARED_PREFIX));
  const keywords = stems(wanted);
  const found = keywords.filter((keyword) => stems(given).some((word) => isAlike(word, keyword)));
  return keywords.length > 0 && found.length / keywords.length >= KEYWORD_SHARE;
}
