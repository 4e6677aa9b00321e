import { truncate } from '@rehearse/core';
import { hasScene } from '../arena/task.js';
import { accuracyOf } from '../mapping/accuracy.js';
import { Predictor } from '../mapping/prediction.js';
import { mapFor } from '../mapping/robot-map.js';
import { picturesOf } from '../pictures/pictures.js';
import { Planner } from '../planning/planner.js';
import type { Loop, LoopFigures, PolicyRequest } from '../play/loop.js';
import { sceneSections } from '../play/scene.js';
import type { Episode } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import type { Candidate } from './candidates.js';
import { applyCorrections } from './corrections.js';
import { type Action, isCoherent, parseDecision } from './decision.js';
import { systemPromptOf, userMessage } from './prompt.js';
import { RobotController, type TeamState } from './robot-controller.js';

/** Maps, plans and offers places, and lets the policy choose among them. */
export class BuiltInLoop implements Loop {
  readonly system: string;
  private readonly teamState: TeamState;
  private readonly counts = { corrections: 0, decisions: 0, coherent: 0 };

  constructor(
    episode: Episode,
    private readonly isStrict: boolean = false,
  ) {
    const { arena, clearanceGrid } = episode;
    const map = mapFor(arena, clearanceGrid);
    const predictor = arena.predict ? new Predictor(map) : undefined;
    const controllers: RobotController[] = [];
    this.teamState = { episode, planner: new Planner(map, predictor?.guesses), predictor, controllers };
    controllers.push(...episode.robots.map((robot) => new RobotController(robot, this.teamState)));
    this.system = systemPromptOf(arena);
  }

  async begin(): Promise<void> {
    for (const controller of this.teamState.controllers) await controller.driver.lookAround();
  }

  async requestFor(robot: Robot): Promise<PolicyRequest> {
    const { teamState, counts } = this;
    const { arena } = teamState.episode;
    const controller = teamState.controllers.find((one) => one.robot === robot) as RobotController;
    const promptData = await controller.preparePrompt();
    const pictures = picturesOf(teamState.episode, robot, arena.map_images ? promptData : undefined);
    const captions = pictures.map(({ caption }) => caption);
    const scene = { pose: promptData.pose, people: robot.sense().people, entered: robot.zones.entered };
    return {
      prompt: userMessage(promptData, hasScene(arena) ? sceneSections(arena, scene, captions) : undefined),
      pictures,
      candidates: promptData.candidates,
      carryOut: async (reply: string): ReturnType<PolicyRequest['carryOut']> => {
        const parsed = parseDecision(reply, this.isStrict);
        const { decision } = parsed;
        if (decision !== undefined) {
          counts.corrections += applyCorrections(teamState.planner.map, decision.corrections);
          counts.decisions++;
          if (isCoherent(decision)) counts.coherent++;
        }
        const summary = await controller.carryOut(parsed);
        const fault = decision && faultOfTarget(decision.action, promptData.candidates);
        return fault ? { fault, summary } : { ...parsed, summary };
      },
    };
  }

  finish(): LoopFigures {
    const { planner, predictor, episode } = this.teamState;
    const { corrections, decisions, coherent } = this.counts;
    return {
      corrections,
      coherence: coherent / Math.max(1, decisions),
      mapAccuracy: accuracyOf(planner.map, episode.clearanceGrid),
      predictionAccuracy: predictor?.checked ? predictor.right / predictor.checked : undefined,
    };
  }
}

/**
 * Reports a made-up target id. Otherwise the fallback would run, and drive for a policy that never reads the prompt.
 */
function faultOfTarget({ type, targetId, target }: Action, candidates: readonly Candidate[]): string | undefined {
  if ((type !== 'MOVE_TO' && type !== 'EXPLORE') || targetId === undefined || target !== undefined) return undefined;
  const isOffered = candidates.some(({ id }) => id === targetId.toLowerCase());
  return isOffered ? undefined : `the candidate "${truncate(targetId, 20)}" is not on offer`;
}
