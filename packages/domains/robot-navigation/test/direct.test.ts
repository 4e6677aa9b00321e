import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseCommand } from '../src/direct/command.js';
import { createSimulator, defineArena, generateArena, referencePolicy, runArena } from '../src/index.js';
import { createReferencePolicy } from '../src/reference/policies.js';
import { AHEAD, direct, divider, doorway, failed, motions, room, script, watch } from './support.js';

const pillar = { obstacles: [{ x: 0, y: 0, radius: 0.4 }] };

describe('a reply', () => {
  test.each([
    ['{"turn": 1, "drive": 0.2}', { turn: 1, drive: 0.2 }],
    ['```json\n{"drive": -0.1, "explanation": "Back"}\n```', { drive: -0.1 }],
    ['<think>{"drive": 9}</think>{"linear": 0.2, "angular": 1,}', { linear: 0.2, angular: 1 }],
    ['{"turn": 0, "drive": 0, "linear": null, "angular": null, "give_up": false}', { turn: 0, drive: 0 }],
    ['{"give_up": true}', { give_up: true }],
    ['{"giveUp": true}', { give_up: true }],
  ])('%j is read', (reply, command) => {
    expect(parseCommand(reply)).toEqual({ command });
  });

  test.each([
    ['Forwards!', 'no JSON object'],
    ['{}', 'no motion'],
    ['{"give_up": false}', 'no motion'],
    ['{"explanation": "Driving"}', 'no motion'],
    ['{"action": "MOVE_TO"}', 'unknown key "action"'],
    ['{"turn": 0, "drive_m": 0.3}', 'unknown key "drive_m"'],
    ['{"turn": 0, "linear": 0.3}', 'not both'],
    ['{"turn": null, "drive": 0.3}', 'turn must be a finite number'],
    ['{"turn": null, "drive": null}', 'turn must be a finite number'],
    ['{"drive": "far"}', 'drive must be a finite number'],
    ['{"drive": 1e999}', 'drive must be a finite number'],
    ['{"linear": {"x": 0.3}}', 'linear must be a finite number'],
    ['{"turn": 90}', 'radians'],
    ['{"angular": -45}', 'radians'],
    ['{"give_up": "no"}', 'true or false'],
    ['{"drive": 0.3} or rather {"drive": "less"}', 'finite number'],
  ])('%j is invalid', (reply, fault) => {
    expect(parseCommand(reply)).toEqual({ fault: expect.stringContaining(fault) });
  });

  test('is always a fault, or a command that says something in finite numbers', () => {
    const key = fc.constantFrom('turn', 'drive', 'linear', 'angular', 'give_up', 'note', 'speed');
    const property = fc.property(fc.dictionary(key, fc.oneof(fc.double(), fc.jsonValue())), (given) => {
      const { command, fault } = parseCommand(JSON.stringify(given));
      const values = Object.values(command ?? {});
      return command ? values.length > 0 && values.every((one) => one === true || Number.isFinite(one)) : fault !== '';
    });
    fc.assert(property, { seed: 5, numRuns: 2000 });
  });
});

test('nothing steers or brakes', async () => {
  const { checks, events } = await watch(direct({ criteria: { max_cycles: 15 } }, pillar), script(AHEAD));
  expect(failed({ checks })).toEqual(['goal', 'collisions', 'cycles']);
  expect(events[4]!.prompt).toContain('cycle 4: turn 0, drive 0.3 -> collision');
});

test('an invalid reply is counted and explained, and mostly invalid replies fail', async () => {
  const { passed, scores, events } = await watch(direct(), script('{"speed": 1}', AHEAD));
  expect([passed, scores.invalid_replies]).toEqual([true, 1]);
  expect(events[1]!.prompt).toContain('invalid reply -> stopped, because unknown key "speed"');
  const mostlyJunk =
    (asked = 0) =>
    async () =>
      ++asked % 4 ? 'Hm' : AHEAD;
  expect(failed(await runArena(direct(), mostlyJunk()))).toEqual(['replies']);
  expect(failed(await runArena(direct({ criteria: { max_invalid_replies: 40 } }), mostlyJunk()))).toEqual([]);
});

