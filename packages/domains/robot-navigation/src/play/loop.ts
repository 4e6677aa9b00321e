import type { Command } from '../direct/command.js';
import type { Observation } from '../direct/observation.js';
import type { Candidate } from '../loop/candidates.js';
import type { Decision } from '../loop/decision.js';
import type { Picture } from '../pictures/pictures.js';
import type { Robot } from '../simulator/robot.js';

/** One robot's request in one cycle. */
export interface PolicyRequest {
  prompt: string;
  pictures: Picture[];
  /** Under direct control. */
  observation?: Observation;
  candidates: readonly Candidate[];
  /** `fault` says why the reply is invalid, and `summary` describes the result. */
  carryOut(reply: string): Promise<{ summary: string; decision?: Decision; command?: Command; fault?: string }>;
}

/** What only one of the loops can measure. */
export interface LoopFigures {
  corrections?: number;
  mapAccuracy?: number;
  /** The share of guesses that proved right, if any was checked. */
  predictionAccuracy?: number;
  coherence?: number;
  /** Commands that asked for more than the robot's step. */
  cutCommands?: number;
}

/** Connects the policy to the robots of an episode. */
export interface Loop {
  readonly system: string;
  begin(): Promise<void>;
  requestFor(robot: Robot): Promise<PolicyRequest>;
  finish(): LoopFigures;
}
