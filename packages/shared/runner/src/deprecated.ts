// Former names of exports, kept so that existing programs still work.
import type { ScheduledTarget } from './schedule.js';
import { TrialRunner, type TrialRunnerOptions } from './trial-runner.js';

/** @deprecated Use `TrialRunner`. */
export const Player: typeof TrialRunner = TrialRunner;
/** @deprecated Use `TrialRunner`. */
export type Player = TrialRunner;
/** @deprecated Use `TrialRunnerOptions`. */
export type PlayerOptions = TrialRunnerOptions;
/** @deprecated Use `ScheduledTarget`. */
export type Contestant = ScheduledTarget;
