import { round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import type { Run } from '../play/navigate.js';
import type { Ending } from '../simulator/episode.js';

/** A score is null where it has no meaning, such as SPL with no goal, or model calls in the user's own loop. */
export interface Scores {
  ending: Ending;
  goal_reached: boolean | null;
  goal_distance_m: number | null;
  cycles: number;
  collisions: number;
  /** The share of the reachable floor that the sensors saw. */
  coverage: number;
  peak_stuck: number;
  path_length_m: number;
  shortest_path_m: number | null;
  /** Success weighted by path length (Anderson et al., 2018). */
  spl: number | null;
  /** Beside the body, up to 1 m. */
  least_clearance_m: number;
  /** Only where there are people: the least gap between the body and one of them. */
  least_person_distance_m?: number;
  map_accuracy: number | null;
  prediction_accuracy: number | null;
  model_calls: number | null;
  invalid_replies: number | null;
  corrections: number | null;
  coherence: number | null;
}

/** Shares are rounded down, so that one that falls short never shows as enough. */
function share(value: number): number {
  return Math.floor(value * 1000 + 1e-6) / 1000;
}

function shareIfAny(value: number | undefined): number | null {
  return value === undefined ? null : share(value);
}

export function scoresOf({ goal, proof }: Arena, { trace, log }: Run): Scores {
  const { shortest_m: shortest } = proof;
  const efficiency = shortest === null || trace.drivenM <= shortest ? 1 : shortest / trace.drivenM;
  return {
    ending: trace.ending,
    goal_reached: goal === null ? null : trace.goalReached,
    goal_distance_m: trace.goalDistanceM === null ? null : round(trace.goalDistanceM, 3),
    cycles: trace.cycles,
    collisions: trace.collisions.length,
    coverage: share(trace.coverage),
    peak_stuck: trace.peakStuck,
    path_length_m: round(trace.drivenM, 3),
    shortest_path_m: shortest === null ? null : round(shortest, 3),
    spl: shortest === null ? null : share(trace.goalReached ? efficiency : 0),
    least_clearance_m: share(trace.leastClearanceM),
    ...(trace.nearestPerson && { least_person_distance_m: share(Math.max(0, trace.nearestPerson.gap)) }),
    map_accuracy: shareIfAny(log?.mapAccuracy),
    prediction_accuracy: shareIfAny(log?.predictionAccuracy),
    model_calls: log?.modelCalls ?? null,
    invalid_replies: log?.invalidReplies ?? null,
    corrections: log?.corrections ?? null,
    coherence: shareIfAny(log?.coherence),
  };
}
