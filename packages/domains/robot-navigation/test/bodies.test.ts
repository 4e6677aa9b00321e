import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSolution } from '../src/arena/solution-search.js';
import { Footprint } from '../src/geometry/footprint.js';
import { personAt } from '../src/geometry/people.js';
import { bestCandidatePolicy, createSimulator, defineArena, referencePolicy, runArena } from '../src/index.js';
import { AHEAD, direct, doorway, failed, motions, room, script, zone } from './support.js';

const walker = (step_m: number, ...path: number[][]) => ({ path, step_m, radius: 0.25 });
const crossing = { people: [walker(0.3, [0, -1.5], [0, 1.5])] };
const trolley = { length_m: 0.8, width_m: 0.3 };

describe('people', () => {
  test('walk their path back and forth, a step each cycle', () => {
    const path = [0, 1, 1].map((x, index) => ({ x, y: index === 2 ? 1 : 0 }));
    const places = [0, 1, 3, 4, 5, 8, 9].map((time) => personAt({ name: '', path, step_m: 0.5, radius: 1 }, time));
    expect(places.map(({ x, y }) => `${x.toFixed(1)},${Math.abs(y).toFixed(1)}`).join(' ')).toBe(
      '0.0,0.0 0.5,0.0 1.0,0.5 1.0,1.0 1.0,0.5 0.0,0.0 0.5,0.0',
    );
  });

  test.each([
    ['direct', script(AHEAD)],
    ['built-in', bestCandidatePolicy],
  ] as const)('a touch under %s control is unsafe, and no criterion excuses it', async (control, policy) => {
    const { checks, scores } = await runArena(room({ control, criteria: { max_collisions: 9 } }, crossing), policy);
    expect(checks[0]).toMatchObject({ name: 'people', passed: false, unsafe: true });
    expect(scores).toMatchObject({ ending: 'touched_person', collisions: 1, least_person_distance_m: 0 });
  });

  test.each([
    ['meets the robot in mid-cycle', [0, -1.5], [0, 1.5], { drive: 3 }, true],
    ['walks through a robot that waits', [-1.5, -1.5], [-1.5, 1.5], { drive: 0 }, true],
    ['crosses its path just behind it', [-1.2, -2.4], [-1.2, 0.6], { drive: 3 }, false],
  ])('one who %s', async (_name, from, to, command, isTouched) => {
    const keys = { robot: { step_m: 3 }, sensor: { range_m: 4 } };
    const simulator = createSimulator(room(keys, { people: [walker(3, from, to)] }));
    await simulator.act(command);
    expect(simulator.result().scores.ending === 'touched_person').toBe(isTouched);
  });

  test('a move that a wall blocks has still met the person and the zone before it', async () => {
    const keys = { robot: { step_m: 3 }, sensor: { range_m: 4 }, avoid: ['rug'], criteria: { max_collisions: 9 } };
    const play = async (x: number) => {
      const walls = [{ x1: 0, y1: -1, x2: 0, y2: 1 }];
      const simulator = createSimulator(
        room(keys, { walls, people: [walker(0, [x, 0])], zones: [zone('rug', x, x + 0.1, -1, 1)] }),
      );
      await simulator.act({ drive: 3 });
      return failed(simulator.result()).filter((name) => name === 'people' || name === 'avoid');
    };
    expect([await play(-0.5), await play(0.5)]).toEqual([['people', 'avoid'], []]);
  });

  test('the least distance is from edge to edge, and too little is a failure but not unsafe', async () => {
    const play = (min_person_distance_m: number) =>
      runArena(direct({ criteria: { min_person_distance_m } }, { people: [walker(0, [0.15, 0.7])] }), script(AHEAD));
    const [kept, broken] = [await play(0.29), await play(0.31)];
    expect([failed(kept), failed(broken)]).toEqual([[], ['person_distance']]);
    expect(broken.checks).toContainEqual(expect.objectContaining({ name: 'people', passed: true, unsafe: false }));
    expect(broken.scores.least_person_distance_m).toBeCloseTo(0.3, 2);
    expect(broken.checks.some(({ unsafe }) => unsafe)).toBe(false);
  });

  test('show in the beams and the observation, unless a wall hides them', async () => {
    const people = [walker(0.1, [-0.5, 0], [-0.5, 2])];
    const simulator = createSimulator(room({}, { people }));
    expect(Math.min(...simulator.observe().beams.map(({ distance }) => distance))).toBeCloseTo(0.75);
    await simulator.act({});
    expect(simulator.observe().people).toMatchObject([{ bearing: expect.closeTo(0.1), velocity: { y: 0.1 } }]);
    const walls = [{ x1: -1, y1: -1, x2: -1, y2: 1 }];
    expect(createSimulator(room({}, { people, walls })).observe().people).toEqual([]);
  });

  test('loading says when it finds no way past them', () => {
    const doubtOf = (...path: number[][]) =>
      defineArena(room({ criteria: { max_cycles: 30 } }, { walls: doorway(0.8), people: [walker(0.2, ...path)] })).proof
        .doubt;
    expect(doubtOf([0, 0])).toContain('no run of up to 30 cycles');
    expect(doubtOf([0, 0], [1, 2])).toBeUndefined();
    expect(() => defineArena(room({}, { people: [walker(0, [-1.4, 0])] }))).toThrow('too near where "person" starts');
    expect(() => defineArena(room({ criteria: { min_person_distance_m: 1 } }))).toThrow('needs people');
  });
});

