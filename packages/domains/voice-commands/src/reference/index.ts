import {
  type JsonObject,
  localTarget,
  type Message,
  type Reply,
  type Request,
  type Respond,
  readToolCall,
  type Target,
  type Tool,
} from '@rehearse/core';
import { withDigits } from '@rehearse/matchers';
import { doors, lights, media } from './house.js';
import type { Call, Intent, Memory, Question, Skill } from './intent.js';
import { lists } from './lists.js';
import { clock, followUp, weather } from './lookups.js';
import { arithmetic, conversions } from './numbers.js';
import { report, smallTalk } from './speech.js';
import { alarms, reminders, timers } from './time.js';

/** The first skill that understands a clause wins, so those that take free text, such as reminders, come first. */
const SKILLS: readonly Skill[] = [
  reminders,
  arithmetic,
  lists,
  timers,
  alarms,
  clock,
  weather,
  conversions,
  doors,
  media,
  lights,
  followUp,
];
const COURTESY =
  /^(?:(?:please|hey|okay|ok|um|uh|so|now|and|also|then|actually|can you|could you|would you),? )+|,? please$/g;
const NEXT_CLAUSE =
  /(?:,? and then|, then|,? and|,) (?=(?:set|turn|switch|lock|play|what|how|add|put|pause|dim|remind|tell|start)\b)/;
/** Clauses that mention a command without giving it, such as a prohibition, a memory or a question about it. */
const NO_COMMAND = new RegExp(
  String.raw`^(?:don't|do not|never|no\b|i (?:already|just|once|forgot|love|hate|used to)|` +
    'my |yesterday|how (?:do|does)|why |what if|what does)',
);

/**
 * A small rule-based assistant for the tools of the shipped suites. It asks for what is missing, and reads results out.
 */
export function createReference(): Target {
  return localTarget('reference', startConversation);
}

function startConversation(): Respond {
  const memory: Memory = {};
  let pending: Question | undefined;

  return ({ messages, tools }: Request): Partial<Reply> => {
    const results = messages.slice(messages.findLastIndex(({ role }) => role !== 'tool') + 1).map(resultOf);
    if (results.length > 0) {
      memory.result = results.at(-1);
      return { text: [...new Set(results.map(report))].join(' ') };
    }
    const words = plain(messages.at(-1)?.content ?? '');
    const resumed = pending?.resume(words);
    const intents = resumed ? [resumed] : understand(words, memory);
    pending = intents.find((intent) => 'question' in intent);
    if (pending) return { text: pending.question };
    const calls = intents.flatMap((intent) => ('name' in intent ? offered(intent, tools) : []));
    memory.call = calls.at(-1) ?? memory.call;
    return calls.length > 0 ? { tool_calls: calls } : { text: smallTalk(words) };
  };
}

function plain(utterance: string): string {
  const lower = utterance
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[.!?]+(?=\s|$)/g, '');
  return withDigits(lower.replace(/\s+/g, ' ').trim()).replace(COURTESY, '');
}

function understand(words: string, memory: Memory): Intent[] {
  return words.split(NEXT_CLAUSE).flatMap((clause) => {
    if (NO_COMMAND.test(clause) && !clause.startsWith("don't let me")) return [];
    for (const skill of SKILLS) {
      const intent = skill(clause, memory);
      if (intent !== undefined) return intent;
    }
    return [];
  });
}

function offered(call: Call, tools: readonly Tool[] | undefined): Call[] {
  return tools === undefined || tools.some((tool) => tool.function.name === call.name) ? [call] : [];
}

function resultOf({ content }: Message): JsonObject {
  const parsed = readToolCall('', content);
  return parsed.malformed === undefined ? parsed.arguments : { result: content };
}
