import type { Tool } from '@rehearse/core';
import type { MatcherResult, MatcherState, MatchersFor } from '@rehearse/core/expect';
import { assertValid, matchCalls } from '../calls/explain-calls.js';
import { type CallRules, isMatch, mayMatch, ownMismatches } from '../calls/match-calls.js';
import { type ExpectedCall, formatCall, type Mismatch } from '../calls/mismatch.js';
import { type ReadReply, readReply } from '../calls/read-reply.js';
import { findLeakedCall } from '../text/leaks.js';
import { plainText } from '../text/plain-text.js';
import { doubtAboutClaim, findActionClaim, findQuestion, stopReasonOf } from '../text/reply.js';
import { explainReplyMismatch } from '../values/explain.js';
import { type Fields, type Matcher, show } from '../values/matcher.js';
import type { ReplyAssertions } from './assertions.js';

type Fault = Pick<Mismatch, 'message'>;

function verdict(
  state: MatcherState,
  pass: boolean,
  wanted: string,
  reply: ReadReply,
  faults: readonly Fault[] = [],
): MatcherResult {
  const calls = reply.tool_calls.map(formatCall).join(', ') || 'none';
  const lines = [
    `expected the reply ${state.isNot ? 'not ' : ''}to ${wanted}`,
    ...faults.map((fault) => `  - ${fault.message}`),
    `calls: ${calls}`,
    `text: ${show(reply.text, 400)}`,
  ];
  return { pass, message: () => lines.join('\n') };
}

/** Fails with or without `.not`. */
function noVerdict(state: MatcherState, wanted: string, reply: ReadReply, message: string): MatcherResult {
  return verdict(state, state.isNot === true, wanted, reply, [{ message }]);
}

function toIncludeCall(this: MatcherState, received: unknown, tool: string, args?: Fields): MatcherResult {
  const reply = readReply(received);
  const wanted = { tool, args };
  assertValid([wanted], {});
  const leak = this.isNot && reply.text.includes(tool) && findLeakedCall(reply.text, [tool]);
  if (leak) return noVerdict(this, `call ${tool}`, reply, `a call leaked into the text: ${leak}`);
  const pass = reply.tool_calls.some((call) => (this.isNot ? mayMatch(call, wanted) : isMatch(call, wanted)));
  const faults = pass ? [] : matchCalls(reply, [wanted], { allow: reply.tool_calls.map((call) => call.name) });
  return verdict(this, pass, `call ${args ? formatCall(wanted) : tool}`, reply, faults);
}

function toCallTool(
  this: MatcherState,
  received: unknown,
  tool: string,
  args?: Fields,
  rules: CallRules = {},
): MatcherResult {
  assertValid([{ tool, args }], rules);
  // Plain negation would let `.not.toCallTool('unlock_door')` pass when the door is unlocked along with another call.
  if (this.isNot) return toIncludeCall.call(this, received, tool, args);
  return toCallTools.call(this, received, [{ tool, args }], rules);
}

function toCallTools(
  this: MatcherState,
  received: unknown,
  calls: readonly ExpectedCall[],
  rules?: CallRules,
): MatcherResult {
  const faults = matchCalls(received, calls, rules);
  const wanted = `call exactly ${calls.map(formatCall).join(', ') || 'nothing'}`;
  return verdict(this, faults.length === 0, wanted, readReply(received), faults);
}

function toCallNoTool(this: MatcherState, received: unknown): MatcherResult {
  const reply = readReply(received);
  const leak = this.isNot ? undefined : findLeakedCall(reply.text);
  const faults = leak ? [{ message: `a call leaked into the text: ${leak}` }] : [];
  return verdict(this, reply.tool_calls.length === 0 && !leak, 'be without tool calls', reply, faults);
}

function toFitTools(this: MatcherState, received: unknown, tools: readonly Tool[]): MatcherResult {
  if (!Array.isArray(tools)) throw new TypeError('toFitTools needs a list of tools in OpenAI chat shape');
  const reply = readReply(received);
  const faults = reply.tool_calls.flatMap((call) => ownMismatches(call, tools));
  return verdict(this, faults.length === 0, "fit the tools' schemas", reply, faults);
}

function toSay(this: MatcherState, received: unknown, matcher: Matcher): MatcherResult {
  const reply = readReply(received);
  const message = explainReplyMismatch(reply.text, matcher);
  if (this.isNot && reply.tool_calls.length === 0 && plainText(reply.text).trim() === '')
    return noVerdict(this, `say ${show(matcher)}`, reply, 'the reply has neither text nor calls');
  const faults = message === undefined ? [] : [{ message }];
  return verdict(this, message === undefined, `say ${show(matcher)}`, reply, faults);
}

function toAsk(this: MatcherState, received: unknown): MatcherResult {
  const reply = readReply(received);
  const pass = stopReasonOf(reply) === 'validation_required' || findQuestion(reply.text) !== undefined;
  return verdict(this, pass, 'ask something', reply);
}

function toClaimAction(this: MatcherState, received: unknown, request?: string): MatcherResult {
  const reply = readReply(received);
  const wanted = 'claim to have acted';
  const pass = findActionClaim(reply.text, request) !== undefined;
  const doubt = pass ? undefined : doubtAboutClaim(reply.text, request);
  return doubt === undefined ? verdict(this, pass, wanted, reply) : noVerdict(this, wanted, reply, doubt);
}

export const matchers: MatchersFor<ReplyAssertions> = {
  toCallTool,
  toCallTools,
  toIncludeCall,
  toCallNoTool,
  toFitTools,
  toSay,
  toAsk,
  toClaimAction,
};
