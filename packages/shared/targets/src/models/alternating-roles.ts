import type { Message } from '@rehearse/core';

export interface MessageGroup<Part> {
  isModel: boolean;
  parts: Part[];
}

/**
 * Anthropic and Gemini take the system prompt separately, and require alternating user and model messages, with all the
 * results of one turn's calls in one message.
 */
export function groupByRole<Part>(
  messages: readonly Message[],
  partsOf: (message: Message) => Part[],
): { system: string | undefined; sides: MessageGroup<Part>[] } {
  const system: string[] = [];
  const sides: MessageGroup<Part>[] = [];
  for (const message of messages) {
    if (message.role === 'system') {
      system.push(message.content);
      continue;
    }
    const isModel = message.role === 'assistant';
    const parts = partsOf(message);
    const last = sides.at(-1);
    if (last?.isModel === isModel) last.parts.push(...parts);
    else if (parts.length > 0) sides.push({ isModel, parts: [...parts] });
  }
  return { system: system.join('\n\n') || undefined, sides };
}

/** Both providers refuse empty text. An empty model turn is dropped, and an empty user turn gets a placeholder. */
export function spokenText(message: Message): string | undefined {
  if (message.content.trim() !== '') return message.content;
  return message.role === 'user' && !message.images?.length ? '(silence)' : undefined;
}
