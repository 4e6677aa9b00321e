import { type CallOutcome, type ExecutedCall, isObject, type World } from '@rehearse/core';
import { isErrorResult } from '@rehearse/reading';
import { chosenFor, matchTurn, withoutLookUps } from '../judge/calls.js';
import type { Round, Turn } from '../spec.js';
import { executedRound } from './executed.js';
import { resultOf, type ToolEnvironment } from './results.js';

function errorIn(result: unknown): string | undefined {
  if (!isErrorResult(result)) return undefined;
  const error = isObject(result) ? (result.error ?? result) : result;
  return typeof error === 'string' ? error : JSON.stringify(error);
}

/** Gives the turn's results to an app that calls its tools while it works on a reply. */
export function worldOf(written: Turn, earlier: readonly Round[], environment: ToolEnvironment): World {
  const rounds = [...earlier];
  const tools = environment.spec.toolbox?.tools;
  return {
    async call(call: ExecutedCall): Promise<CallOutcome> {
      const [round] = executedRound(call, 0);
      rounds.push(round);
      const turn = chosenFor(written, rounds, tools);
      const match = matchTurn(turn, withoutLookUps(turn, rounds, tools), tools);
      const isWrong = match.mismatches.some(({ kind }) => kind !== 'missing_call');
      // A real tool never runs a wrong call.
      const result = await resultOf(
        round.calls[0] ?? call,
        turn,
        match,
        isWrong ? { ...environment, execute: undefined } : environment,
      );
      const error = errorIn(result);
      if (error !== undefined) round.failed.push(0);
      return { result, error };
    },
  };
}
