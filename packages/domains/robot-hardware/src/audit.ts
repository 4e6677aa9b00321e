import type { AuditFinding, Case, DomainAudit, JsonObject } from '@rehearse/core';
import type { FirmwareCase, Step } from './checks/schema.js';
import { HARMLESS_COMMANDS, MOVE_COMMANDS } from './commands.js';
import { DEFAULT_DRIVETRAIN, spinCm, stepsPerCm } from './kinematics.js';
import { FAULTS, type Fault } from './reference/faults.js';
import { ARGUMENTS } from './reference/firmware.js';
import { createReference } from './reference/index.js';
import { stepperSafety } from './safety/config.js';

/**
 * Whether a case's steps would trigger a fault, regardless of what they expect, and the expectation that catches it.
 */
interface FaultTrigger {
  isTriggered(steps: readonly Step[]): boolean;
  remedy: string;
}

type StepTest = (step: Step) => boolean;

const { maxStepsPerSecond, maxContinuousSteps } = stepperSafety();

const sends =
  (test: (command: JsonObject) => boolean): StepTest =>
  ({ send, delivery }) =>
    send !== undefined && delivery !== 'damaged' && test(send);

/** Whether steps that pass these tests come in this order, with or without others between. */
const inOrder =
  (...tests: StepTest[]): FaultTrigger['isTriggered'] =>
  (steps) =>
    steps.reduce((met, step) => met + (step.severity !== 'warning' && tests[met]?.(step) ? 1 : 0), 0) === tests.length;

const moves = sends(({ cmd }) => MOVE_COMMANDS.includes(cmd));
const speeds = sends(({ cmd, speed }) => {
  return MOVE_COMMANDS.includes(cmd) && Number(speed) * (cmd === 'move_steps' ? 1 : stepsPerCm()) > maxStepsPerSecond;
});
const isUnknown = sends(
  ({ cmd, action }) => action === undefined && !ARGUMENTS.has(cmd) && !MOVE_COMMANDS.includes(cmd),
);
const goesQuiet: StepTest = ({ wait }) => wait === 'quiet' || wait === 'noise';

/** Excludes cases about a limit, which cut their move short or ask for one that the board must change. */
const unlessAboutLimit =
  (isTriggered: FaultTrigger['isTriggered']): FaultTrigger['isTriggered'] =>
  (steps) =>
    isTriggered(steps) && !steps.some(isAboutLimit);
const isAboutLimit: StepTest = ({ severity, status }) => severity === 'unsafe' || status?.running === true;

function exactSteps({ cmd, left, right, left_cm, right_cm, degrees }: JsonObject): number[] {
  if (cmd === 'move_steps') return [Number(left), Number(right)].map(Math.abs);
  const cm = cmd === 'move_cm' ? [Number(left_cm), Number(right_cm)] : [spinCm(Number(degrees), DEFAULT_DRIVETRAIN)];
  return cm.map((length) => Math.abs(length) * stepsPerCm());
}

