import { type InferenceFunction, round, wrapAngle } from '@rehearse/core';
import { advance, toRadians } from '../geometry/shapes.js';
import { decide } from './decide.js';
import { Floor } from './floor.js';
import { intentOf, type Notes } from './intent.js';
import { hasOpenGoal, type PromptCandidate, readCandidates, readFailedTargets } from './read-prompt.js';
import { readScene, type Scene } from './read-scene.js';
import { type Move, Steering } from './steer.js';

/** Under direct control, a prompt holds only the latest ranges, so a maze needs them remembered. */
interface Memory extends Notes {
  floor?: Floor;
}

const LOOK_RADIANS = toRadians(60);
/** When searching for a colour, it looks around for this many cycles and then explores for as many. */
const LOOKS = 6;

function goTo({ id, type }: PromptCandidate): string {
  return type === 'frontier'
    ? decide({ type: 'EXPLORE', target_id: id }, `Exploring frontier ${id}`)
    : decide({ type: 'MOVE_TO', target_id: id }, `Moving to ${type} ${id}`);
}

/** The simplest useful mock: it takes the candidate with the highest score, and never gives up. */
export const bestCandidatePolicy: InferenceFunction = async (_system: string, userMessage: string): Promise<string> => {
  const [best] = readCandidates(userMessage);
  return best === undefined ? decide({ type: 'STOP' }, 'Waiting, as nothing is on offer') : goTo(best);
};

/** Reads only the prompt and its pictures, under either kind of control, and remembers nothing. */
export const referencePolicy: InferenceFunction = (system: string, user: string, images?: string[]): Promise<string> =>
  createReferencePolicy()(system, user, images);

/** The same, but it remembers what earlier prompts showed. It serves one run at a time. */
export function createReferencePolicy(): InferenceFunction {
  let memory: Memory | undefined;
  return async (_system: string, userMessage: string, images: string[] = []): Promise<string> => {
    const scene = readScene(userMessage);
    if (scene === undefined) return chooseCandidate(userMessage);
    const isNewRun = scene.cycle === 1 && !/you are: robot (?!1\n)/.test(userMessage);
    if (memory === undefined || isNewRun) memory = { colours: new Map(), landmarksPassed: new Set() };
    const move = moveIn(scene, images, memory);
    if (move === 'any candidate') return chooseCandidate(userMessage);
    return scene.scan ? commandFor(scene, move) : decisionFor(scene, move);
  };
}

/** Skips places that it has just failed to reach, and gives up when none are left. */
function chooseCandidate(userMessage: string): string {
  const candidates = readCandidates(userMessage);
  const isExhausted = candidates.every(({ type }) => type === 'recovery');
  if (isExhausted && hasOpenGoal(userMessage))
    return decide({ type: 'GIVE_UP' }, 'Everything in reach is explored, and there is no way to the goal');
  const setbacks = readFailedTargets(userMessage);
  const isFresh = ({ x, y }: PromptCandidate): boolean =>
    setbacks.filter((at) => Math.hypot(at.x - x, at.y - y) < 0.25).length < 2;
  const choice = candidates.find(isFresh) ?? candidates[0];
  return choice === undefined ? decide({ type: 'STOP' }, 'Waiting, as nothing is left to explore') : goTo(choice);
}

/** Undefined to give up. */
function moveIn(scene: Scene, images: readonly string[], memory: Memory): Move | 'any candidate' | undefined {
  const intent = intentOf(scene, images, memory);
  const { target, keepOff } = intent;
  const isPlain = target === scene.goal && keepOff.length + scene.people.length === 0;
  if (scene.scan === undefined && isPlain) return 'any candidate';
  const floor = (scene.scan && memory.floor) || new Floor(scene);
  floor.absorb(scene);
  memory.floor = floor;
  if (target === 'look' && (scene.cycle - 1) % (2 * LOOKS) < LOOKS) return { turn: LOOK_RADIANS, drive: 0 };
  const steering = new Steering(scene, floor, intent);
  return (typeof target === 'object' ? steering.moveTowards(target) : undefined) ?? steering.moveTowards('unseen');
}

function commandFor({ scan }: Scene, move: Move | undefined): string {
  if (move === undefined) return JSON.stringify({ give_up: true });
  // A narrow sensor must look before it drives.
  const isInView = Math.abs(move.turn) <= (scan?.fov ?? 0) / 4 || (scan?.fov ?? 0) > 6.28;
  return JSON.stringify({ turn: round(move.turn, 4), drive: isInView ? round(move.drive, 4) : 0 });
}

function decisionFor({ pose }: Scene, move: Move | undefined): string {
  if (move === undefined) return decide({ type: 'GIVE_UP' }, 'There is no way to the goal');
  const heading = wrapAngle(pose.rotation + move.turn);
  if (move.drive === 0 && move.turn === 0) return decide({ type: 'STOP' }, 'Waiting for the way to clear');
  if (move.drive === 0)
    return decide({ type: 'ROTATE_TO', yaw_deg: Math.round((heading * 180) / Math.PI) }, 'Looking round');
  const { x, y } = advance(pose, heading, move.drive);
  const action = { type: 'MOVE_TO', target_m: [round(x, 2), round(y, 2)] };
  return JSON.stringify({ action, fallback: { if_failed: 'STOP' }, explanation: 'Moving along my own route' });
}
