import type { Point } from '@rehearse/core';
import { advance } from '../geometry/shapes.js';
import { viewOf } from '../mapping/map-view.js';
import { mapFor, type RobotMap } from '../mapping/robot-map.js';
import { type Picture, picturesOf } from '../pictures/pictures.js';
import type { Loop, PolicyRequest } from '../play/loop.js';
import { HISTORY_LENGTH } from '../play/prompt-text.js';
import type { Episode } from '../simulator/episode.js';
import type { Robot, Sensed } from '../simulator/robot.js';
import { carryOutCommand, isCut, parseCommand } from './command.js';
import { observe } from './observation.js';
import { DIRECT_SYSTEM_PROMPT, directMessage } from './prompt.js';

/** Hands each observation to the policy, and each of its motions to the wheels. */
export class DirectLoop implements Loop {
  readonly system: string;
  /** Kept only for drawing the map picture. */
  private readonly map: RobotMap | undefined;
  private readonly landmarks = new Map<string, Point>();
  private readonly histories = new Map<Robot, string[]>();
  private readonly recalled = new WeakSet<Sensed>();
  private cutCommands = 0;

  constructor(private readonly episode: Episode) {
    this.system = episode.arena.system ?? DIRECT_SYSTEM_PROMPT;
    this.map = episode.arena.map_images ? mapFor(episode.arena, episode.clearanceGrid) : undefined;
  }

  async begin(): Promise<void> {}

  async requestFor(robot: Robot): Promise<PolicyRequest> {
    const { episode, landmarks } = this;
    const observation = observe(episode, robot);
    const pictures = this.picturesFor(robot);
    const history = this.histories.get(robot) ?? [];
    const captions = pictures.map(({ caption }) => caption);
    return {
      prompt: directMessage(episode.arena, observation, { landmarks, history }, captions),
      pictures,
      observation,
      candidates: [],
      carryOut: async (reply: string): ReturnType<PolicyRequest['carryOut']> => {
        const read = parseCommand(reply);
        const { command, fault } = read;
        if (command === undefined) await robot.body.stop();
        else if (isCut(command, episode.arena.robot.step_m)) this.cutCommands++;
        const summary = command
          ? await carryOutCommand(episode, robot, command)
          : `invalid reply -> stopped, because ${fault}`;
        this.histories.set(robot, [...history, `cycle ${episode.cycles + 1}: ${summary}`].slice(-HISTORY_LENGTH));
        return { ...read, summary };
      },
    };
  }

  finish(): ReturnType<Loop['finish']> {
    return { cutCommands: this.cutCommands };
  }

  /** Adds what the robot senses to what is remembered. */
  recall(robot: Robot): void {
    const sensed = robot.sense();
    if (this.recalled.has(sensed)) return;
    this.recalled.add(sensed);
    const { pose, scan, beacons } = sensed;
    this.map?.absorb(pose, scan);
    for (const { name, bearing, distance } of beacons)
      this.landmarks.set(name, advance(pose, pose.rotation + bearing, distance));
  }

  picturesFor(robot: Robot): Picture[] {
    const { episode, map, landmarks } = this;
    this.recall(robot);
    return picturesOf(episode, robot, map && { view: viewOf(map, robot.odometry), landmarks, candidates: [] });
  }
}
