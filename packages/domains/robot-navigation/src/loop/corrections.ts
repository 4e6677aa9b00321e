import { contains } from '../geometry/shapes.js';
import { cellsShownAt } from '../mapping/map-view.js';
import type { RobotMap } from '../mapping/robot-map.js';
import type { Correction } from './decision.js';

export const MOST_CORRECTIONS = 5;
export const LEAST_CONFIDENCE = 0.6;
/** In percent. A model cannot override a cell with higher confidence, and its own confidence is capped at this. */
const CONFIDENCE_CAP = 70;

/** Applies the corrections that are within the limits, and returns how many that was. */
export function applyCorrections(map: RobotMap, corrections: readonly Correction[]): number {
  let applied = 0;
  for (const { at, state, confidence } of corrections.slice(0, MOST_CORRECTIONS)) {
    if (confidence < LEAST_CONFIDENCE || !contains(map.lattice.bounds, at)) continue;
    const cells = cellsShownAt(map.lattice, at);
    const isFirm = (cell: number): boolean =>
      map.visits[cell] !== 0 || (map.confidence[cell] as number) > CONFIDENCE_CAP;
    if (cells.some(isFirm)) continue;
    for (const cell of cells) map.overwrite(cell, state, Math.min(CONFIDENCE_CAP, Math.round(confidence * 100)));
    applied++;
  }
  return applied;
}
