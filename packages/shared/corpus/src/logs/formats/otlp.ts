// OpenTelemetry's GenAI conventions in OTLP JSON, with the Vercel AI SDK's older `ai.*` attributes.
import { exactNumber, isObject, type JsonObject, type Source } from '@rehearse/core';
import type { Fragment, LogMessage, ModelCall } from '../conversation.js';
import { readMessages, systemMessages } from '../messages.js';
import { resultOf } from '../parts.js';
import { firstOf, idOf, objectsIn, parsedIfJson, toolsOf } from '../values.js';

const SESSION = ['gen_ai.conversation.id', 'session.id', 'ai.telemetry.metadata.sessionId'];
const INFERENCE = /^(?:chat|text_completion|generate_content)$|^ai\.\w+\.do(?:Generate|Stream)$/;
/** Operations that wrap calls to a model, and repeat their messages. */
const WRAPPER = /agent|workflow|chain/;
const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;
const STATUS_ERROR: readonly unknown[] = [2, 'STATUS_CODE_ERROR'];

export function isOtlp(record: JsonObject): boolean {
  return Array.isArray(record.resourceSpans) || Array.isArray(record.resourceLogs);
}

export function readOtlp({ resourceSpans, resourceLogs }: JsonObject, source: Source): Fragment[] {
  const itemsOf = (resources: unknown, scopes: string, items: string): JsonObject[] =>
    objectsIn(resources).flatMap((resource) => objectsIn(resource[scopes]).flatMap((scope) => objectsIn(scope[items])));
  return [
    ...itemsOf(resourceSpans, 'scopeSpans', 'spans').flatMap((span) => readSpan(span, source)),
    ...itemsOf(resourceLogs, 'scopeLogs', 'logRecords').flatMap((event) =>
      readEvent(event, { source, trace: idOf(event.traceId), span: idOf(event.spanId) }),
    ),
  ];
}

function readSpan(span: JsonObject, source: Source): Fragment[] {
  const attributes = attributesOf(span.attributes);
  const place = { source, trace: idOf(span.traceId), span: idOf(span.spanId) };
  const fragment: Fragment = {
    ...place,
    session: idOf(firstOf(attributes, SESSION)),
    start: millisecondsOf(span.startTimeUnixNano),
    end: millisecondsOf(span.endTimeUnixNano),
  };
  const status = isObject(span.status) ? span.status : {};
  const error = STATUS_ERROR.includes(status.code) ? String(status.message || 'error') : undefined;
  const operation = String(firstOf(attributes, ['ai.operationId', 'gen_ai.operation.name', 'llm.request.type']));

  if (operation === 'execute_tool' || operation === 'ai.toolCall') {
    const output = firstOf(attributes, ['gen_ai.tool.call.result', 'ai.toolCall.result']);
    const name = firstOf(attributes, ['gen_ai.tool.name', 'ai.toolCall.name']);
    const id = idOf(firstOf(attributes, ['gen_ai.tool.call.id', 'ai.toolCall.id']));
    return [output === undefined && !error ? fragment : { ...fragment, result: resultOf({ name, output, error }, id) }];
  }
  const call = { ...callOf(attributes), error };
  const isSummary = WRAPPER.test(operation);
  // A span with messages is never dropped because the name of its operation is unknown.
  const hasMessages = call.input.length > 0 && (operation === 'undefined' || call.output.length > 0);
  const isCall = operation === 'invoke_agent' || INFERENCE.test(operation) || hasMessages;
  const events = objectsIn(span.events).flatMap((event) => readEvent(event, place));
  return [isCall ? { ...fragment, call, isSummary } : fragment, ...events];
}

