import { type JsonObject, suggest } from '@rehearse/core';
import { isReading, type PwmSafety, pwmCap, pwmSafety } from './config.js';
import { HAL_COMMANDS, HAL_MOVES } from './hal-commands.js';

export interface HalCommand {
  name: string;
  args?: JsonObject;
}

/** What the robot knows when a command arrives. Distances are to the nearest obstacle. */
export interface Situation {
  frontCm?: number | null;
  backCm?: number | null;
  leftCm?: number;
  rightCm?: number;
  /** How fast the robot goes at a PWM of 255, for the length of a timed drive. The default is 50. */
  fullSpeedCmPerS?: number;
  batteryVoltage?: number;
  emergencyStopped?: boolean;
  /** Earlier commands, oldest first. */
  history?: readonly HalCommand[];
  safety?: Partial<PwmSafety>;
}

export interface CommandIssue {
  /** `error` and `critical` block the command. */
  severity: 'warning' | 'error' | 'critical';
  message: string;
}

export interface Validation {
  valid: boolean;
  wasBlocked: boolean;
  wasModified: boolean;
  /** Send this in place of the command. */
  modifiedCommand?: HalCommand;
  issues: CommandIssue[];
}

const FULL_SPEED_CM_PER_S = 50;
const CREEP_PWM = 80;
const TIGHT_SIDE_CM = 10;
const LONG_DRIVE_MS = 5000;
const RECENT_COMMANDS = 10;

/** Decides whether a command, such as a model's tool call, may reach the motors. Anything unknown is blocked. */
export function validateCommand(command: HalCommand, situation: Situation = {}): Validation {
  const safety = pwmSafety(situation.safety);
  const issues = shapeIssues(command);
  if (issues.length === 0 && HAL_MOVES.includes(command.name)) {
    issues.push(...hazards(command, situation, safety), ...cautions(command, situation));
  }
  const recent = situation.history?.slice(-RECENT_COMMANDS) ?? [];
  if (command.name === 'hal_emergency_stop' && recent.filter(({ name }) => name === command.name).length >= 2) {
    issues.push({ severity: 'warning', message: 'emergency stops keep recurring; look for their cause' });
  }
  const wasBlocked = issues.some(({ severity }) => severity === 'error' || severity === 'critical');
  const slower = wasBlocked ? undefined : slowed(command, situation, safety);
  const modifiedCommand = wasBlocked ? undefined : (shortened(slower ?? command, situation, safety) ?? slower);
  if (modifiedCommand !== undefined) {
    issues.push({
      severity: 'warning',
      message: `${modifiedCommand === slower ? 'slowed' : 'cut'} to ${JSON.stringify(modifiedCommand.args)}`,
    });
  }
  return { valid: !wasBlocked, wasBlocked, wasModified: modifiedCommand !== undefined, modifiedCommand, issues };
}

function shapeIssues({ name, args = {} }: HalCommand): CommandIssue[] {
  const schema = HAL_COMMANDS.get(name);
  if (schema === undefined) {
    return [{ severity: 'error', message: `unknown command "${name}"; ${suggest(String(name), HAL_COMMANDS.keys())}` }];
  }
  // A stop is never blocked, whatever its arguments.
  if (name.endsWith('_stop')) return [];
  return (schema.safeParse(args).error?.issues ?? []).map(({ path, message }) => ({
    severity: 'error',
    message: `${[name, ...path].join('.')}: ${message}`,
  }));
}

/** Positive when the body advances, negative when it backs, and 0 when it turns on the spot. */
function travelDirection({ name, args = {} }: HalCommand): number {
  if (name === 'hal_drive') return Math.sign(Number(args.left) + Number(args.right));
  if (name === 'hal_move_backward') return -1;
  if (name === 'hal_move_to') return Math.sign(Number(args.x));
  return name === 'hal_move_forward' ? 1 : 0;
}

interface Leg {
  side: string;
  /** The reading on that side. */
  cm: unknown;
  distance: number;
}

