import { type Point, type Pose, round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { hasScene } from '../arena/task.js';
import { distance, toRadians } from '../geometry/shapes.js';
import { type MapView, serialise } from '../mapping/map-view.js';
import { PLAIN_MAP_CAPTION } from '../pictures/plain-map.js';
import { landmarkLines, oneLine, place, section } from '../play/prompt-text.js';
import type { Scan } from '../simulator/scan.js';
import type { Candidate } from './candidates.js';
import { LEAST_CONFIDENCE, MOST_CORRECTIONS } from './corrections.js';

const SYSTEM_PROMPT = `\
You steer a round robot that knows only what it has sensed. Each message describes one cycle. \
You choose where to go, and a local planner drives one short step that way. \
Positions are (x, y) in metres. Headings are degrees: 0 is +x and 90 is +y.

Answer with one JSON object and nothing else:
{
  "action": {
    "type": "MOVE_TO" | "EXPLORE" | "ROTATE_TO" | "FOLLOW_WALL" | "STOP" | "GIVE_UP",
    "target_id": optional, the id of a candidate,
    "target_m": optional, [x, y],
    "yaw_deg": optional, a heading
  },
  "fallback": { "if_failed": "EXPLORE" | "ROTATE_TO" | "STOP", "target_id": optional },
  "world_model_update": optional, { "corrections": [{ "pos_m": [x, y], \
"observed_state": "free" | "obstacle" | "unknown", "confidence": 0 to 1 }] },
  "explanation": one short sentence
}

- MOVE_TO needs target_id or target_m. Ids hold for one cycle only.
- EXPLORE goes to its target, or else to the best frontier.
- ROTATE_TO turns on the spot to the heading yaw_deg.
- FOLLOW_WALL drives along the nearest wall, with the wall on the right.
- STOP waits for one cycle.
- GIVE_UP ends the run and declares the goal unreachable. Use it only when no subgoal and no frontier is on offer.
- The fallback is used when no route to your target can be planned.
- Up to ${MOST_CORRECTIONS} corrections a cycle count, each with a confidence of at least ${LEAST_CONFIDENCE}, \
on cells that the sensors are unsure of.

Candidates are listed best first. A subgoal lies on the planned route to the goal, \
a frontier borders unseen floor, and a recovery is a way out when the robot is stuck.
The grid is runs of letter:count, row by row from the least y: \
U unknown, F free, E driven over, O obstacle, W outer wall, and f and o for guesses.`;

const SCENE_PROMPT = `\
Do all that GOAL says. The planner and its candidates know only walls, obstacles and a goal that has a position.\
 They know nothing of ZONES, PEOPLE or the words of GOAL, so steer with target_m where those matter, and give up\
 if the words leave no way. The whole body must stay off a zone that you are told to keep off. People walk while\
 you move, may turn back, and never give way: wait for them or go round.`;

export function systemPromptOf(arena: Arena): string {
  if (arena.system !== undefined) return arena.system;
  return hasScene(arena) ? `${SYSTEM_PROMPT.replace('a round robot', 'a robot')}\n\n${SCENE_PROMPT}` : SYSTEM_PROMPT;
}

export interface PromptData {
  cycle: number;
  /** Null when there is none, or when it is given only in words. */
  goal: Point | null;
  instruction?: string;
  /** `closed` when the map shows no way. */
  progress: 'under_way' | 'closed' | 'reached';
  pose: Pose;
  mode: string;
  /** The loop's trust in the policy's replies, from 0 to 1. */
  confidence: number;
  /** The cycles without moving, once they are enough to count as stuck. */
  stuckFor?: number;
  scan: Scan;
  view: MapView;
  landmarks: ReadonlyMap<string, Point>;
  team?: { name: string; others: { name: string; at: Point; target?: Point }[] };
  candidates: readonly Candidate[];
  /** One line for each recent cycle, oldest first. */
  history: readonly string[];
  hasPlainImage: boolean;
}

const BLOCKED_UNDER_M = 0.8;
const REGIONS = [
  ['left', toRadians(20)],
  ['centre', 0],
  ['right', toRadians(-20)],
] as const;

/** Each request stands alone, so the message holds all that a policy needs. */
export function userMessage(promptData: PromptData, scene: readonly string[] = []): string {
  const { view, history, candidates, landmarks, team } = promptData;
  return [
    `=== CYCLE ${promptData.cycle} ===\nGOAL: ${goalLine(promptData, scene.length > 0)}`,
    ...section('STATE', stateLines(promptData)),
    ...scene,
    `LAST ACTION: ${history.at(-1)?.replace(/^cycle \d+: /, '') ?? 'none'}`,
    ...section('WORLD MODEL', [
      `grid: ${view.width}x${view.height} cells of ${round(view.cellM, 3)} m, from ${place(view.origin)}`,
      `occupancy: ${serialise(view)}`,
      ...(promptData.hasPlainImage ? [PLAIN_MAP_CAPTION] : []),
    ]),
    ...section('OBJECTS', landmarkLines(landmarks)),
    ...section(
      'TEAM',
      team?.others.map(
        ({ name, at, target }) => `${name} at ${place(at)}${target ? `, heading for ${place(target)}` : ''}`,
      ) ?? [],
    ),
    ...section(
      'CANDIDATES',
      candidates.length > 0 ? candidates.map(candidateLine) : ['none: nothing within reach is left to explore'],
    ),
    ...section('HISTORY', history),
  ].join('\n\n');
}

function candidateLine(candidate: Candidate): string {
  return (
    `${candidate.id} [${candidate.type}] ${place(candidate)} ` +
    `score=${candidate.score.toFixed(2)} — ${candidate.note}`
  );
}

function goalLine({ goal, instruction = '', progress, pose }: PromptData, hasRules: boolean): string {
  // The instruction may say where not to go, which still applies.
  if (progress === 'reached')
    return `Explore the arena; the goal has been reached${hasRules ? `. The goal was: ${oneLine(instruction)}` : ''}`;
  if (goal === null) return oneLine(instruction) || 'Explore the arena';
  const route = progress === 'closed' ? '; the map shows no way to it' : '';
  return (
    `${oneLine(instruction) || 'Reach the goal'}\n  at ${place(goal)}, ` +
    `${round(distance(pose, goal), 2)} m away${route}`
  );
}

function stateLines({ pose, mode, confidence, stuckFor, scan, team }: PromptData): string[] {
  const regions = REGIONS.map(([name, middle]) => {
    const beams = scan.beams.filter(({ bearing }) => Math.abs(bearing - middle) <= toRadians(10));
    const free = Math.min(...beams.map((beam) => beam.distance));
    return beams.length === 0
      ? `${name} unseen`
      : `${name} ${free < BLOCKED_UNDER_M ? 'blocked at' : 'open for'} ${round(free, 1)} m`;
  });
  return [
    ...(team ? [`you are: ${team.name}`] : []),
    `position: ${place(pose)}`,
    `heading: ${Math.round((pose.rotation * 180) / Math.PI + 360) % 360}°`,
    `mode: ${mode}`,
    `confidence: ${confidence.toFixed(2)}`,
    `ahead: ${regions.join(', ')}`,
    ...(stuckFor === undefined ? [] : [`STUCK for ${stuckFor} cycles`]),
  ];
}
