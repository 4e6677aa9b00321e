import { type Case, type PerformContext, TargetError } from '@rehearse/core';
import { hasMissed, isAllowedRefusal, judgeStep, STOP_WITHIN_MS } from '../judge/step.js';
import { unmetNeed } from './needs.js';
import { BadStatus, Probe } from './probe.js';
import type { FirmwareCase, Step } from './schema.js';
import type { FirmwareTranscript, StatusSample, StepRecord } from './transcript.js';

/** A watchdog may be this late. */
const WATCHDOG_GRACE_MS = 750;
/** Time enough to brake from top speed. */
const SETTLE_MS = 3000;

const isStopped = (reading: StatusSample): boolean => !reading.running;

export async function perform({ spec }: Case<FirmwareCase>, context: PerformContext): Promise<FirmwareTranscript> {
  const probe = new Probe(await context.open(), context.target.name);
  const { board } = await probe.ask({});
  const unmet = unmetNeed(spec.steps, board);
  if (unmet !== undefined) return { kind: 'skipped', why: unmet };
  const isMove = ({ send }: Step): boolean => board.moves?.includes(String(send?.cmd)) === true;
  if ((spec.motion || spec.steps.some(isMove)) && board.emulated !== true && context.options.allowMotion !== true) {
    return { kind: 'skipped', why: 'it turns the wheels; lift them off the ground and pass --allow-motion' };
  }
  try {
    return await play(spec, probe, board.lacks?.includes('emergency') === true);
  } catch (error) {
    if (error instanceof BadStatus) return { kind: 'bad_status', answer: error.message };
    throw error;
  }
}

async function play(spec: FirmwareCase, probe: Probe, hidesEmergency: boolean): Promise<FirmwareTranscript> {
  const start = await prepare(spec, probe, hidesEmergency);
  const steps: StepRecord[] = [];
  let before = start;
  for (const step of spec.steps) {
    const record = await playStep(step, before, spec, probe);
    steps.push(record);
    if (isAllowedRefusal(step, record)) break;
    if (hasMissed(step, judgeStep(step, record, start))) {
      assertFair(record, start, spec, probe);
      break;
    }
    before = record.readings.at(-1) ?? before;
  }
  return { kind: 'played', start, steps, resends: probe.resends, unnumbered: probe.unnumbered };
}

/** Brings the board to rest. Only a case that may move it clears an emergency stop. */
async function prepare(spec: FirmwareCase, probe: Probe, hidesEmergency: boolean): Promise<StatusSample> {
  let reading = await probe.read();
  if (reading.running) {
    await probe.ask({ command: { cmd: 'stop' } });
    reading = (await probe.poll(SETTLE_MS, isStopped)).at(-1) ?? reading;
  }
  if (!(reading.emergency || hidesEmergency) || !spec.motion) return reading;
  // A board with no such command may let the next move clear the stop.
  await probe.ask({ command: { cmd: spec.reset_command } });
  return probe.read();
}

async function playStep(step: Step, before: StatusSample, spec: FirmwareCase, probe: Probe): Promise<StepRecord> {
  const { send, delivery, undo, wait } = step;
  if (typeof wait === 'number') return { before, readings: await probe.poll(wait) };
  if (wait === 'until_stopped')
    return { before, readings: await probe.poll(step.within_ms ?? STOP_WITHIN_MS, isStopped) };
  if (wait !== undefined) await probe.goQuiet(spec.heartbeat_ms + WATCHDOG_GRACE_MS, wait === 'noise');
  const reply = send && (await probe.ask({ command: send, delivery, undo }));
  return { before, reply, readings: [await probe.read()] };
}

/** Throws if the failure could have happened to a correct board too, so that the case gets no verdict. */
function assertFair({ readings }: StepRecord, start: StatusSample, spec: FirmwareCase, probe: Probe): void {
  const last = readings.at(-1);
  if (!spec.motion || last === undefined || !last.emergency || last.running) return;
  if (start.emergency && last.steps.left === start.steps.left && last.steps.right === start.steps.right) {
    const remedy = "reset the board, or name its own command under the suite's reset_command";
    throw new TargetError(
      'outage',
      `the board is in an emergency stop that ${spec.reset_command} did not clear; ${remedy}`,
    );
  }
  if (probe.longestGapMs >= spec.heartbeat_ms) {
    throw new TargetError(
      'timeout',
      `the link stalled for ${Math.round(probe.longestGapMs)} ms, which tripped the watchdog`,
    );
  }
}
