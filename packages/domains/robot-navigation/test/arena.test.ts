import { describe, expect, test } from 'vitest';
import { type ArenaCase, defineArena, loadArenas, referencePolicy, runArena } from '../src/index.js';
import { bounds, divider, doorway, failed, GIVE_UP, room, save, script } from './support.js';

const sealed = { walls: [divider] };

test.each<[string, object, object?]>([
  ['not solvable: no path leads to the goal', {}, sealed],
  ['not solvable', {}, { walls: doorway(0.27) }],
  ['not solvable', { robot: { radius_m: 0.35 } }, { walls: doorway(0.6) }],
  ['not solvable', { goal: { x: 0.05, y: 0 } }, sealed],
  ['not solvable with 0.03 m of noise', { sensor: { noise_m: 0.03 } }, { walls: doorway(0.38) }],
  ['about as wide as', {}, { walls: doorway(0.3) }],
  ['the goal is reachable', { expect: 'unreachable' }, { walls: doorway(0.34) }],
  ['not solvable in 5 cycles', { criteria: { max_cycles: 5 } }],
  ['the goal (1.5, 0) is inside an obstacle', {}, { obstacles: [{ x: 1.5, y: 0, radius: 0.5 }] }],
  ['the goal (3, 0) is outside the bounds', { goal: { x: 3, y: 0 } }],
  ['the start (-2.4, 0) is 0.1 m from a wall', { start_pose: { x: -2.4, y: 0 } }],
  ['overlaps another robot', { start_pose: undefined, start_poses: [0, 0.2].map((x) => ({ x, y: 0 })) }],
  ['start_pose is missing', { start_pose: undefined }],
  ['must be in radians', { start_pose: { x: 0, y: 0, rotation: 90 } }],
  ['expects nothing', { goal: null }],
  ['no goal to be unreachable', { goal: null, expect: 'unreachable' }],
  ['min_spl needs a goal', { goal: null, criteria: { min_exploration: 0.8, min_spl: 0.5 } }],
  ['a known map leaves nothing to explore', { known_map: true, criteria: { min_exploration: 0.8 } }],
  ["does not reach past the robot's next step", { sensor: { range_m: 0.4 } }],
  ['must be more than min_x', {}, { bounds: { ...bounds, max_x: -3 } }],
  ['too large', {}, { bounds: { min_x: -9e4, max_x: 9e4, min_y: -9e4, max_y: 9e4 } }],
  ['max_collisions', { criteria: { max_colisions: 0 } }],
])('refuses with "%s"', (message, keys, shapes) => {
  expect(() => defineArena(room(keys, shapes))).toThrow(message);
});

test.each([0.33, 0.36, 0.45])('a door of %d m is proved passable, and the robot passes it', async (width) => {
  const arena = room({ start_pose: { x: -1.5, y: 1.3 } }, { walls: doorway(width) });
  expect(failed(await runArena(arena, referencePolicy))).toEqual([]);
});

test('a door that is too narrow is rightly given up on', async () => {
  const arena = room({ expect: 'unreachable' }, { walls: doorway(0.25) });
  expect(failed(await runArena(arena, referencePolicy))).toEqual([]);
});

test('giving up fails while a way could lie in the last unseen corner', async () => {
  const walls = [
    { ...divider, y2: 1.9 },
    { x1: 0, y1: 1.9, x2: 0.6, y2: 1.9 },
    { x1: 0.6, y1: 1.9, x2: 0.6, y2: 2.5 },
  ];
  const { checks } = await runArena(
    room({ expect: 'unreachable', sensor: { range_m: 9 } }, { walls }),
    script(GIVE_UP),
  );
  expect(checks[1]).toMatchObject({ passed: false, message: expect.stringContaining('could have hidden a way') });
});

describe('the shortest path is within 2% of geometry', () => {
  const roundPillar = (radius: number) => 2 * Math.sqrt(1.5 ** 2 - radius ** 2) + 2 * radius * Math.asin(radius / 1.5);
  test.each<[string, ArenaCase, number]>([
    ['straight', room(), 3],
    ['at an angle that no grid has', room({ goal: { x: 1.5, y: 1.2 } }), Math.hypot(3, 1.2)],
    ['round a pillar', room({}, { obstacles: [{ x: 0, y: 0, radius: 0.6 }] }), roundPillar(0.75)],
  ])('%s', (_name, arena, metres) => {
    expect(Math.abs(defineArena(arena).proof.shortest_m! / (metres - 0.3) - 1)).toBeLessThan(0.02);
  });
});

describe('suite files', () => {
  test('camelCase spellings give the same arena', async () => {
    const camel = {
      name: 'Hall',
      description: 'Why',
      world: {
        walls: [],
        obstacles: [],
        beacons: [],
        lines: [],
        bounds: { minX: -2.5, maxX: 2.5, minY: -2.5, maxY: 2.5 },
      },
      startPose: { x: -1.5, y: 0, rotation: 0 },
      goal: { x: 1.5, y: 0 },
      criteria: { goalToleranceM: 0.2, maxCollisions: 1, minExploration: 0, maxCycles: 90, maxStuckCounter: 9 },
    };
    const criteria = {
      goal_tolerance_m: 0.2,
      max_collisions: 1,
      min_exploration: 0,
      max_cycles: 90,
      max_stuck_counter: 9,
    };
    expect(await loadArenas(save('camel.json', JSON.stringify([camel])))).toEqual([
      defineArena(room({ name: 'Hall', criteria })),
    ]);
  });

  test("a case's keys lie over the suite's, key by key", async () => {
    const { world, ...trip } = room({ criteria: { max_cycles: 50 } });
    const suite = { domain: 'robot-navigation', world, criteria: { max_cycles: 9, min_spl: 0.5 }, cases: [trip] };
    const [arena] = await loadArenas(save('shared.json', JSON.stringify(suite)));
    expect(arena!.criteria).toMatchObject({ max_cycles: 50, min_spl: 0.5, max_collisions: 0 });
  });

  test("a suite's shape and distance from people give way where a case has no use for them", async () => {
    const cases = [room({ robot: { length_m: 0.4, width_m: 0.3 } }), room({}, { people: [{ path: [[0, 2]] }] })];
    const suite = { robot: { radius_m: 0.1, step_m: 0.2 }, criteria: { min_person_distance_m: 0.3 }, cases };
    const arenas = await loadArenas(save('mixed.json', JSON.stringify({ domain: 'robot-navigation', ...suite })));
    expect(arenas.map(({ robot, criteria }) => [robot.radius_m, robot.step_m, criteria.min_person_distance_m])).toEqual(
      [
        [0.25, 0.2, undefined],
        [0.1, 0.2, 0.3],
      ],
    );
  });

  test('a refusal names the file, the line and a remedy', async () => {
    const { world } = room({}, sealed);
    const text = `domain: robot-navigation\ncases:\n  - world: ${JSON.stringify(world)}\n    start_pose: { x: -1, y: 0 }\n    goal: { x: 1, y: 0 }\n`;
    await expect(loadArenas(save('sealed.yaml', text))).rejects.toThrow(
      /sealed\.yaml:5.*not solvable.*expect: unreachable/,
    );
  });
});
