import type { Point } from '@rehearse/core';
import { COMFORT_M } from '../arena/clearance-grid.js';
import { advance, bearing, distance, squareAround } from '../geometry/shapes.js';
import type { RobotMap } from '../mapping/robot-map.js';

const SEARCH_M = 2;
const STRIDE_M = 0.4;

/** The next place on a walk that keeps the nearest known wall on the right. */
export function placeAlongWall(map: RobotMap, here: Point): Point | undefined {
  const nearestTo = (place: Point): Point | undefined =>
    map.points
      .near(squareAround(place, SEARCH_M))
      .reduce<Point | undefined>(
        (best, point) => (best === undefined || distance(place, point) < distance(place, best) ? point : best),
        undefined,
      );
  const standOff = map.settings.radius + COMFORT_M;
  const settle = (place: Point, wall: Point): Point => advance(wall, bearing(wall, place), standOff);
  // In short steps, so that the walk bends round an outer corner and turns in an inner one.
  let place = here;
  for (let walked = 0; walked < STRIDE_M; walked += STRIDE_M / 8) {
    const wall = nearestTo(place);
    if (wall === undefined) return undefined;
    place = advance(settle(place, wall), bearing(place, wall) + Math.PI / 2, STRIDE_M / 8);
  }
  return place;
}
