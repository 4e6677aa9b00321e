import { isObject, type JsonObject } from '@rehearse/core';

/**
 * The messages or parts of every step of an agent framework's result, or nothing for any other value. Such a result
 * also has `text` and `toolCalls` of its own, but those may be only the last step's.
 */
export function stepsOf(result: JsonObject): unknown[] | undefined {
  return vercelSteps(result) ?? agentsItems(result) ?? langChainSteps(result);
}

/** `generateText()` and an agent's `generate()`, in the Vercel AI SDK. */
function vercelSteps(result: JsonObject): unknown[] | undefined {
  if ('textStream' in result) throw new TypeError('received a stream; pass `await result.steps`');
  return Array.isArray(result.steps) && result.steps.length > 0 ? result.steps : undefined;
}

/** `run()` in OpenAI Agents. */
function agentsItems(result: JsonObject): unknown[] | undefined {
  if (!Array.isArray(result.newItems)) return undefined;
  const isWaiting = Array.isArray(result.interruptions) && result.interruptions.length > 0;
  if ('completed' in result && !isWaiting && result.finalOutput === undefined) {
    throw new TypeError('received a run that is still streaming; await `result.completed` first');
  }
  // A call that waits for approval is listed a second time.
  const items = result.newItems.filter((item) => item?.type !== 'tool_approval_item');
  return items.map((item) => item?.rawItem);
}

/** An agent's or a graph's state, which holds the earlier turns too, or the older executor's result. */
function langChainSteps({ messages, intermediateSteps, output }: JsonObject): unknown[] | undefined {
  if (Array.isArray(intermediateSteps) && typeof output === 'string') {
    const calls = intermediateSteps.map((step) => ({ name: step?.action?.tool, args: step?.action?.toolInput }));
    return [...calls, { text: output }];
  }
  if (!Array.isArray(messages)) return undefined;
  const turn = messages.slice(messages.findLastIndex((message) => isObject(message) && roleOf(message) === 'user') + 1);
  if (turn.length === 0) throw new TypeError("received messages that end with the user's, and so hold no reply");
  return turn;
}

const LANGCHAIN_ROLES: ReadonlyMap<unknown, string> = new Map(
  Object.entries({ ai: 'assistant', human: 'user', system: 'system', tool: 'tool' }),
);

/** LangChain's messages have a type where others have a role. */
export function roleOf(message: JsonObject): unknown {
  return message.role ?? LANGCHAIN_ROLES.get(typeof message.getType === 'function' ? message.getType() : message.type);
}
