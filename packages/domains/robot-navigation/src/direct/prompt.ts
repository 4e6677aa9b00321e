import { type Point, round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { distance } from '../geometry/shapes.js';
import { landmarkLines, oneLine, place, section } from '../play/prompt-text.js';
import { sceneSections } from '../play/scene.js';
import type { Beam } from '../simulator/scan.js';
import type { Observation } from './observation.js';

export const DIRECT_SYSTEM_PROMPT: string = `\
You drive a wheeled robot. Each message describes one cycle of one second, and you give its motion. Nothing \
steers or brakes for you: keep the whole body clear of walls, obstacles and people, and do what GOAL says. \
Positions are (x, y) in metres. A heading of 0 is +x, and positive angles are counter-clockwise.

Answer with one of these JSON objects and nothing else:
{ "turn": radians, "drive": metres } turns on the spot, and then drives straight. Use 0 for both to wait.
{ "linear": metres a second, "angular": radians a second } drives an arc for one second.
{ "give_up": true } ends the run, and declares the goal unreachable. Use it only when you have looked \
everywhere.
You may add "explanation", with one short sentence.

RANGES are from the robot's centre, so a move needs more room than its length. People walk while you move, may \
turn back, and never give way.`;

const BEAMS_A_LINE = 15;

/** What a policy cannot work out from one observation. */
export interface PromptMemory {
  landmarks: ReadonlyMap<string, Point>;
  /** One line for each recent cycle, oldest first. */
  history: readonly string[];
}

/** The observation as text. Each request stands alone, so it holds all that a model needs. */
export function directMessage(
  arena: Arena,
  observation: Observation,
  recall: PromptMemory,
  pictures: string[],
): string {
  const { cycle, pose, goal, instruction, robot, team = [], people = [], entered = [], map } = observation;
  const words = oneLine(instruction ?? '') || (goal ? 'Reach the goal' : 'Explore the arena');
  const where = goal ? `\n  at ${place(goal)}, ${round(distance(pose, goal), 2)} m away` : '';
  return [
    `=== CYCLE ${cycle} ===\nGOAL: ${words}${where}`,
    ...section('STATE', [
      ...(team.length > 0 ? [`you are: ${robot?.name}`] : []),
      `position: ${place(pose, 3)}`,
      `heading: ${round(pose.rotation, 3)} radians`,
    ]),
    ...sceneSections(arena, { pose, people, entered }, pictures),
    ...section('RANGES', rangeLines(observation.beams, arena.sensor.range_m)),
    ...section('MAP', [
      ...(map?.walls ?? []).map(
        ({ x1, y1, x2, y2 }) => `wall ${place({ x: x1, y: y1 })} to ${place({ x: x2, y: y2 })}`,
      ),
      ...(map?.obstacles ?? []).map((disc) => `obstacle at ${place(disc)}, radius ${disc.radius} m`),
    ]),
    ...section('OBJECTS', landmarkLines(recall.landmarks)),
    ...section(
      'TEAM',
      team.map((other) => `${other.name} at ${place(other)}`),
    ),
    ...section('HISTORY', recall.history),
  ].join('\n\n');
}

function rangeLines(beams: readonly Beam[], range: number): string[] {
  const lines = [`metres by degrees from your heading, where "-" is nothing within ${range} m`];
  const degrees = ({ bearing }: Beam): number => Math.round((bearing * 180) / Math.PI);
  for (let first = 0; first < beams.length; first += BEAMS_A_LINE) {
    const row = beams.slice(first, first + BEAMS_A_LINE);
    const ranges = row.map(({ hit, distance }) => (hit ? distance.toFixed(2) : '-'));
    lines.push(`${degrees(row[0] as Beam)}° to ${degrees(row.at(-1) as Beam)}°: ${ranges.join(' ')}`);
  }
  return lines;
}
