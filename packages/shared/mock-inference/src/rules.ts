import { createHash } from 'node:crypto';
import { readToolCall, type ToolCall, truncate, type Usage } from '@rehearse/core';
import { conditionsOf, fitsText, lastResults, spellingOf, unmet } from './match.js';
import type { MockRequest, Rule, ScriptedReply } from './script.js';
import { best, similarityTo } from './similar.js';

const CHARACTERS_PER_TOKEN = 4;

/** A scripted reply with its defaults filled in. */
export interface Answer {
  text: string;
  tool_calls: (ToolCall & { id: string })[];
  usage: Usage;
}

interface RuleUsage {
  rule: Rule;
  label: string;
  used: number;
}

export class RuleSet {
  private readonly entries: RuleUsage[] = [];

  add(rule: Rule): void {
    const { user } = conditionsOf(rule.when);
    const words = rule.name ?? (user === undefined ? undefined : truncate(spellingOf(user), 60));
    const label = `rule ${this.entries.length + 1}${words === undefined ? '' : ` ("${words}")`}`;
    this.entries.push({ rule, label, used: 0 });
  }

  /** Finds the rule for a request. It is only used up by `use`, so that a retry after a fault gets the same reply. */
  find(request: MockRequest): { label: string; reply: NonNullable<Rule['reply']>; use(): void } | undefined {
    const entry = this.entries.find((candidate) => whyNoMatch(candidate, request).length === 0);
    if (entry === undefined) return undefined;
    const reply = entry.rule.replies?.[entry.used] ?? entry.rule.reply ?? '';
    return { label: entry.label, reply, use: (): void => void entry.used++ };
  }

  explainUnscripted(request: MockRequest): string {
    const tools = lastResults(request).map((message) => message.name ?? 'a tool');
    const after = tools.length > 0 ? ` after the result of ${tools.join(' and ')}` : '';
    const opening = `No scripted reply for ${JSON.stringify(truncate(request.user, 200))}${after}.`;
    const similarity = similarityTo(request.user);
    const nearest = best(this.entries, (entry) => {
      const { user } = conditionsOf(entry.rule.when);
      if (user === undefined) return 0.1 / whyNoMatch(entry, request).length;
      return fitsText(request.user, user) ? 1 + 1 / whyNoMatch(entry, request).length : similarity(spellingOf(user));
    });
    if (nearest === undefined) return `${opening} The script has no rules.`;
    return `${opening} The nearest is ${nearest.label}, but ${whyNoMatch(nearest, request).join(', and ')}.`;
  }
}

function whyNoMatch({ rule, used }: RuleUsage, request: MockRequest): string[] {
  const reasons = unmet(rule.when, request);
  if (used >= Math.min(rule.times ?? Infinity, rule.replies?.length ?? Infinity)) reasons.push('it is used up');
  if (wouldLoop(rule, request)) reasons.push('it calls a tool, so it answers a tool result only with "after_tool"');
  return reasons;
}

/** A rule that matches the user's words still matches after the tool's result, so its call would repeat for ever. */
function wouldLoop({ when, reply }: Rule, request: MockRequest): boolean {
  if (typeof reply !== 'object' || !reply.tool_calls?.length || typeof when === 'function') return false;
  const { after_tool, result } = conditionsOf(when);
  return after_tool === undefined && result === undefined && lastResults(request).length > 0;
}

export function tokensIn(content: string): number {
  return Math.ceil(content.length / CHARACTERS_PER_TOKEN);
}

export function answerOf(given: string | ScriptedReply, request: MockRequest): Answer {
  const reply = typeof given === 'string' ? { text: given } : given;
  const text = reply.json === undefined ? (reply.text ?? '') : JSON.stringify(reply.json);
  const prompt = JSON.stringify([request.messages, request.tools]);
  // The same on every run, and different at every turn of a conversation.
  const idOf = (index: number): string =>
    `call_${createHash('sha1').update(`${index}${prompt}`).digest('hex').slice(0, 12)}`;
  const tool_calls = (reply.tool_calls ?? []).map((call, index) => ({
    ...readToolCall(call.name, structuredClone(call.arguments)),
    id: call.id ?? idOf(index),
  }));
  const output = text + tool_calls.map((call) => call.name + argumentText(call)).join('');
  return {
    text,
    tool_calls,
    usage: reply.usage ?? { input_tokens: tokensIn(prompt), output_tokens: tokensIn(output) },
  };
}

export function argumentText(call: ToolCall): string {
  return call.raw_arguments ?? JSON.stringify(call.arguments);
}

/** As when a model stops in the middle of its arguments. */
export function withBrokenArguments(answer: Answer): Answer {
  const tool_calls = answer.tool_calls.map((call) => {
    const text = argumentText(call).trim() || '{}';
    return { ...readToolCall(call.name, text.slice(0, Math.ceil(text.length / 2))), id: call.id };
  });
  return { ...answer, tool_calls };
}
