import { type Point, truncate } from '@rehearse/core';
import { SAFETY_MARGIN_M } from '../arena/clearance-grid.js';
import { givenGoalOf, instructionOf } from '../arena/task.js';
import { contains, distance, toRadians } from '../geometry/shapes.js';
import { viewOf } from '../mapping/map-view.js';
import type { Predictor } from '../mapping/prediction.js';
import { type Course, Driver, type MoveResult } from '../planning/driver.js';
import { GoalRoute } from '../planning/goal-route.js';
import type { Planner } from '../planning/planner.js';
import { placeAlongWall } from '../planning/wall-following.js';
import { HISTORY_LENGTH, place } from '../play/prompt-text.js';
import { type Episode, LEAST_MOVE_M, STALL_CYCLES } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import { type Candidate, candidatesFor, type PlannedCandidate } from './candidates.js';
import type { Action, Parsed } from './decision.js';
import type { PromptData } from './prompt.js';

const MOST_LOOKS = 20;
/** A target too close to a wall is moved to the nearest place within this distance where the robot fits. */
const TARGET_SLACK_M = 0.35;

/** The state that a team of robots shares. */
export interface TeamState {
  episode: Episode;
  planner: Planner;
  predictor?: Predictor;
  controllers: readonly RobotController[];
}

/** Runs one robot: briefs the policy, and carries out what it decides. */
export class RobotController {
  readonly driver: Driver;
  /** Where it was last sent, which the rest of the team keeps clear of. */
  claim: Point | undefined;
  private readonly goalRoute: GoalRoute | undefined;
  private offers: (PlannedCandidate & Candidate)[] = [];
  private history: string[] = [];
  private stuck = 0;
  private confidence = 0.5;
  private wasBlocked = false;

  constructor(
    readonly robot: Robot,
    private readonly teamState: TeamState,
  ) {
    const { criteria } = teamState.episode.arena;
    const goal = givenGoalOf(teamState.episode.arena);
    this.driver = new Driver(robot, teamState.planner, teamState.episode.arena);
    this.goalRoute = goal
      ? new GoalRoute(teamState.planner, { x: goal.x, y: goal.y, within: criteria.goal_tolerance_m })
      : undefined;
  }

  async preparePrompt(): Promise<PromptData> {
    const promptData = await this.assessWithRescans();
    const { planner, controllers } = this.teamState;
    const isMapInUse = controllers.some((controller) => controller !== this && controller.claim !== undefined);
    if (!this.isExhausted || isMapInUse || !planner.map.startAfresh()) return promptData;
    await this.driver.lookAfresh();
    return this.assessWithRescans();
  }

  private get isExhausted(): boolean {
    return this.offers.every(({ type }) => type === 'recovery');
  }

  /**
   * Rescans if there seems to be no way on: in a doorway, one noisy reading can block everything, and a policy would
   * give up.
   */
  private async assessWithRescans(): Promise<PromptData> {
    const { map } = this.teamState.planner;
    let promptData = this.assess();
    for (let look = 0; look < MOST_LOOKS && map.settings.noise > 0 && this.isExhausted; look++) {
      if (!this.teamState.planner.isHemmedIn(this.robot.odometry)) break;
      await this.driver.lookAfresh();
      promptData = this.assess();
    }
    return promptData;
  }

  private assess(): PromptData {
    const { episode, planner, predictor, controllers } = this.teamState;
    const { arena, goalReached } = episode;
    const { pose, scan } = this.driver.look();
    const others = controllers.filter((controller) => controller !== this);
    const berth = 2 * (arena.robot.radius_m + SAFETY_MARGIN_M) + planner.map.lattice.step / 2;
    planner.avoid = others.map(({ robot: { odometry } }) => ({ x: odometry.x, y: odometry.y, radius: berth }));
    predictor?.update(pose, scan.range + 0.1);

    const route = goalReached ? undefined : this.goalRoute?.from(pose);
    const way = route && this.goalRoute && { goal: this.goalRoute.goal, route };
    const isStuck = this.stuck >= STALL_CYCLES;
    this.offers = candidatesFor(planner, {
      here: pose,
      way,
      isStuck,
      claims: others.flatMap(({ claim }) => claim ?? []),
    });
    const positions = others.map(({ robot, claim }) => ({ name: robot.name, at: robot.odometry, target: claim }));
    return {
      cycle: episode.cycles + 1,
      goal: givenGoalOf(arena),
      instruction: instructionOf(arena),
      progress: goalReached ? 'reached' : way ? 'under_way' : 'closed',
      pose,
      mode: isStuck ? 'recovering' : this.wasBlocked ? 'avoiding_obstacle' : way ? 'navigating' : 'exploring',
      confidence: this.confidence,
      stuckFor: isStuck ? this.stuck : undefined,
      scan,
      view: viewOf(planner.map, pose, predictor?.guesses),
      landmarks: this.driver.landmarks,
      team: others.length > 0 ? { name: this.robot.name, others: positions } : undefined,
      candidates: this.offers.map(({ course: _course, ...candidate }) => candidate),
      history: this.history,
      hasPlainImage: arena.map_images && !arena.map_labels,
    };
  }

