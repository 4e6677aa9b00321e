import type { JsonObject, Message } from '@rehearse/core';
import type { Turn } from '../suite/spec.js';

export const LONGEST_INTERRUPTED_TEXT = 200;

/** The part of a reply that was spoken before the user cut in. */
export function spokenPart(reply: string, interrupts: NonNullable<Turn['interrupts']>): string {
  const words = reply.trim().match(/\S+\s*/g) ?? [];
  const count = interrupts === true ? Math.ceil(words.length / 2) : interrupts.after_words;
  return words.slice(0, count).join('').trim();
}

/**
 * Tells an assistant that it was interrupted while saying `spoken`: as context for code, and as a system message for a
 * model. Without `spoken` there was no interruption, and there is no message.
 */
export function interruptionContext(spoken?: string): { context: JsonObject; messages: Message[] } {
  if (spoken === undefined) return { context: { was_interrupted: false }, messages: [] };
  const text = spoken.slice(0, LONGEST_INTERRUPTED_TEXT).replace(/[\uD800-\uDBFF]$/, '');
  const instruction = 'Answer what they say now, and do not start over.';
  const content = `The user interrupted you while you were saying: "${text}". ${instruction}`;
  return { context: { was_interrupted: true, interrupted_at_text: text }, messages: [{ role: 'system', content }] };
}
