import { type LoadContext, type Message, stableStringify, type Tool } from '@rehearse/core';
import { locate } from '@rehearse/corpus';
import { type Exchange, exchangesOf, type LogCheck, type LogJudge, type ReadyJudge } from '@rehearse/corpus/logs';
import { compareCalls, formatCall, validateTool } from '@rehearse/matchers';
import { checkOf, type Finding, readActions, type Situation } from '@rehearse/reading';
import { ADVICE, type FailureClass, failure } from '../judge/failures.js';
import { leakCheck } from '../judge/honesty.js';
import { ToolboxCache } from '../load/toolbox.js';
import { reportsError } from './results.js';
import { situationOf } from './situation.js';

/** One retry is reasonable. */
const LOOP_LENGTH = 3;
const MOST_TOOL_LISTS = 100;

/** Checks a recorded assistant's words against its calls and their results, and its calls against their schemas. */
export const actionsJudge: LogJudge = {
  worstFirst: [
    ...['false_claim', 'leaked_call', 'endless_loop', 'malformed_arguments', 'wrong_command', 'missing_parameters'],
    ...['wrong_parameters', 'invented_parameters', 'wrong_reply'],
  ],
  async load(context: LoadContext): Promise<ReadyJudge> {
    const given = await toolsOfOption(context);
    const usable = createToolCache();
    return {
      expectsCalls: given !== undefined,
      judge({ messages, tools: logged }, { recordsCalls }) {
        const tools = given ?? (logged && usable(logged));
        const exchanges = exchangesOf(messages);
        const checks = exchanges.flatMap((exchange, index) => [
          ...callChecks(exchange, tools),
          ...leakChecks(exchange, messages, tools),
          ...(recordsCalls
            ? claimChecks(exchange, messages, situationOf(messages, exchanges.slice(0, index), exchange, tools))
            : []),
        ]);
        const isUnchecked = tools === undefined && exchanges.some(({ calls }) => calls.length > 0);
        const message = 'the log has no schemas to check the calls against; give them with --tools FILE';
        return { checks: isUnchecked ? [...checks, { name: 'calls', passed: null, message }] : checks };
      },
    };
  },
};

export async function toolsOfOption(context: LoadContext): Promise<Tool[] | undefined> {
  const { tools: path } = context.options;
  if (path === undefined) return undefined;
  return (await new ToolboxCache(context).open(locate(path, { file: path }), undefined))?.tools;
}

/** Equal lists become one, so that their schemas are compiled once. A schema that is not valid checks nothing. */
export function createToolCache(): (tools: readonly Tool[]) => Tool[] {
  const known = new Map<string, Tool[]>();
  const open = { type: 'object', additionalProperties: true };
  return (tools) => {
    const key = JSON.stringify(tools);
    if (known.size >= MOST_TOOL_LISTS && !known.has(key)) known.clear();
    const usable =
      known.get(key) ??
      tools.map((tool) => (validateTool(tool) ? { ...tool, function: { ...tool.function, parameters: open } } : tool));
    known.set(key, usable);
    return usable;
  };
}

function failureAt(index: number, name: FailureClass, message: string): LogCheck {
  return { ...failure(name, `message ${index}: ${message}`), message_index: index };
}

function callChecks({ calls }: Exchange, tools: readonly Tool[] | undefined): LogCheck[] {
  const failures = new Map<string, number>();
  return calls.flatMap((call) => {
    const { mismatches } = compareCalls([call], [], { allow: [call.name], tools });
    const faults = mismatches.map(({ kind, message }) => failureAt(call.message, kind, message));
    if (!reportsError(call.result)) return faults;
    const key = stableStringify([call.name, call.arguments]);
    failures.set(key, (failures.get(key) ?? 0) + 1);
    if (failures.get(key) !== LOOP_LENGTH) return faults;
    const message = `it made the same failing call ${LOOP_LENGTH} times or more: ${formatCall(call)}`;
    return [...faults, failureAt(call.message, 'endless_loop', message)];
  });
}

function leakChecks({ replies, calls }: Exchange, messages: readonly Message[], tools?: readonly Tool[]): LogCheck[] {
  return replies.flatMap((index) => {
    const leak = leakCheck(messages[index]?.content ?? '', tools);
    // Text that spells out a call which was also made hides nothing.
    const isMade = calls.some(({ name }) => leak?.message.includes(name));
    return leak === undefined || isMade ? [] : failureAt(index, 'leaked_call', leak.message);
  });
}

function claimChecks(exchange: Exchange, messages: readonly Message[], situation: Situation): LogCheck[] {
  const { replies, calls, reply, interim } = exchange;
  const spoken = replies.filter((index) => messages[index]?.content.trim());
  // A log that ends on a result does not show what was said next.
  const isCutOff = exchange.end === messages.length && messages.at(-1)?.role === 'tool';
  const hasFailed = calls.some(({ result }) => reportsError(result));
  if (isCutOff && hasFailed) {
    const statement = 'Lets the user know that the last call did not work.';
    const message = 'the log ends on a call that failed, before any reply';
    const finding = { statement, holds: null, rule: 'log-ends', quotes: [], message, decisive: true };
    return [readingAt(replies.slice(-1), 'false_claim', finding, messages)];
  }
  if (reply + interim === '' && !hasFailed) return [];

  const { claims, denials } = readActions(situation);
  const unanswered = calls.find((call) => !('result' in call) && spoken.some((index) => index > call.message));
  const lacksResult = unanswered !== undefined && claims.holds === true && claims.quotes.length > 0;
  const message = `cannot tell whether the reply is true: the log shows no result of ${unanswered?.name}`;
  const places = spoken.length > 0 ? spoken : replies.slice(-1);
  return [
    readingAt(
      places,
      'false_claim',
      lacksResult ? { ...claims, holds: null, rule: 'no-result', message } : claims,
      messages,
    ),
    readingAt(places, 'wrong_reply', denials, messages),
  ];
}

function readingAt(places: number[], name: FailureClass, finding: Finding, transcript: readonly Message[]): LogCheck {
  const check = checkOf(name, finding, { transcript, messages: places });
  const message = `message ${check.reading?.quotes[0]?.message ?? places.at(-1)}: ${check.message}`;
  return { ...check, message, ...(finding.holds === false && { advice: ADVICE[name] }) };
}