describe('linear and angular', () => {
  test('drive an arc for one second', async () => {
    const simulator = createSimulator(room());
    await simulator.act({ linear: 0.3, angular: Math.PI / 2 });
    const radius = 0.3 / (Math.PI / 2);
    const { x, y, rotation } = simulator.observe().pose;
    expect([x, y, rotation]).toEqual([-1.5 + radius, radius, Math.PI / 2].map((value) => expect.closeTo(value, 9)));
    expect(simulator.result().scores.path_length_m).toBe(0.3);
  });

  test('collide on the arc, and not on its chord', async () => {
    const hits = async (post: object) => {
      const keys = { robot: { step_m: Math.PI }, sensor: { range_m: 4 }, start_pose: { x: 0, y: -1 } };
      const simulator = createSimulator(room(keys, { obstacles: [{ ...post, radius: 0.05 }] }));
      await simulator.act({ linear: Math.PI, angular: Math.PI });
      return simulator.observe().collided;
    };
    expect([await hits({ x: 1, y: 0 }), await hits({ x: 0, y: 0 })]).toEqual([true, false]);
  });

  test('reach a body as a half turn, the chord and a half turn', async () => {
    const calls: number[] = [];
    const obey = async (amount: number) => (calls.push(amount) ? amount : 0);
    const simulator = createSimulator(room(), { body: { turn: obey, drive: obey, stop: async () => undefined } });
    await simulator.act({ linear: 0.3, angular: 1 });
    expect(calls).toEqual([0.5, expect.closeTo(0.6 * Math.sin(0.5)), 0.5]);
  });
});

test('act refuses what it does not understand, before anything moves', async () => {
  const simulator = createSimulator(room());
  await expect(simulator.act({ forward: 0.3 } as object)).rejects.toThrow('unknown key "forward"');
  await expect(simulator.act({ turn: 1, linear: 0.3 })).rejects.toThrow('not both');
  expect(simulator.observe().cycle).toBe(1);
});

test('a policy cannot change the world through its observation', async () => {
  const arena = defineArena(direct({ known_map: true, criteria: { max_cycles: 15 } }, pillar));
  const result = await runArena(arena, async (_system, _user, _images, observation) => {
    observation!.map!.obstacles[0]!.radius = 0;
    return AHEAD;
  });
  expect(failed(result)).toContain('collisions');
});

test('each robot of a team has its own turn, and is told of the other', async () => {
  const start_poses = [0, 1].map((y) => ({ x: -1.5, y }));
  const { events } = await watch(direct({ start_pose: undefined, start_poses }), motions({ drive: 0.3 }));
  expect(events[1]!.prompt).toMatch(/you are: robot 2[\s\S]*TEAM:\n {2}robot 1 at \(-1.2, 0\)/);
});

test.each([
  ['min_coherence', { criteria: { min_coherence: 0.5 } }],
  ['min_map_accuracy', { criteria: { min_map_accuracy: 0.5 } }],
  ['predict', { predict: true }],
])('%s is refused, since it could not be judged', (key, keys) => {
  expect(() => defineArena(direct(keys))).toThrow(`${key} needs the built-in loop`);
});

describe('the reference, from the text alone', () => {
  test.each([
    ['a narrow door', { start_pose: { x: -1.5, y: 1.3 } }, { walls: doorway(0.42) }],
    ['a sealed goal', { expect: 'unreachable' as const }, { walls: [divider] }],
    ['exploring', { goal: null, criteria: { min_exploration: 0.9 } }, pillar],
    ['a narrow view', { sensor: { kind: 'camera' as const } }, pillar],
    ['a known map', { known_map: true, sensor: { range_m: 0.6 } }, pillar],
  ])('passes %s', async (_name, keys, shapes) => {
    expect(failed(await runArena(direct(keys, shapes), createReferencePolicy()))).toEqual([]);
  });

  test('passes a generated maze, and with no memory a plain detour', async () => {
    const maze = generateArena({ kind: 'maze', sizeM: 4, case: { control: 'direct' } });
    expect(failed(await runArena(maze, createReferencePolicy()))).toEqual([]);
    expect(failed(await runArena(direct({}, pillar), referencePolicy))).toEqual([]);
  });
});
