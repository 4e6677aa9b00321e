import {
  InputError,
  isObject,
  type JsonObject,
  type Message,
  readToolCall,
  suggest,
  type ToolCall,
} from '@rehearse/core';

/** Says what is wrong at a path inside the list of messages. */
export type Complain = (path: PropertyKey[], message: string, remedy: string) => void;

const ROLES: Readonly<Record<Message['role'], readonly string[]>> = {
  assistant: ['assistant', 'ai', 'bot', 'model', 'agent', 'gpt'],
  user: ['user', 'human', 'customer', 'caller'],
  system: ['system', 'developer'],
  tool: ['tool', 'function'],
};
const ROLE_OF = new Map(
  Object.entries(ROLES).flatMap(([role, names]) => names.map((name) => [name, role as Message['role']])),
);
const ROLE_KEYS = ['role', 'speaker', 'from', 'sender', 'type'];
const CONTENT_KEYS = ['content', 'text', 'parts', 'value', 'message', 'refusal'];
/** Parts that hold words which nobody heard. */
const UNSPOKEN = /thinking|reasoning/;

export function isMessage(value: unknown): boolean {
  return isObject(value) && ROLE_KEYS.some((key) => ROLE_OF.has(String(value[key]).trim().toLowerCase()));
}

/** Messages as apps and providers save them, one for one, so that each keeps its place. */
export function readMessages(list: readonly unknown[], complain: Complain): Message[] {
  return list.map((item, place): Message => {
    if (!isObject(item)) {
      complain([place], `message ${place} is not a mapping`, 'write it as { role, content }');
      return { role: 'user', content: '' };
    }
    const role = roleOf(item, (message, remedy) => complain([place, 'role'], `message ${place} ${message}`, remedy));
    const calls = callsIn(item);
    const content = contentOf(item, role, calls.length > 0);
    if (content === undefined) {
      complain(
        [place, 'content'],
        `message ${place} has no text that can be read`,
        'give "content" as text, a list of parts, or null',
      );
    }
    const isUnread = item.untranscribed === true || [...partsOf(item), item.audio].some(lacksTranscript);
    return {
      role,
      content: content ?? '',
      ...(calls.length > 0 && { tool_calls: calls }),
      ...(isUnread && role === 'assistant' && { untranscribed: true }),
    };
  });
}

function lacksTranscript(part: unknown): boolean {
  if (!isObject(part)) return false;
  const isAudio =
    /audio/.test(String(part.type)) || 'transcript' in part || (!('type' in part) && 'expires_at' in part);
  return isAudio && !part.transcript && !part.text;
}

/** The assistant spoke, and the log does not say what. */
export function isUntranscribed(message: Message): boolean {
  return 'untranscribed' in message;
}

/** As `readMessages`, for messages in code: it throws an `InputError` on the first that cannot be read. */
export function toMessages(conversation: unknown): Message[] {
  const list = isObject(conversation) ? conversation.messages : conversation;
  if (!Array.isArray(list)) throw new InputError('expected a list of messages, or an object with "messages"');
  return readMessages(list, (_path, message, remedy) => {
    throw new InputError({ message, remedy });
  });
}

function roleOf(item: JsonObject, complain: (message: string, remedy: string) => void): Message['role'] {
  const given = ROLE_KEYS.map((key) => item[key]).find((value) => typeof value === 'string');
  const role = ROLE_OF.get(given?.trim().toLowerCase() ?? '');
  // Anthropic's format hands tool results back as the user.
  if (role === 'user' && partsOf(item).length > 0 && partsOf(item).every(({ type }) => type === 'tool_result'))
    return 'tool';
  if (role === undefined)
    complain(given === undefined ? 'has no role' : `has the role "${given}"`, suggest(given ?? '', Object.keys(ROLES)));
  return role ?? 'user';
}

function partsOf({ content, parts }: JsonObject): JsonObject[] {
  const list = content ?? parts;
  return Array.isArray(list) ? list.filter(isObject) : [];
}

function contentOf(item: JsonObject, role: Message['role'], callsTools: boolean): string | undefined {
  const present = [...CONTENT_KEYS, 'transcript', 'audio'].map((key) => item[key]).filter((value) => value != null);
  // An empty `content` may stand beside the key that holds the words.
  const given = present.find((value) => textOf(value) !== '') ?? present[0];
  // With no key for it at all, the words are under a name that we do not know, and must not be taken for silence.
  if (given === undefined || given === null) return callsTools || role === 'tool' || 'content' in item ? '' : undefined;
  return role === 'tool' && typeof given !== 'string' ? JSON.stringify(given) : textOf(given);
}

function textOf(content: unknown): string | undefined {
  if (Array.isArray(content)) {
    const texts = content.map(textOf);
    return texts.includes(undefined) ? undefined : texts.filter((text) => text !== '').join('\n');
  }
  if (!isObject(content)) return String(content ?? '');
  if (UNSPOKEN.test(String(content.type)) || content.thought === true || content.type === 'tool_result') return '';
  const inner =
    content.text ?? content.transcript ?? content.refusal ?? content.parts ?? content.value ?? content.content;
  if (inner !== undefined) return textOf(inner);
  if (/text/.test(String(content.type))) return undefined;
  const isWordless =
    'type' in content || Object.keys(content).some((key) => /function|data|image|audio|file/i.test(key));
  return isWordless ? '' : undefined;
}

function callsIn(item: JsonObject): ToolCall[] {
  const parts = partsOf(item).flatMap((part) =>
    /^tool.(?:use|call)$/.test(String(part.type)) ? part : (part.functionCall ?? []),
  );
  return [item.tool_calls, item.function_call, parts]
    .flat()
    .filter(isObject)
    .map((call) => {
      const { name, arguments: given, input, args } = isObject(call.function) ? call.function : call;
      return readToolCall(String(name ?? ''), given ?? input ?? args);
    });
}
