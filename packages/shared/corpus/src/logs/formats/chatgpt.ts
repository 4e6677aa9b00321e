import { isObject, type JsonObject } from '@rehearse/core';
import type { LogMessage } from '../conversation.js';
import { readMessages } from '../messages.js';
import { idOf, objectsIn, parsedIfJson } from '../values.js';

/** The user's profile and memories, which the model was given. */
const CONTEXT = /_editable_context$/;

/** The branch of a ChatGPT export's tree that the user kept. Gives a text where it cannot be followed. */
export function readChatGpt({ mapping, current_node }: JsonObject): LogMessage[] | string {
  const nodes = new Map(Object.entries(isObject(mapping) ? mapping : {}));
  const leaves = [...nodes.keys()].filter((id) => childrenOf(nodes.get(id)).length === 0);
  const end = idOf(current_node) ?? (leaves.length === 1 ? leaves[0] : undefined);
  if (end === undefined) return 'this conversation has no "current_node" to tell which branch was kept';
  const branch = new Set<JsonObject>();
  for (let id: string | undefined = end; id !== undefined; ) {
    const node: unknown = nodes.get(id);
    if (!isObject(node) || branch.has(node)) return `the kept branch breaks off at the node "${id}"`;
    branch.add(node);
    id = idOf(node.parent);
  }
  const messages = objectsIn([...branch].reverse().map((node) => node.message));
  return readMessages(messages.flatMap(itemOf)).map(({ place: _place, ...message }) => message);
}

function childrenOf(node: unknown): unknown[] {
  return isObject(node) && Array.isArray(node.children) ? node.children : [];
}

function itemOf({ author, recipient, content, metadata, create_time }: JsonObject): JsonObject[] {
  const { role, name } = isObject(author) ? author : {};
  const body = isObject(content) ? content : {};
  const type = String(body.content_type);
  const words = Array.isArray(body.parts)
    ? body.parts.filter((part) => typeof part === 'string').join('\n')
    : body.text;
  if (CONTEXT.test(type)) {
    const texts = Object.entries(body).filter(([key, value]) => key !== 'content_type' && typeof value === 'string');
    return [{ role: 'system', content: texts.map(([, value]) => value) }];
  }
  if (/^(?:thoughts|reasoning_recap)$/.test(type) || (role === 'system' && !words)) return [];
  if (role === 'tool')
    return [{ role, name, content: words ?? body.result ?? body, is_error: type === 'system_error' }];
  if (role === 'assistant' && typeof recipient === 'string' && recipient !== 'all') {
    const given = parsedIfJson(words);
    return [{ type: 'function_call', name: recipient, arguments: isObject(given) ? given : { input: words ?? '' } }];
  }
  if (isObject(metadata) && metadata.is_visually_hidden_from_conversation) return [];
  return [{ role, content: Array.isArray(body.parts) ? withoutRecordings(body.parts) : content, create_time }];
}

/** In voice mode, the recording and its transcript are two parts. */
function withoutRecordings(parts: readonly unknown[]): readonly unknown[] {
  const typeOf = (part: unknown): string => (isObject(part) ? String(part.content_type) : '');
  const isTranscribed = parts.some((part) => typeOf(part) === 'audio_transcription');
  return isTranscribed ? parts.filter((part) => !/audio.*asset_pointer$/.test(typeOf(part))) : parts;
}
