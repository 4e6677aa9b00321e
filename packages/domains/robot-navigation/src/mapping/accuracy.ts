import { mean } from '@rehearse/core';
import type { ClearanceGrid } from '../arena/clearance-grid.js';
import type { RobotMap } from './robot-map.js';

/**
 * The mean of two accuracies: cells mapped as solid that are within a cell of something solid, and cells mapped as free
 * that really are. A single accuracy over all cells would be dominated by open floor.
 */
export function accuracyOf(map: RobotMap, truth: ClearanceGrid): number {
  const { size, step } = map.lattice;
  const solid = { held: 0, right: 0 };
  const free = { held: 0, right: 0 };
  for (let cell = 0; cell < size; cell++) {
    if (map.confidence[cell] === 0) continue;
    const room = truth.clearance[cell] as number;
    const isHeldSolid = map.solid[cell] === 1;
    const count = isHeldSolid ? solid : free;
    count.held++;
    if (isHeldSolid ? room <= step * 0.75 : room > 0) count.right++;
  }
  return mean([solid, free].filter(({ held }) => held > 0).map(({ held, right }) => right / held));
}
