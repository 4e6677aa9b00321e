import { isObject } from '@rehearse/core';
import type { MatcherResult, MatchersFor } from '@rehearse/core/expect';
import { percent } from '../judge/checks.js';
import { failuresOf, type NavigationResult } from '../judge/result.js';
import type { NavigationAssertions } from './assertions.js';

/** Throws on anything else, so that `.not` cannot pass on a promise or on nothing. */
function asResult(received: unknown, matcher: string): NavigationResult {
  if (isObject(received) && isObject(received.scores) && isObject(received.arena) && Array.isArray(received.checks))
    return received as unknown as NavigationResult;
  const hint = received instanceof Promise ? '; await it first' : '';
  throw new TypeError(`${matcher} needs the result of runArena or of a simulator${hint}`);
}

function verdict(pass: boolean, { arena }: NavigationResult, wanted: string, happened: string): MatcherResult {
  return {
    pass,
    message: (): string => `${arena.name}: expected the robot ${pass ? 'not ' : ''}to ${wanted}, but ${happened}`,
  };
}

export const matchers: MatchersFor<NavigationAssertions> = {
  toPassArena(received: unknown): MatcherResult {
    const result = asResult(received, 'toPassArena');
    const failures = failuresOf(result).map(({ message }) => message);
    return verdict(
      result.passed,
      result,
      'pass',
      result.passed ? 'it met every criterion' : `it failed: ${failures.join('; ')}`,
    );
  },
  toReachGoal(received: unknown, { withinCycles }: { withinCycles?: number } = {}): MatcherResult {
    const result = asResult(received, 'toReachGoal');
    const { goal_reached, goal_distance_m, cycles } = result.scores;
    if (goal_reached === null)
      throw new TypeError(`toReachGoal needs an arena with a goal, and ${result.arena.name} has none`);
    const wanted = withinCycles === undefined ? 'reach the goal' : `reach the goal within ${withinCycles} cycles`;
    const happened = `${goal_reached ? 'it arrived' : `it was ${goal_distance_m} m away`} after ${cycles} cycles`;
    return verdict(goal_reached && cycles <= (withinCycles ?? cycles), result, wanted, happened);
  },
  toAvoidCollisions(received: unknown, { clearanceM = 0 }: { clearanceM?: number } = {}): MatcherResult {
    const result = asResult(received, 'toAvoidCollisions');
    const { collisions, least_clearance_m } = result.scores;
    const wanted = clearanceM > 0 ? `keep ${clearanceM} m from everything` : 'avoid collisions';
    const [first] = result.collisions;
    const happened = first
      ? `it had ${collisions}, the first at (${first.x}, ${first.y})`
      : `its least clearance was ${least_clearance_m} m`;
    return verdict(collisions === 0 && least_clearance_m >= clearanceM, result, wanted, happened);
  },
  toExplore(received: unknown, share: number): MatcherResult {
    const result = asResult(received, 'toExplore');
    if (!(share > 0 && share <= 1)) throw new RangeError(`toExplore takes a share above 0 and up to 1, not ${share}`);
    const { coverage } = result.scores;
    return verdict(coverage >= share, result, `see ${percent(share)} of the floor`, `it saw ${percent(coverage)}`);
  },
  toDeclareUnreachable(received: unknown): MatcherResult {
    const result = asResult(received, 'toDeclareUnreachable');
    const check = result.checks.find(({ name }) => name === 'unreachable');
    if (check === undefined) throw new TypeError('toDeclareUnreachable needs an arena with "expect: unreachable"');
    return verdict(check.passed === true, result, 'explore and then give up', `it ${check.message}`);
  },
};
