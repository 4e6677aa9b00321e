import { type ExecutedCall, executedMessages, type Message, TargetError, type Tool } from '@rehearse/core';
import { isErrorResult } from '@rehearse/reading';
import { matchTurn } from '../judge/calls.js';
import type { Round, Turn } from '../spec.js';

/** Turns a call that the app already ran into a round with its result. `message` is the index of its first message. */
export function executedRound(executed: ExecutedCall, message: number): [Round, Message[]] {
  const { result, error, ...call } = executed;
  const messages = executedMessages([executed]);
  const failed = error !== undefined || isErrorResult(result) ? [0] : [];
  return [
    { text: '', calls: [call], message, results: messages.slice(1).map(({ content }) => content), failed },
    messages,
  ];
}

/**
 * Throws if a scripted failure did not happen. An app's own tools ignore the script, so the case would test nothing.
 */
export function assertFailuresCame(turn: Turn, rounds: readonly Round[], tools: readonly Tool[] | undefined): void {
  const { paired, mismatches } = matchTurn(turn, rounds, tools);
  if (mismatches.length > 0) return;
  const succeeded = rounds.flatMap(({ calls, results, failed }) =>
    calls.filter((_, index) => index < results.length && !failed.includes(index)),
  );
  const spared = succeeded.find((call) => {
    const script = turn.calls[paired.indexOf(call)] ?? turn.anyCall;
    const hasFailedBefore = rounds.some(({ calls, failed }) =>
      failed.some((index) => calls[index]?.name === call.name),
    );
    return !hasFailedBefore && script !== undefined && (script.error !== undefined || isErrorResult(script.result));
  });
  if (spared === undefined) return;
  const remedy = "run with --serve, so that its tools give the case's results";
  throw new TargetError('bad_request', `the case has ${spared.name} fail, but the app ran it and it worked; ${remedy}`);
}