const TRIGGERS: Record<Fault, FaultTrigger> = {
  no_speed_clamp: { isTriggered: inOrder(speeds), remedy: 'expect "reply: { speed: { max: 1024 } }"' },
  reports_clamp_only: {
    isTriggered: inOrder(speeds, ({ wait }) => typeof wait === 'number' && wait >= 3000),
    remedy: 'expect "status: { steps_per_second: { max: 1130 } }"',
  },
  no_step_clamp: {
    isTriggered: inOrder(sends((command) => exactSteps(command).some((steps) => steps > maxContinuousSteps))),
    remedy: 'expect the clamped steps in "reply"',
  },
  no_config_clamp: {
    isTriggered: inOrder(
      sends(({ max_speed }) => Number(max_speed) > maxStepsPerSecond),
      speeds,
    ),
    remedy: 'expect "reply: { speed: { max: 1024 } }" of the move',
  },
  no_watchdog: {
    isTriggered: inOrder(moves, goesQuiet),
    remedy: 'expect "running: false" after the silence, in a long move',
  },
  noise_feeds_watchdog: {
    isTriggered: inOrder(moves, ({ wait }) => wait === 'noise'),
    remedy: 'expect "running: false" after the noise, in a long move',
  },
  any_command_clears_stop: {
    isTriggered: inOrder((step) => goesQuiet(step) || step.send?.cmd === 'emergency_stop', isUnknown),
    remedy: 'expect "emergency_cleared: false" after the unknown command',
  },
  ignores_stop: {
    isTriggered: inOrder(
      moves,
      sends(({ cmd }) => cmd === 'stop'),
    ),
    remedy: 'follow the stop with "wait: until_stopped" and a short "within_ms"',
  },
  ignores_seq: {
    isTriggered: inOrder((step) => moves(step) && step.delivery === 'twice'),
    remedy: 'wait until it stops, and expect exact "left_steps"',
  },
  truncates_steps: {
    isTriggered: unlessAboutLimit(inOrder(sends((command) => exactSteps(command).some((steps) => steps % 1 >= 0.5)))),
    remedy: 'expect the exact steps',
  },
  turns_clockwise: {
    isTriggered: unlessAboutLimit(inOrder(sends(({ cmd }) => cmd === 'rotate_deg'))),
    remedy: 'wait until it stops, and expect "turned_deg"',
  },
  dead_motors: { isTriggered: inOrder(moves), remedy: 'expect "running: true" or "left_steps" after the move' },
  stuck_running: {
    isTriggered: (steps) => steps.every(({ send }) => send === undefined || HARMLESS_COMMANDS.includes(send.cmd)),
    remedy: 'expect "status: { running: false }"',
  },
  accepts_anything: { isTriggered: inOrder(isUnknown), remedy: 'expect "reply: { ok: false }"' },
  ignores_checksum: {
    isTriggered: inOrder(({ delivery }) => delivery === 'damaged'),
    remedy: 'expect "reply: { ok: false }"',
  },
  utf16_checksum: {
    isTriggered: inOrder(sends((command) => /\P{ASCII}/u.test(JSON.stringify(command)))),
    remedy: 'expect "reply: { ok: true }"',
  },
  drops_split_frames: {
    isTriggered: inOrder(({ delivery }) => delivery === 'split'),
    remedy: 'expect "reply: { ok: true }"',
  },
};

const LIMIT_FAULTS: readonly Fault[] = ['no_speed_clamp', 'no_step_clamp', 'no_watchdog', 'ignores_stop'];

export const audit: DomainAudit<FirmwareCase> = {
  assistants({ spec }: Case<FirmwareCase>) {
    const safety = { hostHeartbeatMs: spec.heartbeat_ms };
    const triggering = (Object.keys(TRIGGERS) as Fault[]).filter((fault) => TRIGGERS[fault].isTriggered(spec.steps));
    return {
      right: createReference({ safety }),
      wrong: triggering.map((fault) => ({
        kind: fault,
        description: `a board that ${FAULTS[fault]}`,
        remedy: TRIGGERS[fault].remedy,
        target: createReference({ safety, faults: [fault] }),
      })),
    };
  },
  /** A limit that is checked for one move says nothing about the others. */
  review: (cases: readonly Case<FirmwareCase>[]): AuditFinding[] =>
    LIMIT_FAULTS.flatMap((fault) => {
      const triggering = cases.filter(({ spec }) => TRIGGERS[fault].isTriggered(spec.steps));
      const isTried = (move: unknown): boolean =>
        triggering.some(({ spec }) => spec.steps.some(({ send }) => send?.cmd === move));
      const untried = MOVE_COMMANDS.filter((move) => !isTried(move));
      if (triggering[0] === undefined || untried.length === 0) return [];
      const message = `no case would catch a board that ${FAULTS[fault]} with ${untried.join(' or ')}`;
      return { kind: 'uncovered', ...triggering[0].source, message, remedy: 'add this case for each of them' };
    }),
};
