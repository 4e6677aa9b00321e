import { type Point, type Pose, round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import type { Footprint } from '../geometry/footprint.js';
import { isOverlap, type Motion, poseAlong, sweep, travelOf } from '../geometry/motion.js';
import { contains, distanceToBox } from '../geometry/shapes.js';
import type { Zone } from '../geometry/world.js';

/** The first time that any part of a robot was over a zone. `x` and `y` are its centre. */
export interface ZoneTouch extends Point {
  zone: string;
  cycle: number;
}

const SAMPLE_M = 0.005;
const MOST_ENTRIES = 50;

/** Follows one robot over the zones. Its centre enters a zone, and any part of its body touches one. */
export class ZoneLog {
  readonly touches: ZoneTouch[] = [];
  /** The latest zones that it entered, oldest first. */
  readonly entered: string[] = [];
  /** How many of the zones to visit it has entered, in their order. */
  visited = 0;
  /** It was in the goal's zone with no visit left to make. */
  hasArrived = false;
  private inside: Zone[] = [];

  constructor(
    private readonly arena: Arena,
    private readonly footprint: Footprint,
  ) {}

  get hasVisitedAll(): boolean {
    return this.visited >= (this.arena.visit?.length ?? 0);
  }

  follow(motion: Motion, cycle: number): void {
    this.touch(motion, cycle);
    const near = this.zonesNear(motion);
    const samples = near.length === 0 ? 1 : Math.max(1, Math.ceil(Math.abs(motion.drive) / SAMPLE_M));
    for (let sample = 1; sample <= samples; sample++) this.standAt(poseAlong(motion, sample / samples), near);
  }

  touch(motion: Motion, cycle: number): void {
    const { footprint, touches } = this;
    for (const zone of this.zonesNear(motion).filter(({ name }) => !touches.some((touch) => touch.zone === name))) {
      const gapAt = (share: number): number => footprint.gapToArea(poseAlong(motion, share), zone);
      const { gap, share } = sweep(gapAt, travelOf(motion, footprint));
      const { x, y } = poseAlong(motion, share);
      if (isOverlap(gap)) touches.push({ zone: zone.name, cycle, x: round(x, 3), y: round(y, 3) });
    }
  }

  private zonesNear({ from, drive }: Motion): Zone[] {
    const reach = Math.abs(drive) + this.footprint.outerRadius;
    return (this.arena.world.zones ?? []).filter((zone) => distanceToBox(zone, from) <= reach);
  }

  private standAt(pose: Pose, near: readonly Zone[]): void {
    const { visit, goal } = this.arena;
    const inside = near.filter((zone) => contains(zone, pose));
    for (const zone of inside) if (!this.inside.includes(zone)) this.entered.push(zone.name);
    this.entered.splice(0, this.entered.length - MOST_ENTRIES);
    this.inside = inside;
    const isIn = (name: string | undefined): boolean => inside.some((zone) => zone.name === name);
    while (isIn(visit?.[this.visited])) this.visited++;
    this.hasArrived ||= this.hasVisitedAll && isIn(goal?.zone);
  }
}
