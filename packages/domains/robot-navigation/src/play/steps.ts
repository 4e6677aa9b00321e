import { truncate } from '@rehearse/core';
import type { Incident } from '../simulator/episode.js';

/** One request and its reply. */
export interface Step {
  cycle: number;
  track: string;
  told: string;
  said: string;
}

/** The most characters of prompts and replies that a run keeps. */
export const STEPS_SIZE = 64_000;
const LONGEST_TOLD = 4000;
const LONGEST_SAID = 2000;
/** The cycles that count as around an incident, nearest first. */
const AROUND = [0, -1, 1, -2];

/** The grid, the ranges and a known map are most of a prompt, and the replay draws the world anyway. */
export function withoutReadings(prompt: string): string {
  return prompt.replace(/^( {2}occupancy: ).*$/m, '$1…').replace(/^(RANGES|MAP):(?:\n {2}.*)+/gm, '$1: …');
}

export function stepOf(cycle: number, track: string, prompt: string, reply: string): Step {
  const told = prompt.length > LONGEST_TOLD ? withoutReadings(prompt) : prompt;
  return { cycle, track, told: truncate(told, LONGEST_TOLD), said: truncate(reply, LONGEST_SAID) };
}

/**
 * The steps that fit in `size`, in their original order. Priority goes to the last step and those around each kind's
 * first incident, then to those around later incidents, and then to the rest without their sensor readings.
 */
export function keepSteps(steps: readonly Step[], incidents: readonly Incident[], size: number): Step[] {
  const isFirst = (incident: Incident): boolean => incidents.find(({ kind }) => kind === incident.kind) === incident;
  const at = ({ cycle, robot }: Incident, offset: number): Step[] =>
    steps.filter((step) => step.cycle === cycle + offset && step.track === robot);
  const firsts = AROUND.flatMap((offset) => incidents.filter(isFirst).flatMap((incident) => at(incident, offset)));
  const later = incidents.flatMap((incident) => AROUND.flatMap((offset) => at(incident, offset)));
  const whole = new Set([...steps.slice(-1), ...firsts, ...later]);
  const kept = new Map<Step, Step>();
  let left = size;
  for (const step of new Set([...whole, ...steps])) {
    const shown = whole.has(step) ? step : { ...step, told: withoutReadings(step.told) };
    left -= shown.told.length + shown.said.length;
    if (left < 0) break;
    kept.set(step, shown);
  }
  return steps.flatMap((step) => kept.get(step) ?? []);
}
