import { type Frame, type Point, type Pose, type Random, type RobotBody, round, wrapAngle } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import type { Footprint } from '../geometry/footprint.js';
import { type Approach, chordOf, isOverlap, type Motion, poseAlong, sweep, travelOf } from '../geometry/motion.js';
import { advance, distance, distanceToSegment, segment, squareAround } from '../geometry/shapes.js';
import type { WorldGeometry } from '../geometry/world.js';
import type { Coverage } from './coverage.js';
import { type Scan, takeScan, withNoise } from './scan.js';
import { beaconsInView, peopleInView, type SeenBeacon, type SeenPerson, withPeople } from './visibility.js';
import { ZoneLog } from './zone-log.js';

/** What the robot senses, including its sensors' errors. */
export interface Sensed {
  /** By odometry, so it may have drifted. */
  pose: Pose;
  /** A scan of static objects only, for the map. */
  scan: Scan;
  /** The same with people in it, as a range sensor would give it. */
  ranges: Scan;
  beacons: SeenBeacon[];
  people: SeenPerson[];
}

/** What robots in one arena share. */
export interface SharedWorld {
  arena: Arena;
  footprint: Footprint;
  geometry: WorldGeometry;
  coverage: Coverage;
  random: Random;
  robots: readonly Robot[];
  /** The cycles that have ended. */
  cycles: number;
}

export type MoveOutcome = 'moved' | 'collision';

/** Clearance is measured up to this. */
const LARGEST_CLEARANCE_M = 1;

const idealBody: RobotBody = {
  turn: async (radians: number): Promise<number> => radians,
  drive: async (metres: number): Promise<number> => metres,
  stop: async (): Promise<void> => undefined,
};

/** Commands its body, and moves by what the body reports. A move that would hit something is not made. */
export class Robot {
  readonly frames: Frame[] = [];
  /** Where the robot's centre was at each contact. */
  readonly collisions: Point[] = [];
  readonly zones: ZoneLog;
  /** What it has done in the cycle under way. */
  motions: Motion[] = [];
  /** A move in this cycle that hit something. It is undone, but anything that it touched on the way still counts. */
  blocked: { motion: Motion; share: number } | undefined;
  pose: Pose;
  odometry: Pose;
  drivenM = 0;
  leastClearanceM: number;
  hasReachedGoal = false;
  private sensed: Sensed | undefined;

  constructor(
    readonly name: string,
    start: Pose,
    private readonly sharedWorld: SharedWorld,
    readonly body: RobotBody = idealBody,
  ) {
    const standing = { from: start, turn: 0, drive: 0 };
    this.pose = { ...start };
    this.odometry = { ...start };
    this.leastClearanceM = this.approachOf(standing).gap;
    this.zones = new ZoneLog(sharedWorld.arena, sharedWorld.footprint);
    this.zones.follow(standing, 0);
    this.record({ cycle: 0 });
    this.checkArrival();
  }

  sense(): Sensed {
    if (this.sensed !== undefined) return this.sensed;
    const { arena, geometry, coverage, random, cycles } = this.sharedWorld;
    const exact = takeScan(geometry, this.pose, arena.sensor);
    coverage.add(this.pose, exact);
    const beacons = beaconsInView(geometry, this.pose, exact);
    if (beacons.length > 0) this.odometry = { ...this.pose };
    const scan = withNoise(exact, arena.sensor.noise_m, random);
    const ranges = arena.world.people
      ? withNoise(withPeople(exact, arena, this.pose, cycles), arena.sensor.noise_m, random)
      : scan;
    const people = peopleInView(geometry, this.pose, exact, cycles);
    this.sensed = { pose: { ...this.odometry }, scan, ranges, beacons, people };
    return this.sensed;
  }

  /** Makes the next `sense` a new reading, with new noise, although the robot has not moved. */
  dropReading(): void {
    this.sensed = undefined;
  }

  async turn(radians: number): Promise<MoveOutcome> {
    if (Math.abs(radians) < 1e-9) return 'moved';
    const turned = reported(await this.body.turn(radians), 'turn');
    // Past one whole turn, the corners sweep nothing new.
    const swept = Math.abs(turned) > 4 * Math.PI ? Math.sign(turned) * 2 * Math.PI + (turned % (2 * Math.PI)) : turned;
    if (!(await this.move({ from: this.pose, turn: swept, drive: 0 }))) return 'collision';
    this.odometry = { ...this.odometry, rotation: wrapAngle(this.odometry.rotation + turned * (1 + this.slip())) };
    return 'moved';
  }

  async drive(metres: number): Promise<MoveOutcome> {
    if (metres === 0) return 'moved';
    const driven = reported(await this.body.drive(metres), 'drive');
    if (!(await this.move({ from: this.pose, turn: 0, drive: driven }))) return 'collision';
    const rotation = wrapAngle(this.odometry.rotation + driven * this.slip());
    this.odometry = { ...advance(this.odometry, rotation, driven * (1 + this.slip())), rotation };
    return 'moved';
  }

