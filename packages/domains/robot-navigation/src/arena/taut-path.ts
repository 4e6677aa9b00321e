import type { Point } from '@rehearse/core';
import { advance, bearing, distance } from '../geometry/shapes.js';
import type { Survey } from './survey.js';

/** Straightens a grid path, since a robot is not limited to eight directions. The result has closely spaced points. */
export function pulledTaut(survey: Survey, points: readonly Point[]): Point[] {
  const { step } = survey.lattice;
  const backwards = tighten(survey, subdivide(tighten(survey, points), step).reverse());
  return subdivide(backwards.reverse(), step / 5);
}

function tighten(survey: Survey, path: readonly Point[]): Point[] {
  const taut = path.slice(0, 1);
  for (let from = 0; from < path.length - 1; ) {
    const reaches = (index: number): boolean =>
      index < path.length && survey.canDrive(path[from] as Point, path[index] as Point);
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
