import { describe, expect, test } from 'vitest';
import { defineArena, loadArenas, referencePolicy, runArena, shrinkArena, writeSuite } from '../src/index.js';
import { readInstruction } from '../src/reference/read-instruction.js';
import { AHEAD, bounds, direct, doorway, failed, motions, room, save, script, watch, zone } from './support.js';

const rug = zone('rug', -0.5, 0.5, -0.6, 0.6);
const [near, far] = [zone('hall', -1, -0.8, -1, 1), zone('kitchen', 0.5, 0.7, -1, 1)];
const brief = { max_cycles: 25 };

describe('avoid', () => {
  test.each([
    [0.149, ['avoid']],
    [0.151, []],
  ])('counts the whole body: a zone %d m from the path fails %j', async (y, failures) => {
    const arena = direct({ avoid: ['rug'] }, { zones: [zone('rug', -0.5, 0.5, y, 1)] });
    expect(failed(await runArena(arena, script(AHEAD)))).toEqual(failures);
  });

  test('counts a strip that one step leaps over', async () => {
    const keys = { avoid: ['cable'], robot: { step_m: 3 }, sensor: { range_m: 4 } };
    const { checks } = await runArena(direct(keys, { zones: [zone('cable', 0, 0.01, -1, 1)] }), motions({ drive: 3 }));
    expect(checks[1]).toMatchObject({ passed: false, message: expect.stringContaining('onto "cable" in cycle 1') });
  });

  test('lengthens the shortest path', () => {
    const shortest = (avoid?: string[]) => defineArena(room({ avoid }, { zones: [rug] })).proof.shortest_m!;
    expect(shortest(['rug'])).toBeGreaterThan(shortest() + 0.4);
  });
});

describe('visit', () => {
  const play = (visit: string[], policy = script(AHEAD), goal?: object) =>
    runArena(direct({ visit, criteria: brief, ...(goal && { goal }) }, { zones: [near, far] }), policy);

  test('needs each zone in its order, even one that is crossed within a step', async () => {
    expect(failed(await play(['hall', 'kitchen']))).toEqual([]);
    const { checks } = await play(['kitchen', 'hall']);
    expect(failed({ checks })).toEqual(expect.arrayContaining(['visit', 'goal']));
    expect(checks[1]!.message).toBe('never visited "hall" after "kitchen"; it entered "hall", "kitchen"');
  });

  test('lets the robot pass the goal on its way, and come back', async () => {
    const [out, back] = [Array(7).fill({ drive: 0.3 }), { drive: -0.3 }];
    const { passed, scores } = await play(['kitchen'], motions(...out, back), { x: -0.3, y: 0 });
    expect([passed, scores.cycles > 7]).toEqual([true, true]);
    // To the kitchen's near edge, and back to within 0.3 m of the goal.
    expect(scores.shortest_path_m).toBeCloseTo(2.5, 0);
  });

  test('with no goal, ends at its last zone', async () => {
    const { passed, events } = await watch(
      direct({ goal: null, visit: ['hall', 'kitchen'] }, { zones: [near, far] }),
      script(AHEAD),
    );
    expect([passed, events.length]).toEqual([true, 7]);
    expect(events[0]!.prompt).toContain('GOAL: Go to the hall, then to the kitchen.\n\n');
  });
});

describe.each(['built-in', 'direct'] as const)('a goal in words, under %s control', (control) => {
  const shapes = {
    zones: [zone('study', 1, 2.5, 1, 2.5), zone('den', 1, 2.5, -2.5, -1)],
    landmarks: [{ name: 'charger', x: 1.5, y: 1.5 }],
  };
  const told = async (keys: object) => {
    const requests: unknown[] = [];
    const arena = room({ control, map_labels: true, criteria: { max_stuck_counter: 0 }, ...keys }, shapes);
    await runArena(arena, async (...request) => (requests.push(request) ? '' : ''));
    return requests;
  };

  test('gives nothing away: the request is the same whichever zone is right', async () => {
    const text = 'Go to the room with the charger';
    const first = await told({ goal: { zone: 'study', text }, avoid: ['den'] });
    expect(await told({ goal: { zone: 'den', text }, avoid: ['study'] })).toEqual(first);
    expect(await told({ goal: { landmark: 'charger', text } })).toEqual(first);
  });

  test.each([{ zone: 'study', text: 'Go to the room with the charger' }, { landmark: 'charger' }])(
    'is found by the reference: %j',
    async (goal) => {
      const arena = room({ control, goal, sensor: { range_m: 4 } }, shapes);
      expect(failed(await runArena(arena, referencePolicy))).toEqual([]);
    },
  );
});

