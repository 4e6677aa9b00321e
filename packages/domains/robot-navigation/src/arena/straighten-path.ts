import type { Point } from '@rehearse/core';
import { advance, bearing, distance } from '../geometry/shapes.js';
import type { ClearanceGrid } from './clearance-grid.js';

/** Straightens a grid path, since a robot is not limited to eight directions. The result has closely spaced points. */
export function straightenPath(clearanceGrid: ClearanceGrid, points: readonly Point[]): Point[] {
  const { step } = clearanceGrid.lattice;
  const backwards = tighten(clearanceGrid, subdivide(tighten(clearanceGrid, points), step).reverse());
  return subdivide(backwards.reverse(), step / 5);
}

function tighten(clearanceGrid: ClearanceGrid, path: readonly Point[]): Point[] {
  const taut = path.slice(0, 1);
  for (let from = 0; from < path.length - 1; ) {
    const reaches = (index: number): boolean =>
      index < path.length && clearanceGrid.canDrive(path[from] as Point, path[index] as Point);
    let [to, stride] = [from + 1, 1];
    for (; reaches(to + stride); stride *= 2) to += stride;
    for (; stride >= 1; stride /= 2) if (reaches(to + stride)) to += stride;
    taut.push(path[to] as Point);
    from = to;
  }
  return taut;
}

function subdivide(path: readonly Point[], spacing: number): Point[] {
  return path.flatMap((point, index) => {
    const next = path[index + 1] ?? point;
    const length = Math.max(1, Math.ceil(distance(point, next) / spacing));
    return Array.from({ length }, (_, part) => advance(point, bearing(point, next), part * spacing));
  });
}
