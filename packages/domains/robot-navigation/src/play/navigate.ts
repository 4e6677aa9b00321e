import { setImmediate } from 'node:timers/promises';
import { type Pose, truncate, withTimeout } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import type { Command } from '../direct/command.js';
import { DirectLoop } from '../direct/loop.js';
import type { Observation } from '../direct/observation.js';
import { BuiltInLoop } from '../loop/built-in.js';
import type { Candidate } from '../loop/candidates.js';
import type { Decision } from '../loop/decision.js';
import { Episode, type EpisodeOptions, type Trace } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import type { Loop, LoopFigures } from './loop.js';
import { keepSteps, STEPS_SIZE, type Step, stepOf } from './steps.js';

/** An `InferenceFunction`, which under direct control is also given the observation. */
export type Policy = (system: string, user: string, images?: string[], observation?: Observation) => Promise<string>;

/** One robot's turn in one cycle, which is one request to the policy. */
export interface CycleEvent {
  /** From 1. */
  cycle: number;
  robot: string;
  prompt: string;
  candidates: readonly Candidate[];
  reply: string;
  /** One of these three is set: `decision` in the built-in loop, `command` under direct control, or `fault`. */
  decision?: Decision;
  command?: Command;
  fault?: string;
  /** The decision and its result, as the next prompt describes them. */
  summary: string;
  /** The true pose afterwards. */
  pose: Pose;
}

export interface RunOptions extends EpisodeOptions {
  onCycle?(event: CycleEvent): void | Promise<void>;
  /** For each reply. A policy that is late or throws gives no verdict, so the run rejects. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface PlayOptions extends RunOptions {
  /**
   * For the audit's own policies, which ignore pictures and never recover: draws no pictures, and ends a failed run
   * early.
   */
  quick?: boolean;
  /** Reads decisions as format-1 cassettes were recorded: a nested action needs a fallback and an explanation. */
  strictDecisions?: boolean;
}

/** What passed between the loop and the policy. */
export interface LoopLog extends LoopFigures {
  system: string;
  modelCalls: number;
  invalidReplies: number;
  firstInvalid?: { cycle: number; fault: string; reply: string };
  steps: Step[];
}

/** Plain JSON. */
export interface Run {
  trace: Trace;
  /** Absent when the user's own code drove the simulator. */
  log?: LoopLog;
}

/** An in-process policy never waits, so the loop must yield to let timers and signals run. */
const CYCLES_BETWEEN_PAUSES = 50;
/** A long run's steps are thinned as it goes. The latest are kept, since they may lead to an incident. */
const MOST_STEPS_HELD = 1000;
const LATEST_STEPS = 100;
/** Enough replies to estimate a deterministic policy's share of invalid ones. */
const FAIR_SAMPLE = 8;
/** Enough cycles to turn full circle. With nobody to wait for, a policy that stays put for longer has stopped. */
const LONGEST_LOOK = 8;

/** Runs a policy in an arena. After a failure, `run` still returns what happened before it. */
export class Navigation {
  readonly episode: Episode;
  private readonly loop: Loop;
  private readonly log: LoopLog;

  constructor(
    arena: Arena,
    private readonly policy: Policy,
    private readonly options: PlayOptions = {},
  ) {
    this.episode = new Episode(arena, options);
    this.loop = arena.control ? new DirectLoop(this.episode) : new BuiltInLoop(this.episode, options.strictDecisions);
    this.log = { system: this.loop.system, modelCalls: 0, invalidReplies: 0, steps: [] };
  }

  async play(): Promise<Run> {
    const { episode } = this;
    try {
      await this.loop.begin();
      do {
        for (const robot of episode.playing) await this.takeTurn(robot);
        episode.endCycle();
        // Yield often, so that the audit's policies do not add to the latency of other cases that are waiting for
        // replies.
        if (this.options.quick || episode.cycles % CYCLES_BETWEEN_PAUSES === 0) await setImmediate();
      } while (!episode.isOver && !(this.options.quick && this.isLost));
    } catch (error) {
      // The first failure is the one worth reporting.
      await episode.stop().catch(() => undefined);
      throw error;
    }
    await episode.stop();
    return this.run();
  }

  run(): Run {
    const { episode, log } = this;
    const steps = keepSteps(log.steps, episode.incidents, STEPS_SIZE);
    return { trace: episode.trace(), log: { ...log, ...this.loop.finish(), steps } };
  }

  private get isLost(): boolean {
    const { arena, incidents, robots, stuck } = this.episode;
    const { max_collisions, max_invalid_replies } = arena.criteria;
    const { invalidReplies, modelCalls } = this.log;
    return (
      (stuck > LONGEST_LOOK && arena.world.people === undefined) ||
      invalidReplies > (max_invalid_replies ?? Math.max(FAIR_SAMPLE, modelCalls) / 2) ||
      incidents.some(({ kind }) => kind === 'avoided zone' || kind === 'too near a person') ||
      robots.some(({ collisions }) => collisions.length > max_collisions)
    );
  }

  private async takeTurn(robot: Robot): Promise<void> {
    const { episode, log, options } = this;
    const cycle = episode.cycles + 1;
    const { prompt, pictures, observation, candidates, carryOut } = await this.loop.requestFor(robot);
    const images = pictures.length === 0 || options.quick ? undefined : pictures.map(({ draw }) => draw());
    const ask = (): Promise<string> =>
      observation ? this.policy(log.system, prompt, images, observation) : this.policy(log.system, prompt, images);
    const reply: unknown = await withTimeout(ask, options);
    if (typeof reply !== 'string')
      throw new TypeError(`an inference function must resolve to a string, not ${typeof reply}`);
    const outcome = await carryOut(reply);
    robot.annotate(`cycle ${cycle}: ${outcome.summary}`);

    log.modelCalls++;
    if (outcome.fault !== undefined) {
      log.invalidReplies++;
      log.firstInvalid ??= { cycle, fault: outcome.fault, reply: truncate(reply, 80) };
      episode.note('invalid reply', robot);
    }
    if (log.steps.push(stepOf(cycle, robot.name, prompt, reply)) > MOST_STEPS_HELD) {
      const latest = log.steps.splice(-LATEST_STEPS);
      log.steps = [...keepSteps(log.steps, episode.incidents, STEPS_SIZE), ...latest];
    }
    await options.onCycle?.({
      cycle,
      robot: robot.name,
      prompt,
      candidates,
      reply,
      ...outcome,
      pose: { ...robot.pose },
    });
  }
}

export function navigate(arena: Arena, policy: Policy, options?: PlayOptions): Promise<Run> {
  return new Navigation(arena, policy, options).play();
}
