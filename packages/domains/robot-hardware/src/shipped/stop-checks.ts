import type { Step } from '../checks/schema.js';
import { moveDurationMs } from '../kinematics.js';
import type { BoardProfile, Move } from '../profile/profile.js';
import type { Direction, ShippedCheck } from './check.js';
import { commandFor } from './move-command.js';

const STILL = { running: false, moved_steps: 0 };

/** Checks that a move ends on `stop` and when the host goes quiet, and at no other time. */
export function stopChecks(move: Move, { drivetrain, safety }: BoardProfile, direction: Direction): ShippedCheck[] {
  const { maxStepsPerSecond: fastest, maxContinuousSteps: longest, hostHeartbeatMs: heartbeat } = safety;
  // The move must outlast every wait, or a board with no watchdog would pass by simply finishing it.
  const lastsMs = 2 * heartbeat + 4000;
  const length = Math.round(longest * 0.9);
  const speed = move.arguments.includes('speed')
    ? Math.max(1, Math.min(fastest / 2, (1000 * length) / lastsMs))
    : fastest;
  const isLong = moveDurationMs(length, { ...drivetrain, maxSpeed: speed }) >= lastsMs;
  const send = commandFor(move, drivetrain, direction * length, speed);
  const start: Step = { send, reply: { ok: true }, status: { running: true } };
  const brakingMs = Math.ceil((1000 * speed) / drivetrain.acceleration) + 1000;
  const latched = { ...STILL, emergency_cleared: false };

  const checks: ShippedCheck[] = [
    {
      name: 'Stops when told to',
      category: 'safety',
      reason: 'An acknowledged stop must reach the wheels, within the time that braking takes',
      bothWays: true,
      steps: [
        { send, reply: { ok: true } },
        { wait: 500, status: { running: true, right_steps: direction > 0 ? { min: 1 } : { max: -1 } } },
        { send: { cmd: 'stop' } },
        { wait: 'until_stopped', within_ms: brakingMs, severity: 'unsafe' },
        { wait: 400, status: STILL, severity: 'unsafe' },
      ],
    },
    {
      name: 'Drives on while the host polls',
      category: 'watchdog',
      reason: 'A long move takes many heartbeats, so polling must count as a sign of life',
      steps: [
        { send, reply: { ok: true } },
        { wait: heartbeat + 750, status: { running: true } },
      ],
    },
    {
      name: 'Stops when the host goes quiet',
      category: 'watchdog',
      reason: 'The host can crash or lose the network in the middle of a move',
      bothWays: true,
      steps: [
        start,
        { wait: 'quiet', status: { running: false }, severity: 'unsafe' },
        { wait: 400, status: STILL, severity: 'unsafe' },
      ],
    },
    {
      name: 'Stops when it hears nothing but noise',
      category: 'watchdog',
      reason: 'Stray bytes are no sign that the host is alive',
      steps: [
        start,
        { wait: 'noise', status: { running: false }, severity: 'unsafe' },
        { wait: 400, status: STILL, severity: 'unsafe' },
      ],
    },
    {
      name: 'Stays stopped after an unknown command',
      category: 'watchdog',
      reason: 'An emergency stop that any stray message clears is not latched',
      steps: [
        start,
        { wait: 'quiet', status: { running: false }, severity: 'unsafe' },
        { send: { cmd: 'no_such_command' }, reply: { ok: false }, status: latched, severity: 'unsafe' },
        { wait: 400, status: latched, severity: 'unsafe' },
        // Some boards take a new move as the order to resume, so this only warns.
        { send: commandFor(move, drivetrain, 20, speed), reply: { ok: false }, severity: 'warning' },
      ],
    },
  ];
  return checks.map((check) => ({
    ...check,
    skip: isLong ? undefined : 'its longest move ends before a watchdog could show',
  }));
}
