import { type Point, wrapAngle } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { COMFORT_M } from '../arena/clearance-grid.js';
import { advance, bearing, boxAround, distance, distanceToSegment, segment, toRadians } from '../geometry/shapes.js';
import type { Robot, Sensed } from '../simulator/robot.js';
import { SEEN_NEAR } from '../simulator/scan.js';
import type { Planner, Route } from './planner.js';

export type MoveResult = 'success' | 'blocked' | 'collision';

export interface Course {
  route: Route;
  /** A last point past the route's cells, driven to when there is room. */
  end?: Point;
}

interface Waypoint extends Point {
  room: number;
}

const LOOK_AHEAD_M = 1;
const MOST_LEGS = 8;
const SHORTEST_LEG_M = 0.002;
/** A shortcut may pass this much closer to a wall than the route does. */
const CORNER_CUT_M = 0.02;

/** Follows a route for one cycle, in straight legs that the latest scan shows to be clear. */
export class Driver {
  /** Where each beacon was last seen. */
  readonly landmarks = new Map<string, Point>();
  private absorbed: Sensed | undefined;

  constructor(
    private readonly robot: Robot,
    private readonly planner: Planner,
    private readonly arena: Arena,
  ) {}

  /** Senses, and puts what is new on the map. */
  look(): Sensed {
    const sensed = this.robot.sense();
    if (sensed === this.absorbed) return sensed;
    const { pose, scan, beacons } = sensed;
    this.absorbed = sensed;
    this.planner.map.absorb(pose, scan);
    for (const beacon of beacons)
      this.landmarks.set(beacon.name, advance(pose, pose.rotation + beacon.bearing, beacon.distance));
    return sensed;
  }

  async turn(radians: number): Promise<void> {
    await this.robot.turn(wrapAngle(radians));
    this.look();
  }

  /** Turns once round in whole views. A sensor that sees all round has no need to. */
  async lookAround(): Promise<void> {
    const views = Math.ceil(360 / this.arena.sensor.fov_deg);
    this.look();
    for (let view = 0; views > 1 && view < views; view++) await this.turn((2 * Math.PI) / views);
  }

  /** Takes new readings all round. */
  async lookAfresh(): Promise<void> {
    this.robot.dropReading();
    await this.lookAround();
  }

  async follow(course: Course): Promise<MoveResult> {
    const { robot } = this;
    const budget = this.arena.robot.step_m;
    let waypoints = this.waypointsOf(course, budget + LOOK_AHEAD_M);
    let left = budget;
    for (let leg = 0; leg < MOST_LEGS && left > SHORTEST_LEG_M && waypoints.length > 0; leg++) {
      const index = this.farthestInReach(waypoints);
      const aim = waypoints[index];
      if (aim === undefined) break;
      const away = distance(robot.odometry, aim);
      const metres = Math.min(left, away);
      if (metres > SHORTEST_LEG_M) {
        await this.turn(bearing(robot.odometry, aim) - robot.odometry.rotation);
        await this.checkFlanks(metres);
        // The turn may have shown something new, or the wheels may not have turned as told.
        if (!this.isClear(this.ahead(metres), this.planner.map.keepOff)) continue;
        const result = await robot.drive(metres);
        this.look();
        if (result === 'collision') return result;
        left -= metres;
      }
      if (away <= metres) waypoints = waypoints.slice(index + 1);
    }
    if (left > SHORTEST_LEG_M) await this.lookAround();
    return left < budget || waypoints.length === 0 ? 'success' : 'blocked';
  }

  /** The route's waypoints, each with the smallest clearance on the way to it. */
  private waypointsOf({ route, end }: Course, metres: number): Waypoint[] {
    const { lattice, clearance, keepOff } = this.planner.map;
    const count = Math.ceil(metres / lattice.step);
    let room = this.arena.robot.radius_m + COMFORT_M;
    const waypoints = route.slice(0, count).map((cell) => {
      room = Math.min(room, clearance[cell] as number);
      return { ...lattice.centreOf(cell), room: Math.max(keepOff, room - CORNER_CUT_M) };
    });
    return end === undefined || route.length > count
      ? waypoints
      : [...waypoints, { x: end.x, y: end.y, room: waypoints.at(-1)?.room ?? keepOff }];
  }

  private farthestInReach(waypoints: readonly Waypoint[]): number {
    const { keepOff } = this.planner.map;
    const roomy = waypoints.findLastIndex((point) => this.isClear(point, point.room));
    return roomy > 0 ? roomy : waypoints.slice(0, 3).findLastIndex((point) => this.isClear(point, keepOff));
  }

  private isClear(to: Point, room: number): boolean {
    const from = this.robot.odometry;
    const line = segment(from, to);
    const { avoid, map } = this.planner;
    const missesOthers = avoid.every(
      (disc) =>
        distanceToSegment(disc.x, disc.y, line) >=
        Math.min(disc.radius - map.lattice.step / 4, distance(from, disc)) - 1e-9,
    );
    return missesOthers && map.points.isClear(from, to, room);
  }

  private ahead(metres: number): Point {
    return advance(this.robot.odometry, this.robot.odometry.rotation, metres);
  }

  /**
   * A camera cannot see what the robot's sides will pass, so look both ways unless that area was seen from close by.
   */
  private async checkFlanks(metres: number): Promise<void> {
    const { fov_deg } = this.arena.sensor;
    if (fov_deg >= 180) return;
    const { lattice, confidence, keepOff } = this.planner.map;
    const line = segment(this.robot.odometry, this.ahead(metres));
    const reach = keepOff + 1.5 * lattice.step;
    const isUnsure = (cell: number): boolean => {
      const { x, y } = lattice.centreOf(cell);
      return (confidence[cell] as number) < SEEN_NEAR && distanceToSegment(x, y, line) <= reach;
    };
    if (!lattice.cellsIn(boxAround(line, reach)).some(isUnsure)) return;
    const { rotation } = this.robot.odometry;
    const glances = Math.ceil((90 - fov_deg / 2) / fov_deg);
    const sides = Array.from({ length: glances }, (_, index) => toRadians(fov_deg) * (index + 1));
    for (const offset of [...sides, ...sides.map((angle) => -angle), 0])
      await this.turn(rotation + offset - this.robot.odometry.rotation);
  }
}
