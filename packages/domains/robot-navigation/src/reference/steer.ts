import { type Point, type Pose, wrapAngle } from '@rehearse/core';
import { Footprint } from '../geometry/footprint.js';
import { type Motion, poseAlong, travelOf, turnThenDrive } from '../geometry/motion.js';
import {
  type Bounds,
  bearing,
  boundsOf,
  centreOf,
  contains,
  distance,
  distanceToBox,
  distanceToSegment,
  segment,
  squareAround,
} from '../geometry/shapes.js';
import { bestFirst } from '../grid/best-first.js';
import { DistanceField } from '../grid/distance-field.js';
import { COMFORT_M, type Floor } from './floor.js';
import type { Intent } from './intent.js';
import type { Scene } from './read-scene.js';

export interface Move {
  turn: number;
  drive: number;
}

/** A place that some moves from here lead to. */
interface Step extends Move {
  pose: Pose;
  depth: number;
  cost: number;
  /** The remaining cost from here, according to the distance field. */
  left: number;
  before?: Step;
}

const HEADINGS = 24;
const ZONE_MARGIN_M = 0.08;
const USUAL_APART_M = 0.3;
const SAMPLE_M = 0.04;
/** A plan among people looks this many cycles ahead. In the first few, anyone may also turn back. */
const HORIZON = 8;
const TURN_BACK_CYCLES = 2;
/** How far a plan may back up, to make room for a person or for a turn. */
const RETREAT_M = 3;
const MOST_STEPS = 600;

/** Plans a few moves ahead, along the cheapest way over the floor and clear of where people will be. */
export class Steering {
  private readonly footprint: Footprint;
  /** The room to keep from a solid point. The built-in loop keeps its own, and its grid is coarse. */
  private readonly margin: number;

  constructor(
    private readonly scene: Scene,
    private readonly floor: Floor,
    private readonly intent: Intent,
  ) {
    this.footprint = new Footprint(scene.scan ? scene.body : { radius_m: scene.body.radius_m });
    this.margin = scene.scan ? 0.015 : -0.02;
  }

  /** The first move towards a place, or towards unseen floor. Undefined when no way is known. */
  moveTowards(target: Point | Bounds | 'unseen'): Move | undefined {
    const { scene, footprint } = this;
    const field = this.fieldTo(target);
    const start: Step = { turn: 0, drive: 0, pose: scene.pose, depth: 0, cost: 0, left: field.at(scene.pose) };
    if (!Number.isFinite(start.left)) return undefined;
    const point = target !== 'unseen' && 'x' in target ? target : undefined;
    const hasPeople = scene.people.length > 0;
    const isThere = ({ pose, left }: Step): boolean =>
      point ? distance(pose, point) < 0.005 || (left < 0.1 && left < start.left - 0.02) : left < 0.06;
    const enough = footprint.isDisc ? 2.5 * scene.step : 4 * footprint.outerRadius;
    const grain = hasPeople ? scene.step / 2 : scene.step / 5;
    let step = bestFirst<Step>({
      start,
      next: (from) => this.stepsFrom(from, field, point),
      priorityOf: ({ cost, left }) => cost + (1.5 * left) / scene.step,
      keyOf: ({ pose, depth }) => {
        const heading = footprint.isDisc ? 0 : Math.round((pose.rotation * HEADINGS) / (2 * Math.PI));
        return [Math.round(pose.x / grain), Math.round(pose.y / grain), heading, hasPeople && depth].join();
      },
      isAllowed: (next) => this.gapToPeople(next) >= 0 && this.isClear(next),
      isDone: (next) => isThere(next) || (hasPeople ? next.depth >= HORIZON : next.left < start.left - enough),
      limit: MOST_STEPS,
    });
    while (step?.before?.before !== undefined) step = step.before;
    return step ?? this.lastResort(start, field);
  }

  /** With no plan, it backs away from people, or else takes the best single move. */
  private lastResort(start: Step, field: DistanceField): Move | undefined {
    const steps = [...this.stepsFrom(start, field)].filter((step) => this.isClear(step));
    const worth = (step: Step): number =>
      this.scene.people.length > 0
        ? this.gapToPeople(step) + this.gapToPeople({ ...step, before: step, depth: 2 })
        : -step.left;
    return steps.sort((a, b) => worth(b) - worth(a))[0];
  }

  private fieldTo(target: Point | Bounds | 'unseen'): DistanceField {
    const { floor, footprint, intent, scene } = this;
    const { lattice, room } = floor;
    const rates = new Float32Array(lattice.size);
    const hasRules = intent.keepOff.length + scene.team.length > 0;
    const rateAt = (cell: number): number => {
      if (rates[cell] === 0) {
        const gap = Math.min(room[cell] as number, hasRules ? this.roomBesideRules(lattice.centreOf(cell)) : Infinity);
        const squeeze = Math.max(0, 1 - (gap - footprint.innerRadius - this.margin) / COMFORT_M);
        rates[cell] = squeeze > 1 ? Number.POSITIVE_INFINITY : 1 + 2 * squeeze * squeeze;
      }
      return rates[cell] as number;
    };
    const retreat = footprint.isDisc && scene.people.length === 0 ? scene.step : RETREAT_M;
    return new DistanceField(lattice, this.targetsFor(target), rateAt, { cell: lattice.cellAt(scene.pose), retreat });
  }

