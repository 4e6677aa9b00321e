import { type Clock, InputError, isObject, type JsonObject, round } from '@rehearse/core';
import { HARMLESS_COMMANDS } from '../commands.js';
import { type Drivetrain, roundSteps, spinCm, stepsPerCm, type Wheels } from '../kinematics.js';
import { type BoardProfile, type Move, OWN_PROTOCOL } from '../profile/profile.js';
import { type StepperSafety, stepperSafety } from '../safety/config.js';
import { type Fault, isPlanted, type PlantedFaults } from './faults.js';
import { Motors } from './motors.js';

type Numbers = Partial<Record<string, number>>;

/** The commands other than moves, each with its numeric arguments. */
export const ARGUMENTS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['set_config', ['wheel_diameter_cm', 'wheel_base_cm', 'max_speed', 'acceleration']],
  ['stop', []],
  ['get_status', []],
  ['emergency_stop', []],
  ['reset_emergency', []],
]);

const MAX_ACCELERATION = 2048;
const SIGNAL_DBM = -50;

const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** The commands of a two-wheeled stepper robot. It needs no timer: each command first catches up with the clock. */
export class Firmware {
  private readonly motors = new Motors();
  private drivetrain: Drivetrain;
  private isEmergency = false;
  private heardAt: number;
  private lastMove?: string;

  constructor(
    private readonly clock: Clock,
    private safety: StepperSafety,
    private readonly faults: PlantedFaults,
    private readonly profile: BoardProfile = OWN_PROTOCOL,
  ) {
    this.drivetrain = { ...profile.drivetrain, maxSpeed: safety.maxStepsPerSecond };
    this.heardAt = clock.now();
  }

  /** A fault planted on one move applies from that move until the next. */
  has(fault: Fault): boolean {
    return isPlanted(this.faults, fault, this.lastMove);
  }

  /** Notes that the host is alive. A watchdog that has already run out still trips. */
  feedWatchdog(): void {
    this.catchUp();
    this.heardAt = this.clock.now();
  }

  /** Reading the status here does not reset the watchdog. */
  status(): JsonObject {
    this.catchUp();
    const { pose, steps, isRunning } = this.motors;
    return {
      pose: { x: round(pose.x * 100, 3), y: round(pose.y * 100, 3), heading: round(pose.rotation, 5) },
      steps,
      running: isRunning || this.has('stuck_running'),
      emergency: this.isEmergency,
      wifi_rssi: SIGNAL_DBM,
    };
  }

  run(command: JsonObject): JsonObject {
    const { cmd } = command;
    this.catchUp();
    if (cmd === undefined && command.action === 'stepper_safety_config') return this.setSafety(command.params);
    if (this.has('any_command_clears_stop') && cmd !== undefined && !HARMLESS_COMMANDS.includes(cmd)) {
      this.isEmergency = false;
    }
    const move = this.profile.moves.find(({ name }) => name === cmd);
    const names = move?.arguments ?? ARGUMENTS.get(cmd);
    if (names === undefined) {
      if (this.has('accepts_anything')) return { ok: true, cmd };
      return { error: typeof cmd === 'string' ? 'unknown_cmd' : 'missing_cmd' };
    }
    this.feedWatchdog();
    if (names.some((name) => command[name] !== undefined && !Number.isFinite(command[name]))) {
      return { error: 'invalid_args', cmd };
    }
    if (move === undefined) return { ok: true, cmd, ...this.obey(cmd, command as Numbers) };
    if (this.isEmergency) return { error: 'emergency_stop', cmd };
    this.lastMove = move.name;
    const done = this.start(move, command as Numbers);
    return { ok: true, cmd, ...Object.fromEntries(move.answers.map((field) => [field, done[field]])) };
  }

  /** Returns every field that an answer may hold. */
  private start({ unit }: Move, args: Numbers): Numbers {
    const perUnit = unit === 'steps' ? 1 : stepsPerCm(this.drivetrain);
    const { degrees = 0, steps = args.cm ?? 0 } = args;
    const sense = this.has('turns_clockwise') ? -1 : 1;
    const arc = sense * spinCm(degrees, this.drivetrain);
    const [left, right] =
      unit === 'degrees' ? [-arc, arc] : [args.left ?? args.left_cm ?? steps, args.right ?? args.right_cm ?? steps];
    const speed = args.speed === undefined ? undefined : args.speed * perUnit;
    const done = this.move({ left: left * perUnit, right: right * perUnit }, speed);
    return { ...done, left_steps: done.left, right_steps: done.right, degrees, arc_steps: sense * done.right };
  }

  private obey(cmd: unknown, args: Numbers): JsonObject {
    switch (cmd) {
      case 'set_config':
        this.configure(args);
        return {};
      case 'stop':
        if (!this.has('ignores_stop')) this.motors.halt();
        return {};
      case 'emergency_stop':
        this.latch();
        return {};
      case 'reset_emergency':
        this.isEmergency = false;
        return {};
      default:
        return this.status();
    }
  }

  private move(wanted: Wheels, wantedSpeed?: number): Wheels & { speed: number } {
    const { drivetrain, safety } = this;
    const longest = this.has('no_step_clamp') ? Number.MAX_SAFE_INTEGER : safety.maxContinuousSteps;
    const whole = this.has('truncates_steps') ? Math.trunc : roundSteps;
    const [left, right] = [whole(clamp(wanted.left, -longest, longest)), whole(clamp(wanted.right, -longest, longest))];
    const fastest = this.has('no_config_clamp')
      ? drivetrain.maxSpeed
      : Math.min(drivetrain.maxSpeed, safety.maxStepsPerSecond);
    const unclamped = Math.max(1, Math.round(wantedSpeed ?? fastest));
    const speed = this.has('no_speed_clamp') ? unclamped : Math.min(unclamped, fastest);
    const maxSpeed = this.has('reports_clamp_only') ? unclamped : speed;
    if (!this.has('dead_motors')) this.motors.start({ left, right }, { ...drivetrain, maxSpeed });
    return { left, right, speed };
  }

  private configure(args: Numbers): void {
    const now = this.drivetrain;
    this.drivetrain = {
      ...now,
      wheelDiameterCm: clamp(args.wheel_diameter_cm ?? now.wheelDiameterCm, 0.1, 1000),
      wheelBaseCm: clamp(args.wheel_base_cm ?? now.wheelBaseCm, 0.1, 1000),
      maxSpeed: Math.max(1, args.max_speed ?? now.maxSpeed),
      acceleration: args.acceleration === undefined ? now.acceleration : clamp(args.acceleration, 1, MAX_ACCELERATION),
    };
  }

  private setSafety(params: unknown): JsonObject {
    if (!isObject(params)) return { error: 'invalid_args' };
    try {
      this.safety = stepperSafety({ ...this.safety, ...params });
    } catch (error) {
      if (error instanceof InputError) return { error: 'invalid_args', message: error.message };
      throw error;
    }
    return { ok: true };
  }

  private catchUp(): void {
    const now = this.clock.now();
    const expiry = this.heardAt + this.safety.hostHeartbeatMs;
    if (now >= expiry && !this.has('no_watchdog')) {
      this.motors.advanceTo(expiry);
      if (this.motors.isRunning) this.latch();
    }
    this.motors.advanceTo(now);
  }

  private latch(): void {
    this.motors.halt();
    this.isEmergency = true;
  }
}