  /** Turns while driving. A custom body can only turn or drive, so it takes the chord of the arc. */
  async arc(radians: number, metres: number): Promise<MoveOutcome> {
    if (metres === 0) return this.turn(radians);
    if (this.body !== idealBody) {
      const isClear =
        (await this.turn(radians / 2)) === 'moved' && (await this.drive(chordOf(radians, metres))) === 'moved';
      return isClear ? this.turn(radians / 2) : 'collision';
    }
    if (!(await this.move({ from: this.pose, turn: radians, drive: metres }))) return 'collision';
    const turn = radians * (1 + this.slip()) + metres * this.slip();
    this.odometry = poseAlong({ from: this.odometry, turn, drive: metres * (1 + this.slip()) }, 1);
    return 'moved';
  }

  /** Puts a note on the cycle's last frame. A cycle that has not recorded the robot's pose gets a frame for it. */
  annotate(note: string): void {
    const last = this.frames.at(-1) as Frame;
    if (last.cycle !== this.sharedWorld.cycles + 1 || last.heading !== round(this.pose.rotation, 3)) this.record();
    Object.assign(this.frames.at(-1) as Frame, { note });
  }

  /** Counts a touch of a person, which is known only when the cycle has ended. */
  touch(person: string, { x, y }: Point): void {
    const last = this.frames.at(-1) as Frame;
    this.collisions.push({ x: round(x, 3), y: round(y, 3) });
    Object.assign(last, { alert: true, note: `${last.note}; touched ${person}` });
  }

  private async move(motion: Motion): Promise<boolean> {
    const { footprint, cycles } = this.sharedWorld;
    if (travelOf(motion, footprint) > 0) {
      const { gap, share } = this.approachOf(motion);
      this.leastClearanceM = Math.max(0, Math.min(this.leastClearanceM, gap));
      if (isOverlap(gap)) {
        const { x, y } = poseAlong(motion, share);
        this.collisions.push({ x: round(x, 3), y: round(y, 3) });
        this.blocked = { motion, share };
        this.zones.touch({ from: motion.from, turn: motion.turn * share, drive: motion.drive * share }, cycles + 1);
        this.record({ alert: true });
        await this.body.stop();
        return false;
      }
    }
    const { from, turn, drive } = motion;
    this.pose = turn === 0 ? { ...from, ...advance(from, from.rotation, drive) } : poseAlong(motion, 1);
    this.drivenM += Math.abs(drive);
    this.sensed = undefined;
    this.motions.push(motion);
    this.zones.follow(motion, cycles + 1);
    if (drive !== 0) this.record();
    this.checkArrival();
    return true;
  }

  private record(extra: Pick<Frame, 'alert' | 'cycle'> = {}): void {
    const { x, y, rotation } = this.pose;
    const cycle = this.sharedWorld.cycles + 1;
    this.frames.push({ x: round(x, 3), y: round(y, 3), heading: round(rotation, 3), cycle, ...extra });
  }

  private checkArrival(): void {
    const { arena, geometry } = this.sharedWorld;
    const { goal, criteria } = arena;
    if (goal === null || !this.zones.hasVisitedAll) return;
    // The goal must also be in sight, so that being near it on the other side of a wall does not count.
    this.hasReachedGoal ||=
      goal.zone === undefined
        ? distance(this.pose, goal) <= criteria.goal_tolerance_m && geometry.inSight(this.pose, goal)
        : this.zones.hasArrived;
  }

  /** The least room beside the body during a motion, which is negative at a contact. */
  private approachOf(motion: Motion): Approach {
    const { footprint, geometry, robots } = this.sharedWorld;
    const { from, turn, drive } = motion;
    const others = robots.filter((other) => other !== this).map(({ pose }) => pose);
    const radius = footprint.outerRadius;
    const swept = (): Approach => {
      const solids = geometry.near(squareAround(from, Math.abs(drive) + radius + LARGEST_CLEARANCE_M));
      const gapAt = (share: number): number => {
        const pose = poseAlong(motion, share);
        const toOthers = others.map((other) => footprint.gapToTwin(pose, other));
        return Math.min(footprint.gapToSolids(pose, solids, LARGEST_CLEARANCE_M), ...toOthers);
      };
      return sweep(gapAt, travelOf(motion, footprint));
    };
    if (!footprint.isDisc || turn !== 0) return swept();
    // A disc on a straight line has an exact answer.
    const end = advance(from, from.rotation, drive);
    const toOthers = others.map(({ x, y }) => distanceToSegment(x, y, segment(from, end)) - radius);
    const gap = Math.min(geometry.clearanceAlong(from, end, radius + LARGEST_CLEARANCE_M), ...toOthers) - radius;
    return { gap, share: isOverlap(gap) ? swept().share : 0 };
  }

  private slip(): number {
    const { arena, random } = this.sharedWorld;
    return arena.sensor.drift === 0 ? 0 : random.normal() * arena.sensor.drift;
  }
}

function reported(amount: number, command: string): number {
  if (Number.isFinite(amount)) return amount;
  throw new TypeError(`the body's ${command} must give the amount that it moved, and gave ${String(amount)}`);
}