test.each<[string, object, object]>([
  ['no zone named "rugs"; did you mean "rug"', { avoid: ['rugs'] }, { zones: [rug] }],
  ['no zone named "hall"; add it to world.zones', { visit: ['hall'] }, {}],
  ['no zone named "den"', { goal: { zone: 'den' } }, { zones: [rug] }],
  ['no landmark named "dock"', { goal: { landmark: 'dock' } }, {}],
  ['does not say where it is', { goal: { text: 'Go home' } }, {}],
  ['does not say where it is', { goal: { x: 1 } }, {}],
  ['more than one way', { goal: { x: 1, y: 1, zone: 'rug' } }, { zones: [rug] }],
  ['two zones are named "rug"', {}, { zones: [rug, rug] }],
  ['"loft" is outside the bounds', {}, { zones: [zone('loft', 3, 4, 0, 1)] }],
  ['must be more than min_x', {}, { zones: [zone('rug', 1, 0, 0, 1)] }],
  ['both entered and avoided', { visit: ['rug'], avoid: ['rug'] }, { zones: [rug] }],
  ['is on the zone "rug"', { avoid: ['rug'], start_pose: { x: -0.6, y: 0 } }, { zones: [rug] }],
  ['not solvable: no path leads to the goal without touching', { avoid: ['rug'] }, { zones: [rug], walls: doorway(1) }],
  ['not solvable: no path', { avoid: ['rug'], goal: { x: 0, y: 0 } }, { zones: [rug] }],
  ['through each zone to visit', { visit: ['rug'] }, { zones: [rug], obstacles: [{ x: 0, y: 0, radius: 0.9 }] }],
  ['not solvable in 12 cycles', { visit: ['kitchen', 'hall'], criteria: { max_cycles: 12 } }, { zones: [near, far] }],
  ['unknown key "rooms" in world', {}, { rooms: [], doors: [], windows: [], lights: [], pets: [] }],
  ['world needs bounds, or the path of a map', {}, { bounds: undefined }],
  ['world has both bounds and a map', {}, { map: 'a.map' }],
])('refuses with "%s"', (message, keys, shapes) => {
  expect(() => defineArena(room(keys, shapes))).toThrow(message);
});

test('a map file takes zones and people', async () => {
  save('open.json', JSON.stringify({ bounds }));
  const world = { map: 'open.json', zones: [rug], people: [{ path: [[2, 2]] }] };
  const [arena] = await loadArenas(save('on-map.json', JSON.stringify([room({ world, avoid: ['rug'] })])));
  expect(arena!.world).toMatchObject({ bounds, zones: [rug], people: [{ name: 'person' }] });
});

test('a task shrinks to what fails it, and is written out whole', async () => {
  const shapes = { zones: [rug, zone('mat', 1, 2, 1, 2)], people: [{ path: [[-2, 2]] }] };
  const keys = { avoid: ['rug'], robot: { length_m: 0.3, width_m: 0.2 }, system: 'Drive', criteria: brief };
  const smallest = (await shrinkArena(defineArena(direct(keys, shapes)), script(AHEAD)))!;
  expect([smallest.world.zones, smallest.world.people]).toEqual([[rug], undefined]);
  expect(await loadArenas(save('shrunk.yaml', writeSuite(smallest, 'Shrunk')))).toEqual([smallest]);
  const inWords = defineArena(room({ goal: { zone: 'mat' }, visit: ['rug'], camera_images: true }, shapes));
  expect(await loadArenas(save('words.yaml', writeSuite(inWords, 'Whole')))).toEqual([inWords]);
});

test.each([
  ['Visit the hall, then the kitchen', 'hall kitchen', ''],
  ['Go to the kitchen after the hall', 'hall kitchen', ''],
  ['Reach the kitchen via the hall, avoiding the rug', 'hall kitchen', 'rug'],
  ['Before the kitchen, stop in the hall', 'hall kitchen', ''],
  ['Don’t cross the rug or the hall. Head for the Kitchen.', 'kitchen', 'rug hall'],
  ['Stay out of the hall and the kitchen, and go to the rug', 'rug', 'hall kitchen'],
])('the reference reads %j', (words, stops, keepOff) => {
  const read = readInstruction(words, ['hall', 'kitchen', 'rug'], []);
  const names = (mentions: object[]) => mentions.map((one) => (one as { name: string }).name).join(' ');
  expect([names(read.stops), names(read.keepOff)]).toEqual([stops, keepOff]);
});
