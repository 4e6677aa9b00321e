import type { Point } from '@rehearse/core';
import { distance } from '../geometry/shapes.js';
import type { Destination, Planner, Route } from './planner.js';

/**
 * The robot cuts corners, so it rejoins a stored route at the nearest cell within this distance of the route's start.
 */
const REJOIN_M = 1.5;

/**
 * The route to the goal. It is kept until something new is seen near it, so that the robot does not flip between
 * routes.
 */
export class GoalRoute {
  private route: Route = [];
  private rooms: number[] = [];
  /** The map's `openings` when no way was found. */
  private closedAt = -1;

  constructor(
    private readonly planner: Planner,
    readonly goal: Destination,
  ) {}

  from(here: Point): Route | undefined {
    const { planner } = this;
    const { map } = planner;
    if (this.closedAt === map.openings) return undefined;
    const route = this.rest(here) ?? planner.routeTo(here, this.goal);
    if (route === undefined && planner.avoid.length === 0 && map.fits(map.lattice.cellAt(here)))
      this.closedAt = map.openings;
    this.route = route ?? [];
    this.rooms = this.route.map((cell) => map.clearance[cell] as number);
    return route;
  }

  private rest(here: Point): Route | undefined {
    const { planner, route, rooms } = this;
    const { lattice, clearance, points, keepOff } = planner.map;
    const last = route.at(-1);
    if (last === undefined || planner.avoid.length > 0 || !planner.arrives(last, this.goal)) return undefined;
    const aways = route
      .slice(0, Math.ceil(REJOIN_M / lattice.step))
      .map((cell) => distance(here, lattice.centreOf(cell)));
    const nearest = Math.min(...aways);
    const index = aways.indexOf(nearest);
    const rest = route.slice(index);
    const isUnchanged = rest.every((cell, offset) => (clearance[cell] as number) >= (rooms[index + offset] as number));
    const canRejoin =
      nearest <= Math.max(0.2, lattice.step) && points.isClear(here, lattice.centreOf(rest[0] as number), keepOff);
    return isUnchanged && canRejoin ? rest : undefined;
  }
}