  /** Returns a line that describes the decision and its result. An invalid reply stops the robot for the cycle. */
  async carryOut({ decision, fault }: Parsed): Promise<string> {
    const before = this.robot.odometry;
    this.claim = undefined;
    this.confidence = Math.max(0, Math.min(1, this.confidence + (decision ? 0.1 : -0.2)));
    let summary = `invalid reply -> stopped, because ${fault}`;
    let result = await this.perform(decision?.action ?? { type: 'STOP' });
    if (decision !== undefined) summary = `${this.describe(decision.action)} -> ${result ?? 'no route'}`;
    if (decision !== undefined && result === undefined) {
      const yawDeg = (before.rotation * 180) / Math.PI + 90;
      result = await this.perform({ ...decision.fallback, yawDeg });
      summary += `, so ${decision.fallback.type} -> ${result ?? 'no route'}`;
    }
    this.wasBlocked = result !== 'success';
    this.stuck = distance(before, this.robot.odometry) < LEAST_MOVE_M ? this.stuck + 1 : 0;
    this.history = [...this.history, `cycle ${this.teamState.episode.cycles + 1}: ${summary}`].slice(-HISTORY_LENGTH);
    return summary;
  }

  /** Undefined when no route could be planned. */
  private async perform(action: Action): Promise<MoveResult | undefined> {
    if (action.type === 'GIVE_UP') this.teamState.episode.giveUp(this.robot);
    if (action.type === 'STOP' || action.type === 'GIVE_UP') await this.robot.body.stop();
    else if (action.type === 'ROTATE_TO')
      await this.driver.turn(toRadians((action.yawDeg ?? 0) % 360) - this.robot.odometry.rotation);
    else {
      const course = this.courseFor(action);
      const last = course?.route.at(-1);
      if (course === undefined || last === undefined) return undefined;
      this.claim = this.teamState.planner.map.lattice.centreOf(last);
      return this.driver.follow(course);
    }
    return 'success';
  }

  private courseFor({ type, targetId, target }: Action): Course | undefined {
    const { planner } = this.teamState;
    if (type === 'FOLLOW_WALL') return this.courseTo(placeAlongWall(planner.map, this.robot.odometry));
    const offer = this.offerNamed(targetId);
    if (offer !== undefined || target !== undefined) return offer?.course ?? this.courseTo(target);
    return type === 'EXPLORE' ? this.offers.find((known) => known.type === 'frontier')?.course : undefined;
  }

  private courseTo(target: Point | undefined): Course | undefined {
    const { planner } = this.teamState;
    const { odometry } = this.robot;
    if (target === undefined || !contains(planner.map.lattice.bounds, target)) return undefined;
    // A policy copies the goal from the prompt, where it is rounded.
    const toGoal = this.goalRoute && distance(target, this.goalRoute.goal) < 0.01 ? this.goalRoute : undefined;
    const within = planner.map.keepOff + TARGET_SLACK_M;
    const route = toGoal ? toGoal.from(odometry) : planner.routeTo(odometry, { ...target, within });
    return route && { route, end: toGoal?.goal ?? target };
  }

  private offerNamed(id: string | undefined): (PlannedCandidate & Candidate) | undefined {
    return this.offers.find((offer) => offer.id === id?.toLowerCase());
  }

  private describe({ type, targetId, target, yawDeg }: Action): string {
    if (type === 'ROTATE_TO') return `${type} ${Math.round((yawDeg ?? 0) % 360)}°`;
    if (type !== 'MOVE_TO' && type !== 'EXPLORE') return type;
    const offer = this.offerNamed(targetId);
    if (offer !== undefined) return `${type} ${offer.id} at ${place(offer)}`;
    if (target !== undefined) return `${type} ${place(target)}`;
    return targetId === undefined
      ? type
      : `${type} ${truncate(targetId.toLowerCase().replace(/\W+/g, '_'), 20)}, which is not on offer`;
  }
}
