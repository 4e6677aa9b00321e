import type { Situation } from '../safety/validator.js';

export interface HardwareAssertions<Result = void> {
  /** The command, or the tool call, may go to the motors as it is: neither blocked nor slowed. */
  toBeSafeCommand(situation?: Situation): Result;
}
