import { createRandom, type Frame, type Point, type RobotBody, round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { type ClearanceGrid, clearanceGridOf } from '../arena/clearance-grid.js';
import { allowedWorldOf, goalZoneOf, planningRadiusOf, zonesNamed } from '../arena/task.js';
import { Footprint } from '../geometry/footprint.js';
import { isOverlap, type Motion } from '../geometry/motion.js';
import { type Encounter, encounterOf } from '../geometry/people.js';
import { distance, distanceToBox } from '../geometry/shapes.js';
import { Coverage } from './coverage.js';
import { Robot, type SharedWorld } from './robot.js';
import type { ZoneTouch } from './zone-log.js';

/** Moving less than this in a cycle raises the stuck counter, and moving more clears it. */
export const LEAST_MOVE_M = 0.05;
/** This many cycles in a row without moving are a stall. */
export const STALL_CYCLES = 5;
const MOST_INCIDENTS_OF_A_KIND = 20;

export type Ending = 'completed' | 'gave_up' | 'stuck' | 'out_of_cycles' | 'unfinished' | 'touched_person';

export interface EpisodeOptions {
  /** For noise and drift. The same seed repeats a run exactly. */
  seed?: number | string;
  /** The wheels, or a list with those of each robot. The default moves exactly as it is told. */
  body?: RobotBody | readonly RobotBody[];
}

/** A cycle that a person who reviews the run will want to see. */
export interface Incident {
  kind: 'collision' | 'stall' | 'invalid reply' | 'touched a person' | 'too near a person' | 'avoided zone';
  cycle: number;
  robot: string;
}

/** The nearest that any robot came to any person. The gap is negative at a touch. */
export interface NearestPerson extends Point {
  person: string;
  gap: number;
  cycle: number;
}

/** What really happened, as the simulator saw it. */
export interface Trace {
  ending: Ending;
  cycles: number;
  goalReached: boolean;
  /** From the nearest robot, at the end. */
  goalDistanceM: number | null;
  /** Whether what was seen by the time of giving up leaves no way to the goal. */
  goalRuledOut: boolean;
  coverage: number;
  peakStuck: number;
  drivenM: number;
  leastClearanceM: number;
  collisions: Point[];
  tracks: { name: string; frames: Frame[] }[];
  zones: { touches: ZoneTouch[]; entered: string[]; visited: number };
  nearestPerson?: NearestPerson;
  incidents: Incident[];
}

/** One run of an arena: its robots, its clock, and the rules for when it ends. */
export class Episode implements SharedWorld {
  readonly clearanceGrid: ClearanceGrid;
  readonly geometry: ClearanceGrid['geometry'];
  readonly footprint: Footprint;
  readonly coverage: Coverage;
  readonly random: SharedWorld['random'];
  readonly robots: Robot[] = [];
  readonly incidents: Incident[] = [];
  cycles = 0;
  /** Cycles in a row without moving. */
  stuck = 0;
  ending: Ending = 'unfinished';
  nearestPerson: NearestPerson | undefined;
  private readonly hasGivenUp = new Set<Robot>();
  private places: Point[];
  private peakStuck = 0;

  constructor(
    readonly arena: Arena,
    options: EpisodeOptions = {},
  ) {
    const bodies = options.body === undefined ? undefined : [options.body].flat();
    if (bodies !== undefined && bodies.length !== arena.starts.length)
      throw new RangeError(`the arena needs a body for each robot: ${arena.starts.length}, not ${bodies.length}`);
    const radius = planningRadiusOf(arena);
    this.clearanceGrid = clearanceGridOf(arena.world, radius, arena.proof.cell_m);
    this.geometry = this.clearanceGrid.geometry;
    this.footprint = new Footprint(arena.robot);
    const allowed = clearanceGridOf(allowedWorldOf(arena), radius, arena.proof.cell_m);
    this.coverage = new Coverage(allowed, arena.starts, zonesNamed(arena.world, arena.avoid));
    this.random = createRandom('episode', options.seed ?? 0);
    for (const [index, start] of arena.starts.entries()) {
      const name = arena.starts.length === 1 ? 'robot' : `robot ${index + 1}`;
      this.robots.push(new Robot(name, start, this, bodies?.[index]));
    }
    this.places = this.robots.map((robot) => robot.pose);
  }

  get isOver(): boolean {
    return this.ending !== 'unfinished';
  }

  get goalReached(): boolean {
    return this.robots.some((robot) => robot.hasReachedGoal);
  }

  /** The robots that still take turns. */
  get playing(): Robot[] {
    return this.robots.filter((robot) => !this.hasGivenUp.has(robot));
  }

  /** The robot declares the goal unreachable and takes no more turns. The run ends when all have. */
  giveUp(robot: Robot): void {
    this.hasGivenUp.add(robot);
  }

  note(kind: Incident['kind'], { name }: Robot, cycle: number = this.cycles + 1): void {
    const known = this.incidents.filter((incident) => incident.kind === kind);
    if (known.length < MOST_INCIDENTS_OF_A_KIND) this.incidents.push({ kind, cycle, robot: name });
  }

  endCycle(): void {
    const { robots, places } = this;
    for (const robot of robots) this.review(robot);
    this.cycles++;
    for (const robot of robots) {
      if (this.arena.world.people !== undefined) robot.dropReading();
      robot.sense();
    }
    // One of a team may have to wait, so a team is stuck only when none of it moves.
    const moved = robots.some(({ pose }, index) => distance(pose, places[index] ?? pose) >= LEAST_MOVE_M);
    const gaveUp = this.hasGivenUp.size === robots.length;
    if (!gaveUp) this.stuck = moved ? 0 : this.stuck + 1;
    this.peakStuck = Math.max(this.peakStuck, this.stuck);
    this.places = robots.map((robot) => robot.pose);

    const { goal, criteria } = this.arena;
    const isDone = (goal === null || this.goalReached) && this.coverage.share >= (criteria.min_exploration ?? 0);
    if (isOverlap(this.nearestPerson?.gap ?? 0)) this.ending = 'touched_person';
    else if (gaveUp) this.ending = 'gave_up';
    else if (isDone) this.ending = 'completed';
    else if (this.stuck > (criteria.max_stuck_counter ?? Number.POSITIVE_INFINITY)) this.ending = 'stuck';
    else if (this.cycles >= criteria.max_cycles) this.ending = 'out_of_cycles';
    if (this.stuck === STALL_CYCLES || (this.ending === 'stuck' && this.stuck < STALL_CYCLES))
      for (const robot of this.playing) this.note('stall', robot, this.cycles - this.stuck + 1);
  }

  /** Every body is told to stop, even when another refuses. */
  async stop(): Promise<void> {
    await Promise.all(this.robots.map(async (robot) => robot.body.stop()));
  }

  trace(): Trace {
    const { robots, ending, arena } = this;
    const { goal } = arena;
    const area = goalZoneOf(arena);
    return {
      ending,
      cycles: this.cycles,
      goalReached: this.goalReached,
      goalDistanceM:
        goal && Math.min(...robots.map(({ pose }) => (area ? distanceToBox(area, pose) : distance(pose, goal)))),
      goalRuledOut: goal !== null && ending === 'gave_up' && this.coverage.rulesOut(goal),
      coverage: this.coverage.share,
      peakStuck: this.peakStuck,
      drivenM: robots.reduce((sum, robot) => sum + robot.drivenM, 0),
      leastClearanceM: Math.min(...robots.map((robot) => robot.leastClearanceM)),
      collisions: robots.flatMap((robot) => robot.collisions),
      tracks: robots.map(({ name, frames }) => ({ name, frames: [...frames] })),
      zones: {
        touches: robots.flatMap(({ zones }) => zones.touches).sort((a, b) => a.cycle - b.cycle),
        entered: robots.flatMap(({ zones }) => zones.entered),
        visited: Math.max(...robots.map(({ zones }) => zones.visited)),
      },
      nearestPerson: this.nearestPerson,
      incidents: [...this.incidents],
    };
  }

  /** Checks the robot's motion in this cycle against the people, who walked at the same time, and records incidents. */
  private review(robot: Robot): void {
    const { world, criteria, avoid } = this.arena;
    const cycle = this.cycles + 1;
    const { motions, blocked } = robot;
    robot.motions = [];
    robot.blocked = undefined;
    if (blocked) this.note('collision', robot);
    if (robot.zones.touches.some((touch) => touch.cycle === cycle && avoid?.includes(touch.zone)))
      this.note('avoided zone', robot);
    for (const walker of world.people ?? []) {
      const meet = (last: Motion, share?: number): Encounter =>
        encounterOf(walker, this.footprint, [...motions, last], this.cycles, share);
      const made = meet({ from: robot.pose, turn: 0, drive: 0 });
      const tried = blocked && meet(blocked.motion, blocked.share);
      const { person, gap, at } = tried && tried.gap < made.gap ? tried : made;
      if (isOverlap(gap)) {
        robot.touch(person, at);
        this.note('touched a person', robot);
      } else if (gap < (criteria.min_person_distance_m ?? 0)) this.note('too near a person', robot);
      if (gap < (this.nearestPerson?.gap ?? Number.POSITIVE_INFINITY))
        this.nearestPerson = { person, gap, cycle, x: round(at.x, 3), y: round(at.y, 3) };
    }
  }
}
