import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ArenaCase, type CycleEvent, type InferenceFunction, type RunOptions, runArena } from '../src/index.js';
import { readCandidates } from '../src/reference/read-prompt.js';

export const bounds = { min_x: -2.5, max_x: 2.5, min_y: -2.5, max_y: 2.5 };
export const divider = { x1: 0, y1: -2.5, x2: 0, y2: 2.5 };

/** A trip of 3 m across a square room. */
export function room(keys: Partial<ArenaCase> = {}, shapes: object = {}): ArenaCase {
  return {
    world: { bounds, ...shapes },
    start_pose: { x: -1.5, y: 0, rotation: 0 },
    goal: { x: 1.5, y: 0 },
    ...keys,
  };
}

export function doorway(width: number) {
  return [
    { ...divider, y2: -width / 2 },
    { ...divider, y1: width / 2 },
  ];
}

export function decision(action: object, rest: object = {}): string {
  return JSON.stringify({ action, fallback: { if_failed: 'STOP' }, explanation: 'A test', ...rest });
}

/** Gives the replies in turn, and then keeps to the last. */
export function script(...replies: string[]): InferenceFunction {
  let asked = 0;
  return async () => replies[Math.min(asked++, replies.length - 1)]!;
}

export const STOP = decision({ type: 'STOP' });
export const GIVE_UP = decision({ type: 'GIVE_UP' });

export const worstCandidate: InferenceFunction = async (_system, prompt) => {
  const worst = readCandidates(prompt).at(-1);
  return worst ? decision({ type: 'MOVE_TO', target_id: worst.id }) : STOP;
};

export async function watch(arena: Parameters<typeof runArena>[0], policy: InferenceFunction, options?: RunOptions) {
  const events: CycleEvent[] = [];
  const result = await runArena(arena, policy, { ...options, onCycle: (event) => void events.push(event) });
  return { ...result, events };
}

export function failed({ checks }: { checks: { name: string; passed: boolean | null }[] }): string[] {
  return checks.filter(({ passed }) => passed === false).map(({ name }) => name);
}

export const folder = mkdtempSync(join(tmpdir(), 'rehearse-navigation-'));

export function save(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const AHEAD = '{"turn": 0, "drive": 0.3}';

export function direct(keys: Partial<ArenaCase> = {}, shapes: object = {}): ArenaCase {
  return room({ control: 'direct', ...keys }, shapes);
}

export function motions(...commands: object[]): InferenceFunction {
  return script(...commands.map((command) => JSON.stringify(command)));
}

export function zone(name: string, min_x: number, max_x: number, min_y: number, max_y: number) {
  return { name, min_x, max_x, min_y, max_y };
}
