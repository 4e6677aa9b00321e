import { createHash } from 'node:crypto';
import { isObject, type JsonObject, type Message, type Request, stableStringify, type Tool } from '@rehearse/core';
import type { Step } from './data.js';

/** Shorter values are stored inline, where they are easier to read. */
const SHORTEST_SHARED = 200;

/** What identifies a request: everything the assistant is shown, without the ids and state that differ on every run. */
export type RequestKey = {
  messages: JsonObject[];
  tools?: unknown;
  context?: unknown;
};

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Older cassettes were recorded without `strict`, so it is left out of the key. */
function withoutStrict(tool: Tool): Tool {
  const { strict, ...rest } = tool.function;
  return strict === undefined ? tool : { ...tool, function: rest };
}

export function requestKeyOf({ messages, tools, context, stableContext }: Request): RequestKey {
  const callNumbers = new Map<string | undefined, number>();
  let calls = 0;
  const plain = (message: Message): JsonObject => {
    for (const call of message.tool_calls ?? []) callNumbers.set(call.id, ++calls);
    return {
      role: message.role,
      name: message.name,
      answers_call: message.role === 'tool' ? callNumbers.get(message.tool_call_id) : undefined,
      content: message.content,
      tool_calls: message.tool_calls?.map((call) => ({
        name: call.name,
        arguments: call.malformed === undefined ? call.arguments : call.raw_arguments,
      })),
      images: message.images?.map((image) => `sha256:${digestOf(image)}`),
    };
  };
  return {
    messages: messages.map(plain),
    tools: tools?.length ? tools.map(withoutStrict) : undefined,
    context: stableContext ?? context,
  };
}

/** Leaves out the messages that the previous request had, and passes large values to `share`. */
export function pack(
  question: RequestKey,
  previous: RequestKey | undefined,
  share: (id: string, value: unknown) => void,
): JsonObject {
  const refer = (label: string, value: unknown): unknown => {
    const text = JSON.stringify(value) ?? '';
    if (text.length < SHORTEST_SHARED && !(isObject(value) && 'shared' in value)) return value;
    const id = `${label}-${digestOf(text)}`;
    // A prompt is kept as lines, so that a change to it is a small diff.
    share(id, typeof value === 'string' ? { lines: value.split('\n') } : { value });
    return { shared: id };
  };
  const earlier = previous?.messages ?? [];
  const firstNew = question.messages.findIndex(
    (message, index) => JSON.stringify(message) !== JSON.stringify(earlier[index]),
  );
  const continues = firstNew === -1 ? question.messages.length : firstNew;
  return {
    continues: continues || undefined,
    messages: question.messages
      .slice(continues)
      .map((message) =>
        message.role === 'system' ? { ...message, content: refer('prompt', message.content) } : message,
      ),
    tools: refer('tools', question.tools),
    context: refer('context', question.context),
  };
}

/** Reverses `pack`, giving steps with complete requests. */
export function unpack(steps: readonly Step[], shared: JsonObject): Step[] {
  const resolve = (value: unknown): unknown => {
    const entry = isObject(value) && typeof value.shared === 'string' ? shared[value.shared] : undefined;
    if (!isObject(entry)) return value;
    if (Array.isArray(entry.lines)) entry.value ??= entry.lines.join('\n');
    return entry.value;
  };
  let messages: JsonObject[] = [];
  return steps.map((step) => {
    if (step.action !== 'send') return step;
    const request = step.request as RequestKey & { continues?: number };
    const added = request.messages.map((message) => ({ ...message, content: resolve(message.content) }));
    messages = [...messages.slice(0, request.continues ?? 0), ...added];
    return { ...step, request: { messages, tools: resolve(request.tools), context: resolve(request.context) } };
  });
}

/** The last thing that the user said in a request, or else the request itself. */
export function wordsOf(request: JsonObject | undefined): string {
  const messages = Array.isArray(request?.messages) ? (request.messages as JsonObject[]) : [];
  const said = messages.findLast((message) => message.role === 'user')?.content ?? request?.text;
  return typeof said === 'string' ? said : stableStringify(request ?? {});
}
