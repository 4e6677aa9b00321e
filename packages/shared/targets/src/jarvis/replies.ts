import {
  isObject,
  type JsonObject,
  type Repair,
  type Reply,
  readToolCall,
  TargetError,
  type Tool,
  type ToolCall,
  tryParseExactJson,
} from '@rehearse/core';
import { parseLiteral } from '../replies/literal.js';
import { excerpt, objectOf, objectsOf, textOf } from '../values.js';

/** Errors are looked for first, because Jarvis reports a crashed handler as HTTP 200 and `complete`. */
export function readJarvisReply(answer: unknown): Reply {
  const body = objectOf(answer);
  const failed = objectsOf(body.commands).find((command) => command.errors || command.success === false);
  if (failed !== undefined || body.stop_reason === 'error') throw crash(objectOf(failed?.errors), body);

  const text = textOf(body.assistant_message) ?? '';
  const tool_calls = [body.tool_calls ?? []].flat().map(readCall);
  switch (body.stop_reason ?? (tool_calls.length > 0 ? 'tool_calls' : undefined)) {
    case 'complete':
      return { text, tool_calls, stop_reason: tool_calls.length > 0 ? 'tool_calls' : 'complete' };
    case 'not_for_me':
      return { text: '', tool_calls, stop_reason: 'complete', data: { not_for_me: true } };
    case 'tool_calls':
      if (tool_calls.length === 0) throw unreadable('stops for tool calls, but has none', answer);
      return { text, tool_calls, stop_reason: 'tool_calls' };
    case 'validation_required': {
      const validation = readValidation(objectOf(body.validation_request), text);
      if (validation.question === '') throw unreadable('asks for validation, but has no question', answer);
      const spoken = text.includes(validation.question) ? text : `${text} ${validation.question}`.trim();
      return { text: spoken, tool_calls, stop_reason: 'validation_required', validation };
    }
    default:
      throw unreadable('has no known stop_reason', answer);
  }
}

function crash(errors: JsonObject, body: JsonObject): TargetError {
  const cause = textOf(errors.message) ?? textOf(body.assistant_message) ?? 'it gave no cause';
  return new TargetError('crash', `Jarvis failed (${excerpt(errors.type ?? 'error', 40)}): ${excerpt(cause, 400)}`);
}

function unreadable(what: string, answer: unknown): TargetError {
  return new TargetError('bad_reply', `Jarvis's reply ${what}: ${excerpt(answer)}`);
}

function readCall(given: unknown): ToolCall {
  const { id, function: inner } = objectOf(given);
  const name = textOf(objectOf(inner).name);
  if (name === undefined) throw unreadable('has a call with no name', given);
  return readToolCall(name, objectOf(inner).arguments, textOf(id));
}

function readValidation(request: JsonObject, text: string): NonNullable<Reply['validation']> {
  return {
    question: textOf(request.question) ?? text,
    parameter: textOf(request.parameter_name),
    options: Array.isArray(request.options)
      ? request.options.map((option) => textOf(option) ?? JSON.stringify(option))
      : undefined,
  };
}

/** Jarvis sometimes sends a list as text. Its own nodes read that, so the repair does not count against the case. */
export function withListsRead(reply: Reply, tools: readonly Tool[]): Reply {
  const repairs: Repair[] = [];
  const tool_calls = reply.tool_calls.map((call) => {
    const properties = objectOf(
      tools.find((tool) => tool.function.name === call.name)?.function.parameters?.properties,
    );
    const lists = Object.entries(call.arguments).flatMap(([key, value]): [string, unknown][] => {
      const list = typeof value === 'string' && objectOf(properties[key]).type === 'array' && parseLiteral(value);
      return Array.isArray(list) ? [[key, list]] : [];
    });
    if (lists.length === 0) return call;
    repairs.push({ kind: 'coerced_type', message: `a list for ${call.name} came as text`, affects_calls: false });
    return readToolCall(call.name, { ...call.arguments, ...Object.fromEntries(lists) }, call.id);
  });
  return repairs.length === 0 ? reply : { ...reply, tool_calls, repairs };
}

export function validationResult(request: JsonObject, answer: string): JsonObject {
  const { tool_call_id, parameter_name, question, options = null } = request;
  return {
    tool_call_id: textOf(tool_call_id) ?? 'validation-response',
    output: { answer, parameter_name, question, options },
  };
}

/** A tool's result as a Jarvis node reports it. One that is already in that form is left alone. */
export function toolOutput(content: string): JsonObject {
  const result = tryParseExactJson(content) ?? content;
  if (typeof result === 'string') return { success: true, message: result, context: {}, error: null };
  if (!isObject(result)) return { success: true, context: { result }, error: null };
  if (typeof result.success === 'boolean' && 'context' in result) return result;
  const { message, error = null, success = !error, ...context } = result;
  return { success, message, context: !success && Object.keys(context).length === 0 ? null : context, error };
}