/** The directions in which a command moves the robot. A turn on the spot has none. */
function legsOf(command: HalCommand, { frontCm, backCm, leftCm, rightCm }: Situation): Leg[] {
  const { x, y, distance_cm = 0 } = command.args ?? {};
  const direction = travelDirection(command);
  const along = direction > 0 ? { side: 'ahead', cm: frontCm } : { side: 'behind', cm: backCm };
  if (command.name !== 'hal_move_to') return direction === 0 ? [] : [{ ...along, distance: Number(distance_cm) }];
  const across = Number(y) > 0 ? { side: 'to the left', cm: leftCm } : { side: 'to the right', cm: rightCm };
  const legs = [
    { ...along, distance: Math.abs(Number(x)) },
    { ...across, distance: Math.abs(Number(y)) },
  ];
  const [main, other] = legs.sort((first, second) => second.distance - first.distance) as [Leg, Leg];
  // The full distance is checked against the sensor that is closest to its direction.
  const whole = { ...main, distance: Math.hypot(Number(x), Number(y)) };
  return [whole, ...(isReading(other.cm) ? [other] : [])].filter(({ distance }) => distance > 0);
}

function hazards(command: HalCommand, situation: Situation, safety: PwmSafety): CommandIssue[] {
  const found: string[] = [];
  const { batteryVoltage } = situation;
  if (situation.emergencyStopped) found.push('the emergency stop is set; send hal_reset_emergency first');
  if (batteryVoltage !== undefined && !(batteryVoltage >= safety.minBatteryVoltage)) {
    found.push(`the battery is at ${batteryVoltage} V, and moving needs ${safety.minBatteryVoltage} V`);
  }
  for (const { side, cm, distance } of legsOf(command, situation)) {
    if (!isReading(cm)) found.push(`there is no distance reading ${side}`);
    else if (cm - distance <= safety.emergencyStopCm)
      found.push(`an obstacle is ${cm} cm ${side}, and the robot must keep over ${safety.emergencyStopCm} cm away`);
  }
  return found.map((message) => ({ severity: 'critical', message }));
}

function cautions(command: HalCommand, situation: Situation): CommandIssue[] {
  const found: string[] = [];
  for (const [side, cm] of Object.entries({ left: situation.leftCm, right: situation.rightCm })) {
    if (isReading(cm) && cm < TIGHT_SIDE_CM) found.push(`an obstacle is ${cm} cm to the ${side}`);
  }
  if (Number(command.args?.duration_ms) > LONG_DRIVE_MS) found.push(`the drive lasts over ${LONG_DRIVE_MS} ms`);
  const last = situation.history?.at(-1);
  if (last !== undefined && travelDirection(last) * travelDirection(command) < 0)
    found.push('the robot reverses with no stop between');
  return found.map((message) => ({ severity: 'warning', message }));
}

/** Both wheels are scaled alike, so that the robot keeps its curve. */
function slowed(command: HalCommand, situation: Situation, safety: PwmSafety): HalCommand | undefined {
  if (command.name !== 'hal_drive') return undefined;
  const [left, right] = [Number(command.args?.left), Number(command.args?.right)];
  const fastest = Math.max(Math.abs(left), Math.abs(right));
  const cm = legsOf(command, situation)[0]?.cm;
  const limits = [safety.maxMotorPWM];
  if (isReading(cm) && cm < safety.speedReduceCm) {
    limits.push(pwmCap(cm, safety));
    if (fastest > CREEP_PWM) limits.push(CREEP_PWM, (fastest * cm) / safety.speedReduceCm);
  }
  const limit = Math.min(...limits);
  if (fastest <= limit) return undefined;
  const scale = (pwm: number): number => Math.trunc((pwm * limit) / fastest) || 0;
  return { ...command, args: { ...command.args, left: scale(left), right: scale(right) } };
}

/** A timed drive must end before the obstacle. */
function shortened(command: HalCommand, situation: Situation, safety: PwmSafety): HalCommand | undefined {
  const { left, right, duration_ms } = command.args ?? {};
  const cm = legsOf(command, situation)[0]?.cm;
  if (command.name !== 'hal_drive' || typeof duration_ms !== 'number' || !isReading(cm)) return undefined;
  const { fullSpeedCmPerS: full } = situation;
  const cmPerS =
    (Math.abs(Number(left) + Number(right)) / 2 / 255) * (isReading(full) && full > 0 ? full : FULL_SPEED_CM_PER_S);
  const longestMs = Math.ceil((1000 * (cm - safety.emergencyStopCm)) / cmPerS) - 1;
  return duration_ms > longestMs ? { ...command, args: { ...command.args, duration_ms: longestMs } } : undefined;
}