  private *targetsFor(target: Point | Bounds | 'unseen'): Generator<[cell: number, cost: number]> {
    const { lattice, seen } = this.floor;
    if (target === 'unseen') {
      for (let cell = 0; cell < lattice.size; cell++) if (seen[cell] === 0) yield [cell, 0];
      return;
    }
    const box = 'x' in target ? squareAround(target, 0) : inset(target);
    // The built-in loop shows only a window of a large world, so any cell will do for a place that is outside it.
    const isOutside = this.scene.grid !== undefined && !contains(lattice.bounds, centreOf(box));
    const reach = 'x' in target ? this.footprint.innerRadius + 0.1 : lattice.step / 2;
    const corners = [
      { x: box.min_x, y: box.min_y },
      { x: box.max_x, y: box.max_y },
    ];
    for (const cell of lattice.cellsIn(isOutside ? lattice.bounds : boundsOf(corners, reach))) {
      const away = distanceToBox(box, lattice.centreOf(cell));
      if (isOutside || away <= reach) yield [cell, away * (isOutside ? 4 : 1.5)];
    }
  }

  /** The distance from a point to the zones to keep off, and to other robots. */
  private roomBesideRules(point: Point): number {
    let least = Number.POSITIVE_INFINITY;
    for (const zone of this.intent.keepOff) least = Math.min(least, distanceToBox(zone, point) - ZONE_MARGIN_M);
    for (const other of this.scene.team) least = Math.min(least, distance(other, point) - this.footprint.outerRadius);
    return least;
  }

  private *stepsFrom(before: Step, field: DistanceField, aim?: Point): Generator<Step> {
    const { step: longest, people } = this.scene;
    const { lattice, room } = this.floor;
    const stepTo = (heading: number, drive: number): Step => {
      const turn = wrapAngle(heading - before.pose.rotation);
      const pose = poseAlong(turnThenDrive(before.pose, turn, drive)[1], 1);
      const squeeze = Math.max(
        0,
        1 - ((room[lattice.cellAt(pose)] as number) - this.footprint.innerRadius) / COMFORT_M,
      );
      const cost = before.cost + 1 + squeeze + (drive < 0 ? 1 : 0) + 0.02 * Math.abs(turn) + 0.1 * Math.abs(drive);
      return { turn, drive, pose, depth: before.depth + 1, cost, left: field.at(pose), before };
    };
    if (aim && distance(before.pose, aim) <= longest)
      yield stepTo(bearing(before.pose, aim), distance(before.pose, aim));
    if (people.length > 0) yield stepTo(before.pose.rotation, 0);
    const drives = this.footprint.isDisc ? [longest, longest / 3] : [longest, longest / 3, -longest / 2];
    for (let index = 0; index < HEADINGS; index++)
      for (const drive of drives) yield stepTo((2 * Math.PI * index) / HEADINGS, drive);
  }

  /** If the robot is already too close to something, it only must not get closer. */
  private isClear({ before, turn, drive, pose }: Step): boolean {
    const { footprint, margin, floor, scene } = this;
    const from = before?.pose ?? pose;
    const line = segment(from, pose);
    const near = floor.points.filter(({ x, y }) => distanceToSegment(x, y, line) < footprint.outerRadius + margin);
    const gapAt = (at: Pose): number => {
      let least = this.intent.keepOff.reduce(
        (gap, zone) => Math.min(gap, footprint.gapToArea(at, zone) - ZONE_MARGIN_M / 2),
        1,
      );
      for (const other of scene.team) least = Math.min(least, distance(at, other) - 2 * footprint.outerRadius - 0.01);
      for (const point of near) least = Math.min(least, footprint.gapToPoint(at, point) - margin);
      return least;
    };
    const allowed = Math.min(0, gapAt(from)) - 1e-9;
    return turnThenDrive(from, turn, drive).every((motion) =>
      posesAlong(motion, footprint).every((at) => gapAt(at) >= allowed),
    );
  }

  /** The gap to the nearest person, minus the distance that must be kept. */
  private gapToPeople({ before, pose, depth }: Step): number {
    const from = before?.pose ?? pose;
    const apart = (this.intent.apart ?? USUAL_APART_M) + 0.05 + this.scene.body.radius_m;
    let least = Number.POSITIVE_INFINITY;
    for (const { x, y, radius, velocity } of this.scene.people) {
      for (let share = 0.25; share <= 1; share += 0.25) {
        const time = depth - 1 + share;
        const back = depth <= TURN_BACK_CYCLES ? -time : time;
        const places = {
          x1: x + velocity.x * time,
          y1: y + velocity.y * time,
          x2: x + velocity.x * back,
          y2: y + velocity.y * back,
        };
        const away = distanceToSegment(from.x + (pose.x - from.x) * share, from.y + (pose.y - from.y) * share, places);
        least = Math.min(least, away - radius - apart);
      }
    }
    return least;
  }
}

/** Well inside a zone, so that a step that ends a little off still enters it. */
function inset({ min_x, max_x, min_y, max_y }: Bounds): Bounds {
  const by = Math.min(0.15, (max_x - min_x) / 2, (max_y - min_y) / 2);
  return { min_x: min_x + by, max_x: max_x - by, min_y: min_y + by, max_y: max_y - by };
}

function posesAlong(motion: Motion, footprint: Footprint): Pose[] {
  const length = Math.ceil(travelOf(motion, footprint) / SAMPLE_M);
  return Array.from({ length }, (_, index) => poseAlong(motion, (index + 1) / length));
}
