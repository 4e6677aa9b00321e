import { truncate } from '@rehearse/core';
import { hasScene } from '../arena/task.js';
import { accuracyOf } from '../mapping/accuracy.js';
import { Predictor } from '../mapping/prediction.js';
import { mapFor } from '../mapping/robot-map.js';
import { picturesOf } from '../pictures/pictures.js';
import { Planner } from '../planning/planner.js';
import type { Loop, LoopFigures, Turn } from '../play/loop.js';
import { sceneSections } from '../play/scene.js';
import type { Episode } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import type { Candidate } from './candidates.js';
import { applyCorrections } from './corrections.js';
import { type Action, isCoherent, parseDecision } from './decision.js';
import { type Crew, Pilot } from './pilot.js';
import { systemPromptOf, userMessage } from './prompt.js';

/** Maps, plans and offers places, and lets the policy choose among them. */
export class BuiltInLoop implements Loop {
  readonly system: string;
  private readonly crew: Crew;
  private readonly counts = { corrections: 0, decisions: 0, coherent: 0 };

  constructor(
    episode: Episode,
    private readonly isStrict: boolean = false,
  ) {
    const { arena, survey } = episode;
    const map = mapFor(arena, survey);
    const predictor = arena.predict ? new Predictor(map) : undefined;
    const pilots: Pilot[] = [];
    this.crew = { episode, planner: new Planner(map, predictor?.guesses), predictor, pilots };
    pilots.push(...episode.robots.map((robot) => new Pilot(robot, this.crew)));
    this.system = systemPromptOf(arena);
  }

  async begin(): Promise<void> {
    for (const pilot of this.crew.pilots) await pilot.driver.lookAround();
  }

  async turnOf(robot: Robot): Promise<Turn> {
    const { crew, counts } = this;
    const { arena } = crew.episode;
    const pilot = crew.pilots.find((one) => one.robot === robot) as Pilot;
    const briefing = await pilot.brief();
    const pictures = picturesOf(crew.episode, robot, arena.map_images ? briefing : undefined);
    const captions = pictures.map(({ caption }) => caption);
    const scene = { pose: briefing.pose, people: robot.sense().people, entered: robot.zones.entered };
    return {
      prompt: userMessage(briefing, hasScene(arena) ? sceneSections(arena, scene, captions) : undefined),
      pictures,
      candidates: briefing.candidates,
      carryOut: async (reply: string): ReturnType<Turn['carryOut']> => {
        const parsed = parseDecision(reply, this.isStrict);
        const { decision } = parsed;
        if (decision !== undefined) {
          counts.corrections += applyCorrections(crew.planner.map, decision.corrections);
          counts.decisions++;
          if (isCoherent(decision)) counts.coherent++;
        }
        const summary = await pilot.carryOut(parsed);
        const fault = decision && faultOfTarget(decision.action, briefing.candidates);
        return fault ? { fault, summary } : { ...parsed, summary };
      },
    };
  }

  finish(): LoopFigures {
    const { planner, predictor, episode } = this.crew;
    const { corrections, decisions, coherent } = this.counts;
    return {
      corrections,
      coherence: coherent / Math.max(1, decisions),
      mapAccuracy: accuracyOf(planner.map, episode.survey),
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
