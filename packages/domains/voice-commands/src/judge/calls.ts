import type { Tool, ToolCall } from '@rehearse/core';
import { type CallMatch, compareCalls, type ExpectedCall } from '@rehearse/matchers';
import type { Round, ScriptedCall, Turn } from '../spec.js';

export interface TurnCalls extends CallMatch {
  /** Each retry, with the index of the expected call that it repeats. */
  retries: ReadonlyMap<ToolCall, number>;
}

const NO_RETRIES: ReadonlyMap<ToolCall, number> = new Map();

export function callsOf(rounds: readonly Round[]): ToolCall[] {
  return rounds.length === 1 ? (rounds[0]?.calls ?? []) : rounds.flatMap((round) => round.calls);
}

export function textOf(rounds: readonly Round[]): string {
  return rounds
    .map((round) => round.text.trim())
    .filter(Boolean)
    .join('\n');
}

/** The calls of all its choices. */
export function possibleCalls({ calls, choices }: Turn): readonly ScriptedCall[] {
  return choices ? [...new Set(choices.flat())] : calls;
}

/** The turn with the choice of calls that is closest to those made so far. A wrong call is worse than a missing one. */
export function chosenFor(turn: Turn, rounds: readonly Round[], tools: readonly Tool[] | undefined): Turn {
  if (turn.choices === undefined) return turn;
  const scored = turn.choices.map((calls) => {
    const own = { ...turn, calls };
    const kinds = matchTurn(own, withoutLookUps(own, rounds, tools), tools).mismatches.map(({ kind }) => kind);
    const costs = kinds.map((kind) => (kind === 'missing_call' ? 1 : /parameters$/.test(kind) ? 100 : 1000));
    return { own, cost: costs.reduce((sum: number, cost) => sum + cost, 0) };
  });
  return scored.reduce((best, next) => (next.cost < best.cost ? next : best)).own;
}

/** Matches every call of every round against the turn. One correct retry after a tool's error is allowed. */
export function matchTurn(turn: Turn, rounds: readonly Round[], tools: readonly Tool[] | undefined): TurnCalls {
  const calls = callsOf(rounds);
  const allow = turn.anyCall ? calls.map((call) => call.name) : turn.allow;
  const rules = { ordered: turn.ordered, never: turn.never, allow, tools };
  const match = compareCalls(calls, turn.calls, rules);
  if (!rounds.some((round) => round.failed.length > 0)) return { retries: NO_RETRIES, ...match };

  const retries = new Map<ToolCall, number>();
  for (const [index, wanted] of turn.calls.entries()) {
    const failedIn = rounds.findIndex((round) => round.failed.some((at) => round.calls[at] === match.paired[index]));
    const isRetry = (call: ToolCall): boolean =>
      !retries.has(call) &&
      !compareCalls([call], [wanted], { never: turn.never, tools }).mismatches.length &&
      !turn.calls.some((other, at) => match.paired[at] === call && fits(call, other));
    const retry = failedIn === -1 ? undefined : callsOf(rounds.slice(failedIn + 1)).find(isRetry);
    if (retry !== undefined) retries.set(retry, index);
  }
  return {
    ...compareCalls(
      calls.filter((call) => !retries.has(call)),
      turn.calls,
      rules,
    ),
    retries,
  };
}

/** The rounds without calls that are merely allowed and do not match an expected call. */
export function withoutLookUps(
  turn: Turn,
  rounds: readonly Round[],
  tools: readonly Tool[] | undefined,
): readonly Round[] {
  const { allow, never } = turn;
  if (!allow?.length) return rounds;
  const isLookUp = (call: ToolCall): boolean =>
    compareCalls([call], [], { allow, never, tools }).mismatches.length === 0 &&
    !turn.calls.some((wanted) => fits(call, wanted));
  return rounds.map((round) => {
    const calls = round.calls.filter((call) => !isLookUp(call));
    const failed = round.failed.map((at) => calls.indexOf(round.calls[at] as ToolCall)).filter((at) => at !== -1);
    return { ...round, calls, failed };
  });
}

export function fits(call: ToolCall, wanted: ExpectedCall): boolean {
  return compareCalls([call], [wanted]).mismatches.length === 0;
}
