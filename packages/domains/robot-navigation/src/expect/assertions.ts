export interface NavigationAssertions<Result = void> {
  /** Every criterion of the arena is met. */
  toPassArena(): Result;
  toReachGoal(options?: { withinCycles?: number }): Result;
  /** No collision, and at least this much room beside the robot all the way. */
  toAvoidCollisions(options?: { clearanceM?: number }): Result;
  /** At least this share of the reachable floor was seen, from 0 to 1. */
  toExplore(share: number): Result;
  /** The robot explored what it can reach, and then gave up. */
  toDeclareUnreachable(): Result;
}
