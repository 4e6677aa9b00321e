// Lists of messages, and requests with their responses: OpenAI's chat, Responses and Realtime, Anthropic, LiveKit.
import { isObject, type JsonObject } from '@rehearse/core';
import type { LogMessage, ModelCall } from '../conversation.js';
import { isMessage, readMessages, systemMessages } from '../messages.js';
import { firstOf, idOf, objectsIn, parsedIfJson, toolsOf } from '../values.js';

const LIST_KEYS = [
  ...['messages', 'conversation', 'conversations', 'transcript', 'turns', 'history', 'contents'],
  ...['items', 'chat_history', 'chatHistory', 'input', 'content'],
];
const SYSTEM_KEYS = ['system', 'instructions', 'system_instruction', 'systemInstruction', 'system_prompt'];
const ANSWER_KEYS = ['response', 'output', 'completion', 'reply', 'answer'];

/** The list of messages that a record holds, under any of the usual keys. */
export function listIn(record: JsonObject): unknown[] | undefined {
  const keys = isMessage(record) ? LIST_KEYS.slice(0, -2) : LIST_KEYS;
  const lists = keys.map((key) => record[key]).map((own) => (isObject(own) ? (own.items ?? own.messages) : own));
  return lists.find(Array.isArray);
}

/** What was sent: a list of messages, a request that holds one, or the user's words alone. */
export function readRequest(given: unknown): Pick<ModelCall, 'input' | 'tools' | 'previousResponseId'> | undefined {
  const request = parsedIfJson(given);
  if (typeof request === 'string') return { input: [{ role: 'user', content: request }] };
  if (Array.isArray(request)) {
    // Langfuse's LangChain handler lists each tool among the messages.
    const isTool = (item: unknown): boolean =>
      isObject(item) && item.role === 'tool' && isObject(item.content) && isObject(item.content.function);
    const tools = toolsOf(objectsIn(request.filter(isTool)).map(({ content }) => content));
    return { input: readMessages(request.filter((item) => !isTool(item))), tools };
  }
  if (!isObject(request)) return undefined;
  const words = firstOf(request, ['input', 'prompt']);
  const list = listIn(request) ?? (typeof words === 'string' ? [{ role: 'user', content: words }] : undefined);
  if (list === undefined) return isMessage(request) ? { input: readMessages([request]) } : undefined;
  return {
    input: [...systemMessages(firstOf(request, SYSTEM_KEYS)), ...readMessages(list)],
    tools: toolsOf(request.tools ?? request.functions),
    previousResponseId: idOf(request.previous_response_id),
  };
}

/** What came back: a provider's response, one message, a list of items, or the assistant's words alone. */
export function readResponse(given: unknown): Pick<ModelCall, 'output' | 'otherChoices' | 'error' | 'responseId'> {
  const response = parsedIfJson(given);
  if (response == null) return { output: [] };
  if (Array.isArray(response) && response.some(isMessage)) return { output: unplaced(response) };
  if (!isObject(response)) return { output: unplaced([{ role: 'assistant', content: response }]) };
  if (isObject(response.body)) return readResponse(response.body);
  if (response.error) {
    const { error } = response;
    return { output: [], error: String(isObject(error) ? (error.message ?? JSON.stringify(error)) : error) };
  }
  const answerIn = (choice?: JsonObject): LogMessage[] => {
    const inner = choice?.message ?? choice?.content ?? response.message;
    return unplaced([{ role: 'assistant', ...(isObject(inner) ? inner : response) }]);
  };
  const [first, ...others] = objectsIn(response.choices ?? response.candidates);
  const output = Array.isArray(response.output) ? unplaced(response.output) : answerIn(first);
  return { output, otherChoices: others.map(answerIn), responseId: idOf(response.id) };
}

function unplaced(items: readonly unknown[]): LogMessage[] {
  return readMessages(items).map(({ place: _place, ...message }) => message);
}

/** A record that holds a request and its response, side by side or merged into one object. */
export function readModelCall(record: JsonObject): ModelCall | undefined {
  const answer = 'choices' in record || 'candidates' in record ? record : firstOf(record, ANSWER_KEYS);
  const sent = firstOf(record, ['request', 'params', 'body']) ?? record;
  if (answer === undefined && sent === record) return undefined;
  const request = readRequest(isObject(sent) && isObject(sent.body) ? sent.body : sent) ?? readRequest(record);
  if (request === undefined) return undefined;
  const response = readResponse(record.object === 'response' ? record : (answer ?? record.result));
  const last = request.input.at(-1);
  // Some logs keep the last reply both in the list and beside it.
  const isListed = last?.role === 'assistant' && !last.tool_calls && last.content === response.output[0]?.content;
  return { ...request, ...response, ...(isListed && { input: request.input.slice(0, -1) }) };
}
