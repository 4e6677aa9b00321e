import { isObject, type JsonObject, type Source } from '@rehearse/core';
import type { Fragment, LogMessage } from '../conversation.js';
import { readMessages } from '../messages.js';
import { idOf, millisecondsOf, objectsIn } from '../values.js';

export function isHomeAssistantTrace({ events }: JsonObject): boolean {
  return objectsIn(events).some(({ event_type }) => event_type === 'async_process');
}

/** A conversation trace holds one exchange. Its tools are Python objects, so the trace gives no schemas. */
export function readHomeAssistantTrace(trace: JsonObject, source: Source): Fragment {
  const events = objectsIn(trace.events);
  const dataOf = (type: string): JsonObject[] =>
    objectsIn(events.filter(({ event_type }) => event_type === type).map(({ data }) => data));
  const [request = {}] = dataOf('async_process');
  const result = isObject(trace.result) ? trace.result : {};
  const response = isObject(result.response) ? result.response : {};

  const detail = dataOf('agent_detail').findLast(({ messages }) => Array.isArray(messages));
  const logged = readMessages((detail?.messages ?? []) as unknown[]).map(({ place: _place, ...message }) => message);
  const asked = logged.findLastIndex(({ role, content }) => role === 'user' && content === request.text);
  const next = logged.findIndex(({ role }, index) => index > asked && role === 'user');
  const rounds = asked < 0 ? [] : logged.slice(asked + 1, next < 0 ? undefined : next);
  const output = rounds.some(({ tool_calls }) => tool_calls) ? rounds : callsIn(dataOf('tool_call'), response);
  const speech = speechIn(response);
  const last = output.at(-1);
  if (!trace.error && (last?.role !== 'assistant' || last.content.trim() !== speech.trim()))
    output.push({ role: 'assistant', content: speech });

  return {
    source,
    session: idOf(result.conversation_id ?? request.conversation_id),
    id: idOf(trace.id),
    start: millisecondsOf(events[0]?.timestamp),
    notes: { language: request.language },
    call: {
      input: asked < 0 ? readMessages([{ role: 'user', text: request.text }]) : logged.slice(0, asked + 1),
      output,
      continues: true,
      error: idOf(trace.error),
    },
  };
}

/** The events show no results. That of the built-in agent's one intent is the response itself. */
function callsIn(events: readonly JsonObject[], { response_type, data }: JsonObject): LogMessage[] {
  const isError = response_type === 'error' || (isObject(data) && objectsIn(data.failed).length > 0);
  const items = events.flatMap(({ intent_name, slots, tool_name, tool_args }) => [
    { type: 'function_call', name: intent_name ?? tool_name, arguments: slots ?? tool_args },
    ...(intent_name && response_type ? [{ role: 'tool', content: { response_type, data }, is_error: isError }] : []),
  ]);
  return readMessages(items);
}

function speechIn({ speech }: JsonObject): string {
  const spoken = isObject(speech) ? (speech.plain ?? speech.ssml) : undefined;
  return isObject(spoken) ? String(spoken.speech ?? '') : '';
}
