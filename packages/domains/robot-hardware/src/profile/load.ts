import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { InputError, type KeyPath, type Problem, suggest } from '@rehearse/core';
import { parseOrThrow, readDocument, text } from '@rehearse/corpus';
import { z } from 'zod';
import { LONGEST_BOOT_MS } from '../link/connect.js';
import { STEPPER_RANGES, stepperSafety } from '../safety/config.js';
import type { BoardProfile, Feature, Move, MoveUnit } from './profile.js';
import { namesIn, type Template } from './template.js';

const SHIPPED = ['arduino-lines'];
const UNIT_ARGUMENTS: Readonly<Record<MoveUnit, string[][]>> = {
  steps: [['left', 'right'], ['steps']],
  cm: [['left_cm', 'right_cm'], ['cm']],
  degrees: [['degrees']],
};
const STATUS_FIELDS = ['running', 'emergency', 'left_steps', 'right_steps', 'x', 'y', 'heading'];
const MOVE_ANSWER_FIELDS = ['left', 'right', 'speed', 'left_steps', 'right_steps', 'arc_steps', 'degrees'];
const NOT_MOVES = ['get_status', 'stop', 'reset_emergency', 'emergency_stop', 'set_config', 'no_such_command'];

const template = z.union([text, z.record(z.string(), z.unknown())]);
const command = z.union([
  text.transform((send) => ({ send })),
  z.strictObject({ send: template, answer: template.optional() }),
]);
const positive = z.number().positive();
const { hostHeartbeatMs: heartbeat } = STEPPER_RANGES;

const profileSchema = z.strictObject({
  board: text,
  baud: z.int().positive().optional(),
  boot_ms: z.int().min(0).max(LONGEST_BOOT_MS).optional(),
  dtr: z.boolean().optional(),
  rts: z.boolean().optional(),
  line_end: z.enum(['lf', 'crlf', 'cr']).default('lf'),
  status: z.strictObject({ send: template, answer: template }),
  stop: command,
  reset: command.optional(),
  set_speed_limit: command.optional(),
  moves: z
    .record(z.string(), command)
    .refine((moves) => Object.keys(moves).length > 0, 'is empty; list every command that can move the robot'),
  ok: template,
  error: template,
  drivetrain: z.strictObject({
    steps_per_revolution: positive,
    wheel_diameter_cm: positive,
    wheel_base_cm: positive,
    acceleration: positive,
  }),
  limits: z.strictObject({
    max_speed: z.int().min(10),
    max_steps: z.int().min(100),
    heartbeat_ms: z
      .int()
      .min(heartbeat.min)
      .max(heartbeat.max ?? 0),
  }),
});

type ProfileFile = z.output<typeof profileSchema>;
type Command = { send: Template; answer?: Template };

/** `name` is a YAML file, or the name of a shipped profile. */
function profileFile(name: string): string {
  if (existsSync(name) || !SHIPPED.includes(name)) return name;
  return fileURLToPath(new URL(`../../profiles/${name}.yaml`, import.meta.url));
}

export function loadProfile(name: string): BoardProfile {
  if (!existsSync(profileFile(name)) && !/[./\\]/.test(name))
    throw new InputError({ message: `there is no profile "${name}"`, remedy: suggest(name, SHIPPED) });
  const document = readDocument(profileFile(name));
  const given = parseOrThrow(profileSchema, document);
  const problems: Problem[] = faultsIn(given).map(([path, message, remedy]) => ({
    file: document.file,
    line: document.lineOf(path),
    message,
    remedy,
  }));
  if (problems.length > 0) throw new InputError(problems);

  const { drivetrain, limits, status, stop, reset, set_speed_limit } = given;
  const commands = { get_status: status, stop, reset_emergency: reset, set_config: set_speed_limit, ...given.moves };
  return {
    name: given.board,
    moves: Object.entries(given.moves).map(([move, wording]) => moveOf(move, wording)),
    lacks: lackedBy(given),
    drivetrain: {
      stepsPerRevolution: drivetrain.steps_per_revolution,
      wheelDiameterCm: drivetrain.wheel_diameter_cm,
      wheelBaseCm: drivetrain.wheel_base_cm,
      acceleration: drivetrain.acceleration,
      maxSpeed: limits.max_speed,
    },
    safety: {
      ...stepperSafety(),
      maxStepsPerSecond: limits.max_speed,
      maxContinuousSteps: limits.max_steps,
      hostHeartbeatMs: limits.heartbeat_ms,
    },
    wording: {
      commands: new Map(Object.entries(commands).filter((entry): entry is [string, Command] => entry[1] !== undefined)),
      ok: given.ok,
      error: given.error,
      lineEnd: { lf: '\n', crlf: '\r\n', cr: '\r' }[given.line_end],
    },
    link: { baudRate: given.baud, bootWaitMs: given.boot_ms, dtr: given.dtr, rts: given.rts },
  };
}

function moveOf(name: string, { send, answer = '' }: Command): Move {
  const names = namesIn(send);
  const amounts = names
    .filter((argument) => argument !== 'speed')
    .sort()
    .join();
  const units = Object.keys(UNIT_ARGUMENTS) as MoveUnit[];
  const unit = units.find((candidate) => UNIT_ARGUMENTS[candidate].some((set) => set.join() === amounts));
  return { name, unit, arguments: names, answers: namesIn(answer) };
}

function lackedBy({ status, set_speed_limit }: ProfileFile): Feature[] {
  const shows = (...fields: string[]): boolean => fields.every((field) => namesIn(status.answer).includes(field));
  const has: Record<Feature, boolean> = {
    numbering: false,
    checksum: false,
    free_fields: false,
    steps: shows('left_steps', 'right_steps'),
    pose: shows('x', 'y', 'heading'),
    emergency: shows('emergency'),
    set_config: set_speed_limit !== undefined,
  };
  return (Object.keys(has) as Feature[]).filter((feature) => !has[feature]);
}

type ProfileFault = [path: KeyPath, message: string, remedy: string];

function faultsIn({ status, stop, reset, set_speed_limit, moves }: ProfileFile): ProfileFault[] {
  const unknownIn = (path: KeyPath, given: Template = '', known: readonly string[] = []): ProfileFault[] =>
    namesIn(given).flatMap((name): ProfileFault[] =>
      known.includes(name) ? [] : [[path, `{${name}} has no meaning here`, suggest(name, [...known, '_'])]],
    );
  const needs = (path: KeyPath, given: Template | undefined, name: string): ProfileFault[] =>
    given === undefined || namesIn(given).includes(name)
      ? []
      : [[path, `{${name}} is missing`, 'put it where the board has that value']];
  return [
    ...unknownIn(['status', 'send'], status.send),
    ...unknownIn(['status', 'answer'], status.answer, STATUS_FIELDS),
    ...needs(['status', 'answer'], status.answer, 'running'),
    ...unknownIn(['stop'], stop.send),
    ...unknownIn(['reset'], reset?.send),
    ...unknownIn(['set_speed_limit'], set_speed_limit?.send, ['max_speed']),
    ...needs(['set_speed_limit'], set_speed_limit?.send, 'max_speed'),
    ...Object.entries(moves).flatMap(([name, move]: [string, Command]): ProfileFault[] => {
      if (/^\w+$/.test(name) && !NOT_MOVES.includes(name))
        return unknownIn(['moves', name], move.answer, MOVE_ANSWER_FIELDS);
      return [
        [
          ['moves', name],
          `"${name}" cannot be the name of a move`,
          'use letters, digits and "_", and no other command\'s name',
        ],
      ];
    }),
  ];
}
