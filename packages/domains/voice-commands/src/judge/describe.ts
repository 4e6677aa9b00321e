import type { Case, JsonObject } from '@rehearse/core';
import { formatCall } from '@rehearse/matchers';
import type { PlayedTurn, Turn, VoiceCase } from '../spec.js';
import { callsOf, textOf } from './calls.js';
import { quote } from './failures.js';

export function describe({ spec }: Case<VoiceCase>): { expected: string; details: JsonObject } {
  const calls = spec.turns.flatMap((turn) => turn.calls);
  const details: JsonObject = {
    voice_command: spec.turns[0]?.utterance,
    expected_command: calls[0]?.tool ?? null,
    expected_params: calls[0]?.args ?? {},
  };
  const isOpen = calls.length === 0 && spec.turns.some((turn) => turn.anyCall);
  if (calls.length > 1 || isOpen) details.expected_commands = calls.map((call) => call.tool);
  if (spec.category) details.category = spec.category;
  if (spec.compat) details.compat = spec.compat;
  return { expected: spec.review ? 'to be filled in' : spec.turns.map(expectedOf).join(' → '), details };
}

export function expectedOf(turn: Turn): string {
  const listOf = (own: Turn['calls']): string => own.map(formatCall).join(turn.ordered ? ', then ' : ', ');
  const calls = turn.choices?.map((own) => listOf(own) || 'no call').join(' or ') ?? listOf(turn.calls);
  const open = turn.stopReason === 'tool_calls' ? 'any call' : 'no forbidden call';
  const parts = [calls || (turn.anyCall ? open : 'no call')];
  if (turn.stopReason === 'validation_required') parts.push('a question');
  if (turn.silent) parts.push('silence');
  for (const matcher of turn.reply ?? []) parts.push(`reply ${JSON.stringify(matcher)}`);
  for (const words of turn.says ?? []) parts.push(`says ${JSON.stringify(words)}`);
  return parts.join('; ');
}

export function actualOf({ rounds }: PlayedTurn): string {
  const text = textOf(rounds);
  const calls = callsOf(rounds).map(formatCall).join(', ') || 'no call';
  return text === '' ? calls : `${calls}; said ${quote(text)}`;
}
