import { isObject, type JsonObject, readToolCall, type ToolCall } from '@rehearse/core';
import type { LogMessage } from './conversation.js';
import { firstOf, idOf, parsedIfJson } from './values.js';

/** One piece of a message's content. */
export type Part =
  { text: string } | { call: ToolCall } | { result: LogMessage } | { attachment: true } | { unread: string };

const NO_TEXT: Part = { unread: 'has no text that can be read' };
const NO_TRANSCRIPT: Part = { unread: 'was spoken and has no transcript' };

const TEXT_KEYS = ['text', 'transcript', 'refusal', 'parts', 'value', 'content'];
const CALL_ID_KEYS = ['tool_call_id', 'call_id', 'callId', 'toolCallId', 'tool_use_id'];
const NAME_KEYS = ['name', 'toolName', 'tool_name'];
const ARGUMENT_KEYS = ['arguments', 'input', 'args', 'tool_args', 'action'];
const RESULT_KEYS = ['content', 'output', 'response', 'result', 'tool_result', 'text', 'value'];

/** Parts that the user never sees, such as reasoning, and markers with no words. */
const UNSPOKEN = /thinking|reasoning|^thoughts$|^step-start$|^source|^compaction$/;
const ATTACHMENT = /image|file|document|video|^blob$|^uri$|^media$|_data$|Data$/;
const CALL = /(?:^|_)tool.(?:use|call)$|^function.call$/;
const RESULT = /(?:^|_)tool.(?:result|call_response)$/;
const MOST_LEVELS = 16;

export function partsOf(content: unknown, level: number = 0): Part[] {
  if (level > MOST_LEVELS) return [NO_TEXT];
  if (Array.isArray(content)) return content.flatMap((item) => partsOf(item, level + 1));
  if (!isObject(content)) return content == null || content === '' ? [] : [{ text: String(content) }];

  const type = String(content.type ?? content.content_type ?? '');
  if (UNSPOKEN.test(type) || content.thought === true) return [];
  if (CALL.test(type)) return [{ call: callOf(content) }];
  if (RESULT.test(type)) return [{ result: resultOf(content, idOf(content.id)) }];
  const geminiCall = content.functionCall ?? content.function_call;
  const geminiResult = content.functionResponse ?? content.function_response;
  if (isObject(geminiCall)) return [{ call: callOf(geminiCall) }];
  if (isObject(geminiResult)) return [{ result: resultOf(geminiResult, idOf(geminiResult.id)) }];

  const media = `${type} ${content.modality ?? ''} ${content.mediaType ?? ''} ${content.mime_type ?? ''}`;
  if (/audio/.test(media) || 'transcript' in content) {
    const words = content.transcript || content.text;
    return words ? partsOf(words, level + 1) : [NO_TRANSCRIPT];
  }
  if (type === '' ? Object.keys(content).some((key) => ATTACHMENT.test(key)) : ATTACHMENT.test(type)) {
    if (typeof content.text !== 'string') return [{ attachment: true }];
  }
  const inner = firstOf(content, TEXT_KEYS);
  return inner === undefined ? [NO_TEXT] : partsOf(inner, level + 1);
}

/** The `audio` beside a message's content. */
export function audioParts(audio: unknown): Part[] {
  return isObject(audio) && audio.transcript ? partsOf(audio.transcript) : [NO_TRANSCRIPT];
}

export function callOf(entry: JsonObject, defaultName: string = ''): ToolCall {
  const own = isObject(entry.function) ? entry.function : isObject(entry.custom) ? entry.custom : entry;
  const given = firstOf(own, ARGUMENT_KEYS);
  // A custom tool takes free text.
  const isFreeText = typeof given === 'string' && /^custom/.test(String(entry.type));
  const name = idOf(firstOf(own, NAME_KEYS)) ?? defaultName;
  return readToolCall(name, isFreeText ? { input: given } : given, idOf(firstOf(entry, CALL_ID_KEYS) ?? entry.id));
}

/** A tool message. A failure that the format marks beside the result moves into it, as `{"error": ...}`. */
export function resultOf(entry: JsonObject, ownId?: string): LogMessage {
  const given = firstOf(entry, RESULT_KEYS);
  const wrapped = isObject(given) && 'value' in given && /^(?:error-)?(?:text|json)$/.test(String(given.type));
  const value = wrapped ? given.value : given;
  const hasFailed =
    firstOf(entry, ['is_error', 'isError']) === true ||
    Boolean(entry.error) ||
    /^(?:error|failed)$/.test(String(entry.status)) ||
    (isObject(given) && /^error-|^execution-denied$|_error$/.test(String(given.type)));
  const text = resultText(value);
  const id = idOf(firstOf(entry, CALL_ID_KEYS)) ?? ownId;
  const name = idOf(firstOf(entry, NAME_KEYS));
  return {
    role: 'tool',
    content: hasFailed ? JSON.stringify({ error: parsedIfJson(text) || entry.error || 'the call failed' }) : text,
    ...(id && { tool_call_id: id }),
    ...(name && { name }),
  };
}

function resultText(value: unknown): string {
  if (typeof value === 'string' || value == null) return value ?? '';
  const isText = (part: unknown): part is JsonObject =>
    isObject(part) && /text$/.test(String(part.type)) && typeof part.text === 'string';
  const isTextParts = Array.isArray(value) && value.length > 0 && value.every(isText);
  return isTextParts ? value.map((part) => part.text).join('\n') : JSON.stringify(value);
}
