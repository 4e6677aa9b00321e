import { type Message, standardSchema, type Tool, type ToolCall } from '@rehearse/core';
import type { ProtocolMessage } from './own-code/protocol-types.js';

/** A message in OpenAI chat shape, which is also what the user's own code receives. */
export function chatMessage(message: Message): ProtocolMessage {
  const { role, content, images, tool_calls } = message;
  if (role === 'tool') return { role, tool_call_id: message.tool_call_id, content };
  if (tool_calls?.length) return { role, content, tool_calls: tool_calls.map(chatToolCall) };
  if (!images?.length) return { role, content };
  const pictures = images.map((url) => ({ type: 'image_url' as const, image_url: { url } }));
  return { role, content: [{ type: 'text', text: content }, ...pictures] };
}

/** Broken arguments go back as `{}`, since servers refuse a history that holds invalid JSON. */
function chatToolCall(call: ToolCall): NonNullable<ProtocolMessage['tool_calls']>[number] {
  return { id: call.id, type: 'function', function: { name: call.name, arguments: JSON.stringify(call.arguments) } };
}

/** Drops extra keys and standardises the schema, since providers refuse what some tool files contain. */
export function chatTool({ function: { name, description, parameters, strict } }: Tool): Tool {
  return {
    type: 'function',
    function: { name, description, parameters: parameters && standardSchema(parameters), strict },
  };
}

export function withSystemPrompt(messages: Message[], system: string | undefined): Message[] {
  if (!system) return messages;
  const [first, ...rest] = messages;
  if (first?.role !== 'system') return [{ role: 'system', content: system }, ...messages];
  return [{ role: 'system', content: `${system}\n\n${first.content}` }, ...rest];
}