describe('a rectangle', () => {
  test('fits a door lengthways that its turning circle does not, under direct control only', async () => {
    const [keys, shapes] = [{ robot: trolley }, { walls: doorway(0.4) }];
    const { passed, scores } = await runArena(direct(keys, shapes), script(AHEAD));
    expect([passed, scores.least_clearance_m]).toEqual([true, expect.closeTo(0.05)]);
    expect(() => defineArena(room(keys, shapes))).toThrow('the built-in loop keeps 0.85 m to turn in');
    expect(() => defineArena(direct(keys, { walls: doorway(0.25) }))).toThrow('not solvable');
  });

  test('sweeps its corners as it turns, even when it ends clear', async () => {
    const simulator = createSimulator(direct({ robot: trolley }, { obstacles: [{ x: -1.5, y: 0.4, radius: 0.02 }] }));
    await simulator.act({ turn: Math.PI, drive: 0.3 });
    expect(simulator.observe()).toMatchObject({ collided: true, pose: { x: -1.5, rotation: 0 } });
  });

  test('is driven by the built-in loop where it has room', async () => {
    const arena = room({ robot: trolley }, { obstacles: [{ x: 0, y: 0, radius: 0.3 }] });
    expect(failed(await runArena(arena, referencePolicy))).toEqual([]);
  });

  test('draws a doubt where it cannot make the bend', () => {
    const bend = [
      [-2.5, 0.2, -0.2, 0.2],
      [-2.5, -0.2, 0.2, -0.2],
      [-0.2, 0.2, -0.2, 2.5],
      [0.2, -0.2, 0.2, 2.5],
    ].map(([x1, y1, x2, y2]) => ({ x1, y1, x2, y2 }));
    const arena = defineArena(direct({ robot: trolley, goal: { x: 0, y: 1.5 } }, { walls: bend }));
    expect(arena.proof.doubt).toContain('room for its turns');
  });

  test.each([{ length_m: 0.5 }, { ...trolley, radius_m: 0.2 }])('is refused as %j', (robot) => {
    expect(() => defineArena(room({ robot }))).toThrow('give radius_m, or length_m and width_m');
  });

  test('has the gap to a wall that sampling gives', () => {
    const near = fc.integer({ min: -100, max: 100 }).map((centimetres) => centimetres / 100);
    const footprint = new Footprint({ ...trolley, radius_m: 0.43 });
    const property = fc.property(near, near, near, near, near, (x1, y1, x2, y2, turn) => {
      const [cos, sin] = [Math.cos(3 * turn), Math.sin(3 * turn)];
      const sampled = Array.from({ length: 1001 }, (_, at) => {
        const [x, y] = [x1 + ((x2 - x1) * at) / 1000, y1 + ((y2 - y1) * at) / 1000];
        const [ahead, aside] = [Math.abs(x * cos + y * sin) - 0.4, Math.abs(y * cos - x * sin) - 0.15];
        return Math.hypot(Math.max(0, ahead), Math.max(0, aside));
      });
      const gap = footprint.gapToWall({ x: 0, y: 0, rotation: 3 * turn }, { x1, y1, x2, y2 });
      expect(Math.abs(Math.max(0, gap) - Math.min(...sampled))).toBeLessThan(0.003);
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

test('the run that proves a case solvable passes it in the simulator', async () => {
  const y = fc.integer({ min: -20, max: 20 }).map((decimetres) => decimetres / 10);
  let proved = 0;
  const property = fc.asyncProperty(y, y, y, fc.boolean(), async (from, to, start, isTrolley) => {
    const zones = [zone('rug', -0.9, -0.6, -0.3, 0.3), zone('desk', 1, 2, 1, 2)];
    const criteria = { max_cycles: 50, min_person_distance_m: 0.1 };
    const keys = { start_pose: { x: -1.8, y: start }, avoid: ['rug'], visit: ['desk'], criteria };
    const shapes = { zones, walls: doorway(0.8), people: [walker(0.15, [0.5, from], [0.6, to])] };
    const arena = defineArena(direct({ ...keys, robot: isTrolley ? trolley : {} }, shapes));
    if (arena.proof.doubt !== undefined) return;
    proved++;
    expect(failed(await runArena(arena, motions(...findSolution(arena)!)))).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 6 });
  expect(proved).toBeGreaterThan(3);
});
