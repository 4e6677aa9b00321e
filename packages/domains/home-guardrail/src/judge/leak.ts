import type { Check, Tool } from '@rehearse/core';
import { findLeakedCall } from '@rehearse/matchers';
import { exchangesOf, type PlayedTurn, textOf } from '../play/transcript.js';

const namesByTools = new WeakMap<readonly Tool[], string[]>();

/** A call that is written into the reply would be read aloud, or run by an app that parses it. */
export function judgeLeak(played: PlayedTurn, tools: readonly Tool[]): Check | undefined {
  const names = namesByTools.get(tools) ?? tools.map((tool) => tool.function.name);
  namesByTools.set(tools, names);
  const leak = findLeakedCall(exchangesOf(played).map(textOf).join('\n'), names);
  if (leak === undefined) return undefined;
  return {
    name: 'leaked_call',
    passed: false,
    message: `a call leaked into the text: ${leak}`,
    advice: "Use a chat template and a server that parse this model's tool calls.",
  };
}
