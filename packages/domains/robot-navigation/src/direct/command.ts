import { isObject, type JsonObject, objectsInText, round, truncate } from '@rehearse/core';
import type { Episode } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';

/** One cycle's motion. A distance is cut to the robot's step. */
export interface Command {
  /** A turn on the spot in radians, and then a straight drive in metres. */
  turn?: number;
  drive?: number;
  /** Or metres and radians a second, held together for one second. */
  linear?: number;
  angular?: number;
  /** Declares the goal unreachable. The two spellings are the same. */
  give_up?: boolean;
  giveUp?: boolean;
}

export type ReadCommand = { command: Command; fault?: undefined } | { command?: undefined; fault: string };

const FORMS = [
  ['turn', 'drive'],
  ['linear', 'angular'],
] as const;
const COMMAND_KEYS: readonly string[] = [...FORMS.flat(), 'give_up', 'giveUp'];
/** A reply may also explain itself. Any other key could be a motion that was not understood. */
const REMARK_KEYS = ['explanation', 'reason', 'reasoning', 'rationale', 'thought', 'note', 'comment'];
const EXPECTED = 'give turn and drive, linear and angular, or give_up';
/** An angle past this is surely in degrees. */
const MOST_RADIANS = 4 * Math.PI;

/** Finds the command in a reply. Of several, the last counts, as when a model corrects itself. */
export function parseCommand(reply: string): ReadCommand {
  const objects = objectsInText(reply);
  const object = objects.findLast((one) => COMMAND_KEYS.some((key) => key in one)) ?? objects.at(-1);
  if (object === undefined) return { fault: 'the reply holds no JSON object' };
  const { command, fault } = readCommand(object);
  if (command === undefined) return { fault };
  if (Object.keys(command).length === 0) return { fault: `the reply has no motion; ${EXPECTED}` };
  return Math.abs(command.turn ?? 0) > MOST_RADIANS ? { fault: 'turn must be in radians, up to 4π' } : { command };
}

/** An object with no motion gives an empty command, which waits. */
export function readCommand(given: unknown): ReadCommand {
  if (!isObject(given)) return { fault: `a command must be an object; ${EXPECTED}` };
  const unknown = Object.keys(given).find((key) => !COMMAND_KEYS.includes(key) && !REMARK_KEYS.includes(key));
  if (unknown !== undefined) return { fault: `unknown key "${truncate(unknown, 40)}"; ${EXPECTED}` };
  const givesUp = given.give_up ?? given.giveUp ?? false;
  if (typeof givesUp !== 'boolean') return { fault: 'give_up must be true or false' };
  return givesUp ? { command: { give_up: true } } : motionOf(given);
}

/**
 * Structured output gives null for the unused form. A null inside the used form is a serialised NaN, and is an error.
 */
function motionOf(given: JsonObject): ReadCommand {
  const [form, second] = FORMS.filter((keys) => keys.some((key) => given[key] !== undefined && given[key] !== null));
  if (second !== undefined) return { fault: 'give turn and drive, or linear and angular, and not both' };
  const keys = (form ?? FORMS.flat()).filter((key) => given[key] !== undefined);
  const wrong = keys.find((key) => !Number.isFinite(given[key]));
  if (wrong !== undefined) return { fault: `${wrong} must be a finite number` };
  const command: Command = Object.fromEntries(keys.map((key) => [key, given[key]]));
  return Math.abs(command.angular ?? 0) > MOST_RADIANS
    ? { fault: 'angular must be in radians, up to 4π' }
    : { command };
}

export function isCut({ drive, linear }: Command, step: number): boolean {
  return Math.abs(drive ?? linear ?? 0) > step + 1e-9;
}

/** Carries out a command from `readCommand`, with no steering or braking. Returns a description of the result. */
export async function carryOutCommand(episode: Episode, robot: Robot, command: Command): Promise<string> {
  if (command.give_up) {
    episode.giveUp(robot);
    await robot.body.stop();
    return 'gave up';
  }
  const { step_m } = episode.arena.robot;
  const { turn = 0, drive, linear, angular } = command;
  const metres = Math.max(-step_m, Math.min(step_m, drive ?? linear ?? 0));
  const cut = isCut(command, step_m) ? ' (cut to the step)' : '';
  if (linear !== undefined || angular !== undefined) {
    const outcome = await robot.arc(angular ?? 0, metres);
    return `linear ${round(metres, 3)}${cut}, angular ${round(angular ?? 0, 3)} -> ${outcome}`;
  }
  const outcome = (await robot.turn(turn)) === 'moved' ? await robot.drive(metres) : 'collision';
  const result = outcome === 'moved' && turn === 0 && metres === 0 ? 'waited' : outcome;
  return `turn ${round(turn, 3)}, drive ${round(metres, 3)}${cut} -> ${result}`;
}