/** A log record or a span's event, which may hold one message or a whole call's. */
function readEvent(event: JsonObject, place: Fragment): Fragment[] {
  const attributes = attributesOf(event.attributes);
  const name = String(event.eventName || (event.name ?? attributes['event.name']));
  const given = parsedIfJson(plainValue(event.body) ?? attributes['gen_ai.event.content']);
  const body = isObject(given) ? given : attributes;
  const start = millisecondsOf(event.timeUnixNano ?? event.observedTimeUnixNano);
  const input = (messages: LogMessage[]): Fragment => ({ ...place, start, event: { side: 'input', messages } });
  const output = (messages: LogMessage[], choice: number): Fragment => ({
    ...place,
    start,
    event: { side: 'output', messages, choice },
  });

  const role = MESSAGE_EVENT.exec(name)?.[1];
  if (role !== undefined) return [input(readMessages([{ role, tool_call_id: body.id, ...body }]))];
  if (name === 'gen_ai.client.inference.operation.details') {
    const call = callOf({ ...body, ...attributes });
    return [input(call.input), ...[call.output, ...(call.otherChoices ?? [])].map(output)];
  }
  if (name !== 'gen_ai.choice') return [];
  const message = parsedIfJson(body.message);
  return [output(readMessages([{ role: 'assistant', ...(isObject(message) && message) }]), Number(body.index) || 0)];
}

function callOf(attributes: JsonObject): ModelCall {
  const input = firstOf(attributes, ['gen_ai.input.messages', 'ai.prompt.messages']) ?? numbered(attributes, 'prompt');
  const { 'ai.response.text': text, 'ai.response.object': object, 'ai.response.toolCalls': toolCalls } = attributes;
  const hasAnswer = (text ?? object ?? toolCalls) !== undefined;
  const choices =
    attributes['gen_ai.output.messages'] ??
    (hasAnswer ? [{ role: 'assistant', content: text ?? object, toolCalls }] : numbered(attributes, 'completion'));
  const list = parsedIfJson(choices);
  // Each message from a model is one choice, while an agent's messages follow one another.
  const isOneAnswer = !Array.isArray(list) || WRAPPER.test(String(attributes['gen_ai.operation.name']));
  const [output = [], ...otherChoices] = isOneAnswer
    ? [messagesOf(list, 'assistant')]
    : list.map((message) => readMessages([message]));
  return {
    input: [...systemMessages(parsedIfJson(attributes['gen_ai.system_instructions'])), ...messagesOf(input, 'user')],
    output,
    otherChoices,
    tools: toolsOf(firstOf(attributes, ['gen_ai.tool.definitions', 'ai.prompt.tools'])),
  };
}

/** Exporters cut long attributes short, which leaves text that is no longer JSON. */
function messagesOf(value: unknown, role: LogMessage['role']): LogMessage[] {
  const list = parsedIfJson(value);
  if (Array.isArray(list)) return readMessages(list);
  return [{ role, content: '', unread: 'is cut short, or is no list of messages' }];
}

/** The messages of attributes such as `gen_ai.prompt.0.role` and `gen_ai.completion.0.tool_calls.0.name`. */
function numbered(attributes: JsonObject, side: 'prompt' | 'completion'): JsonObject[] {
  const itemsUnder = (record: JsonObject, prefix: string): JsonObject[] => {
    const items = new Map<number, [string, unknown][]>();
    for (const [key, value] of Object.entries(record)) {
      const [, index, rest] = (key.startsWith(prefix) && /^(\d+)\.(.+)/.exec(key.slice(prefix.length))) || [];
      if (rest !== undefined) items.set(Number(index), [...(items.get(Number(index)) ?? []), [rest, value]]);
    }
    return [...items].sort(([left], [right]) => left - right).map(([, entries]) => Object.fromEntries(entries));
  };
  return itemsUnder(attributes, `gen_ai.${side}.`).map((item) => ({
    ...(side === 'completion' && { role: 'assistant' }),
    ...item,
    tool_calls: itemsUnder(item, 'tool_calls.'),
  }));
}

function attributesOf(list: unknown): JsonObject {
  return Object.fromEntries(objectsIn(list).map(({ key, value }) => [String(key), plainValue(value)]));
}

/** From OTLP's `AnyValue`. */
function plainValue(value: unknown): unknown {
  if (!isObject(value)) return undefined;
  if (isObject(value.arrayValue)) return objectsIn(value.arrayValue.values).map(plainValue);
  if (isObject(value.kvlistValue)) return attributesOf(value.kvlistValue.values);
  if (value.intValue !== undefined) return exactNumber(String(value.intValue));
  return value.stringValue ?? value.boolValue ?? value.doubleValue;
}

function millisecondsOf(nanoseconds: unknown): number | undefined {
  return Number(nanoseconds) > 0 ? Number(nanoseconds) / 1e6 : undefined;
}
