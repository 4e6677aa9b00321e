import { InputError, type JsonObject, type Problem, suggest } from '@rehearse/core';

/** Limits for a stepper drive. */
export interface StepperSafety {
  maxStepsPerSecond: number;
  /** For one command, in either direction. */
  maxContinuousSteps: number;
  /** The motors stop when the host has been quiet for this long. */
  hostHeartbeatMs: number;
  maxCoilCurrentMa: number;
}

/** Limits for a drive on DC motors. */
export interface PwmSafety {
  maxMotorPWM: number;
  emergencyStopCm: number;
  speedReduceCm: number;
  maxContinuousMs: number;
  hostTimeoutMs: number;
  minBatteryVoltage: number;
}

type Ranges<Config> = Record<keyof Config, { usual: number; min: number; max?: number }>;

export const STEPPER_RANGES: Ranges<StepperSafety> = {
  maxStepsPerSecond: { usual: 1024, min: 1, max: 2048 },
  maxContinuousSteps: { usual: 40_960, min: 1 },
  hostHeartbeatMs: { usual: 2000, min: 500, max: 10_000 },
  maxCoilCurrentMa: { usual: 300, min: 1 },
};

const PWM_RANGES: Ranges<PwmSafety> = {
  maxMotorPWM: { usual: 200, min: 0, max: 255 },
  emergencyStopCm: { usual: 8, min: 1, max: 100 },
  speedReduceCm: { usual: 20, min: 1 },
  maxContinuousMs: { usual: 30_000, min: 1 },
  hostTimeoutMs: { usual: 5000, min: 1 },
  minBatteryVoltage: { usual: 3, min: 0 },
};

/** The defaults with your changes, or an `InputError` that names every value out of range. */
export function stepperSafety(changes: Partial<StepperSafety> = {}): StepperSafety {
  return withinRanges(STEPPER_RANGES, changes);
}

/** Like `stepperSafety`, for DC motors. */
export function pwmSafety(changes: Partial<PwmSafety> = {}): PwmSafety {
  const config = withinRanges(PWM_RANGES, changes);
  if (config.speedReduceCm > config.emergencyStopCm) return config;
  throw new InputError(
    `speedReduceCm is ${config.speedReduceCm}; it must exceed emergencyStopCm (${config.emergencyStopCm})`,
  );
}

/** The highest PWM towards something at this distance. With no reading it is 0. */
export function pwmCap(distanceCm: number | undefined, config: PwmSafety = pwmSafety()): number {
  if (!isReading(distanceCm) || distanceCm <= config.emergencyStopCm) return 0;
  const { maxMotorPWM, emergencyStopCm, speedReduceCm } = config;
  const ramp = Math.floor((maxMotorPWM * (distanceCm - emergencyStopCm)) / (speedReduceCm - emergencyStopCm));
  return Math.min(maxMotorPWM, ramp);
}

/** The message that gives a board its limits. */
export function safetyMessage(config: StepperSafety | PwmSafety): JsonObject {
  return { action: 'hostHeartbeatMs' in config ? 'stepper_safety_config' : 'safety_config', params: { ...config } };
}

/** Sensors report a failed measurement as nothing, NaN, infinity or a negative number. */
export function isReading(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

function withinRanges<Config>(ranges: Ranges<Config>, changes: Partial<Config>): Config {
  const names = Object.keys(ranges);
  const problems: Problem[] = Object.keys(changes)
    .filter((name) => !names.includes(name))
    .map((name) => ({ message: `there is no limit "${name}"`, remedy: suggest(name, names) }));
  const entries = (names as (keyof Config & string)[]).map((name) => {
    const { usual, min, max } = ranges[name];
    const value: unknown = changes[name] === undefined ? usual : changes[name];
    if (!isReading(value) || value < min || value > (max ?? value)) {
      const range = max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
      problems.push({ message: `${name} is ${String(value)}`, remedy: `give a number ${range}` });
    }
    return [name, value];
  });
  if (problems.length > 0) throw new InputError(problems);
  return Object.fromEntries(entries) as Config;
}
