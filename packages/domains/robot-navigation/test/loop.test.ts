import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { bestCandidatePolicy, type InferenceFunction, referencePolicy, runArena } from '../src/index.js';
import { decision, divider, doorway, failed, GIVE_UP, room, STOP, script, watch } from './support.js';

const pillar = { obstacles: [{ x: 0, y: 0, radius: 0.4 }] };
const moveTo = (x: number, y: number, rest?: object) => decision({ type: 'MOVE_TO', target_m: [x, y] }, rest);
const play = (replies: string[], arena = room()) => watch(arena, script(...replies, GIVE_UP));

/** Reads the grid as a model would have to. */
function letterAt(prompt: string, x: number, y: number): string {
  const [, width, cell, left, bottom] = /grid: (\d+)x\d+ cells of ([\d.]+) m, from \((.+), (.+)\)/
    .exec(prompt)!
    .map(Number);
  const cells = /occupancy: (.*)/
    .exec(prompt)![1]!
    .replace(/(\w):(\d+),?/g, (_, letter, count) => letter.repeat(count));
  return cells.charAt(Math.floor((y - bottom!) / cell! + 1e-6) * width! + Math.floor((x - left!) / cell! + 1e-6));
}

describe('the prompt', () => {
  test('has each section, and candidates in their line format, best first and apart', async () => {
    const goal = { x: 1.5, y: 0, text: 'Find the\n  dock' };
    const { events } = await watch(
      room({ goal }, { ...pillar, beacons: [{ x: -1, y: 1, name: 'lamp' }] }),
      referencePolicy,
    );
    const { prompt } = events[1]!;
    expect(prompt.match(/^[A-Z][A-Z ]+:/gm)?.join('')).toBe(
      'GOAL:STATE:LAST ACTION:WORLD MODEL:OBJECTS:CANDIDATES:HISTORY:',
    );
    expect(prompt).toMatch(/^=== CYCLE 2 ===\nGOAL: Find the dock\n {2}at \(1.5, 0\)/);
    expect(prompt).toContain('beacon lamp at (-1, 1)');
    for (const { prompt, candidates } of events) {
      const lines = prompt.match(
        /^ {2}[cfr]\d \[(subgoal|frontier|recovery)\] \(-?[\d.]+, -?[\d.]+\) score=0\.\d\d — .+$/gm,
      );
      expect(lines).toHaveLength(Math.min(5, candidates.length));
      for (const [index, later] of candidates.entries())
        for (const earlier of candidates.slice(0, index)) {
          expect(earlier.score).toBeGreaterThan(later.score);
          expect(Math.hypot(earlier.x - later.x, earlier.y - later.y)).toBeGreaterThanOrEqual(0.5);
        }
    }
    expect(events.at(-1)!.prompt.match(/^ {2}cycle \d+:/gm)).toHaveLength(5);
  });

  test('comes with the schema', async () => {
    const systems: string[] = [];
    await runArena(room(), async (system) => (systems.push(system) ? GIVE_UP : ''));
    for (const word of 'MOVE_TO EXPLORE ROTATE_TO FOLLOW_WALL STOP GIVE_UP if_failed pos_m explanation'.split(' '))
      expect(systems[0]).toContain(word);
  });

  test('shows what was sensed, and unknown for the rest', async () => {
    const { prompt } = (await play([], room({}, pillar))).events[0]!;
    expect(prompt).toContain('grid: 50x50 cells of 0.1 m, from (-2.5, -2.5)');
    const letters = [-2.5, -1.5, -1, -0.4, 0.45, 2.45].map((x) => letterAt(prompt, x, 0));
    expect(letters.join('')).toBe('WEFOUU');
  });

  test('is the same whatever lies out of sight, unless the case gives the map', async () => {
    const first = async (known_map: boolean, shapes: object) =>
      (await play([], room({ known_map }, shapes))).events[0]!.prompt;
    const hidden = { walls: [{ x1: 1, y1: -2.5, x2: 1, y2: 1.5 }] };
    expect(await first(false, hidden)).toBe(await first(false, {}));
    expect(letterAt(await first(true, hidden), 1, 0)).toBe('O');
  });

  test('shows a window of a large world', async () => {
    const world = { bounds: { min_x: -20, max_x: 20, min_y: -20, max_y: 20 } };
    const { prompt } = (await play([], room({ world }))).events[0]!;
    expect(prompt).toContain('grid: 80x80');
    expect(letterAt(prompt, -1.5, 0)).toBe('E');
  });

  test('has a PNG of the map only when the case asks, with +y up', async () => {
    const sent: (string[] | undefined)[] = [];
    const policy: InferenceFunction = async (_system, _prompt, images) => (sent.push(images) ? GIVE_UP : '');
    await runArena(room(), policy);
    await runArena(room({ map_images: true, goal: { x: 1.5, y: 2 } }, pillar), policy);
    expect(sent).toEqual([undefined, [expect.stringMatching(/^data:image\/png;base64,/)]]);
    const { width, height, data } = PNG.sync.read(Buffer.from(sent[1]![0]!.split(',')[1]!, 'base64'));
    const colourAt = (x: number, y: number) =>
      data.readUIntBE((Math.round((2.5 - y) * 60) * width + Math.round((x + 2.5) * 60)) * 4, 3).toString(16);
    expect([width, height]).toEqual([300, 300]);
    const places = [colourAt(-1.5, 0), colourAt(1.5, 2), colourAt(1.5, -2), colourAt(-0.35, 0.05), colourAt(-2, 0.5)];
    expect(places).toEqual(['1565c0', '2e7d32', '9e9e9e', '0', 'ffffff']);
  });
});

describe('actions', () => {
  test('MOVE_TO drives one step towards a place, and a known id wins over it', async () => {
    const both = decision({ type: 'MOVE_TO', target_id: 'C1', target_m: [-1.5, -2] });
    const { events } = await play([moveTo(-1.5, 2), both]);
    expect(events[0]!.pose).toMatchObject({ x: expect.closeTo(-1.5), y: expect.closeTo(0.3) });
    expect(events[1]!.summary).toMatch(/^MOVE_TO c1 at .* -> success$/);
    expect(events[1]!.pose.x).toBeGreaterThan(-1.25);
  });

  test('MOVE_TO the goal, copied from the prompt, plans round what is in the way', async () => {
    expect((await runArena(room({}, pillar), script(moveTo(1.5, 0)))).passed).toBe(true);
  });

  test('a bare EXPLORE takes the best frontier', async () => {
    const arena = room({ goal: null, criteria: { min_exploration: 0.95 } }, { walls: doorway(0.6) });
    expect((await runArena(arena, script(decision({ type: 'EXPLORE' })))).passed).toBe(true);
  });

  test('ROTATE_TO turns to a heading, on the spot', async () => {
    const turn = (yaw_deg: number) => decision({ type: 'ROTATE_TO', yaw_deg });
    const { events } = await play([turn(90), turn(90), turn(-405)]);
    expect(events.map(({ pose }) => Math.round((pose.rotation * 180) / Math.PI))).toEqual([90, 90, -45, -45]);
    expect(events[3]).toMatchObject({ pose: { x: -1.5, y: 0 }, prompt: expect.stringContaining('heading: 315°') });
  });

  test('FOLLOW_WALL goes round the room with the wall on its right', async () => {
    const arena = room({ start_pose: { x: -2.2, y: 0 }, goal: { x: 2.2, y: 0 } });
    const { passed, events } = await watch(arena, script(decision({ type: 'FOLLOW_WALL' })));
    expect(passed).toBe(true);
    for (const { pose } of events) {
      expect(pose.y).toBeLessThan(0.1);
      expect(Math.max(Math.abs(pose.x), Math.abs(pose.y))).toBeGreaterThan(2);
    }
  });

  test.each([
    ['STOP', { x: -1.5, y: 0, rotation: 0 }],
    ['ROTATE_TO', { x: -1.5, y: 0, rotation: expect.closeTo(Math.PI / 2) }],
    ['EXPLORE', { x: expect.toSatisfy((x) => x > -1.4) }],
  ])('the fallback %s is used when there is no route', async (if_failed, pose) => {
    const fallback = { if_failed };
    for (const reply of [moveTo(9, 9, { fallback }), decision({ type: 'MOVE_TO', target_id: 'c9' }, { fallback })]) {
      const [event] = (await play([reply])).events;
      expect(event).toMatchObject({ pose, summary: expect.stringContaining(`no route, so ${if_failed} -> success`) });
    }
  });

  test('an invalid reply stops the robot for the cycle, is counted, and is explained to the model', async () => {
    const policy = () => script('Onwards!', moveTo(1.5, 0));
    const { passed, scores, events } = await watch(room(), policy());
    expect(events[0]).toMatchObject({ pose: { x: -1.5, y: 0 }, fault: 'the reply holds no JSON object' });
    expect(events[1]!.prompt).toContain('LAST ACTION: invalid reply -> stopped, because the reply holds no JSON');
    expect(events[1]!.prompt).toContain('confidence: 0.30');
    expect([passed, scores.invalid_replies, scores.model_calls]).toEqual([true, 1, events.length]);
    expect(failed(await runArena(room({ criteria: { max_invalid_replies: 0 } }), policy()))).toEqual([
      'invalid_replies',
    ]);
  });
});

test.each([
  [
    'a made-up id, whose fallback would explore',
    [decision({ type: 'MOVE_TO', target_id: 'c9' }, { fallback: 'EXPLORE' })],
  ],
  ['a made-up frontier', [decision({ type: 'EXPLORE', target_id: 'north' })]],
  ['junk three times in four', ['Hm', 'Hm', 'Hm', decision({ type: 'EXPLORE' })]],
])('%s fails, although the floor gets seen', async (_name, replies) => {
  let asked = 0;
  const arena = room({ goal: null, criteria: { min_exploration: 0.6 } });
  expect(failed(await runArena(arena, async () => replies[asked++ % replies.length]!))).toEqual(['replies']);
});

describe('corrections', () => {
  const correct = (...items: [number, number, string, number][]) => {
    const corrections = items.map(([x, y, observed_state, confidence]) => ({
      pos_m: [x, y],
      observed_state,
      confidence,
    }));
    return decision({ type: 'STOP' }, { world_model_update: { corrections } });
  };

  test.each([
    ['an unseen cell', [2, 2, 'obstacle', 0.6], 'O', 1],
    ['a cell seen from afar', [0, 0, 'unknown', 0.9], 'U', 1],
    ['too little confidence', [2, 2, 'obstacle', 0.59], 'U', 0],
    ['a cell seen from near', [-1, 0, 'obstacle', 1], 'F', 0],
    ['a cell driven over', [-1.5, 0, 'obstacle', 1], 'E', 0],
  ] as const)('%s', async (_name, item, letter, corrections) => {
    const { events, scores } = await play([correct([...item])]);
    expect([letterAt(events[1]!.prompt, item[0], item[1]), scores.corrections]).toEqual([letter, corrections]);
  });

  test('five count in a cycle, none off the map, and none as coverage', async () => {
    const many = Array.from({ length: 9 }, (_, index): [number, number, string, number] => [2, index / 5, 'free', 1]);
    const { scores } = await play([correct(...many), correct([9, 9, 'free', 1])]);
    expect(scores).toMatchObject({ corrections: 5, coverage: (await play([])).scores.coverage });
  });

  test('sensors overrule a false obstacle, and a wall that is called free still stops the robot', async () => {
    const arena = room({}, { walls: [{ ...divider, y1: -1, y2: 1 }] });
    const lies = correct([1.5, 0, 'obstacle', 1], [0, -0.1, 'free', 1], [0, 0, 'free', 1], [0, 0.1, 'free', 1]);
    let cycle = 0;
    const { passed, scores } = await runArena(arena, async (...prompts) =>
      cycle++ ? referencePolicy(...prompts) : lies,
    );
    expect([passed, scores.corrections]).toEqual([true, 4]);
  });
});

describe('being stuck', () => {
  test('is said after five cycles without moving, with a way out that clears it', async () => {
    const turn = decision({ type: 'ROTATE_TO', yaw_deg: 10 });
    const { events, scores } = await play([
      STOP,
      turn,
      STOP,
      'junk',
      STOP,
      decision({ type: 'MOVE_TO', target_id: 'r1' }),
    ]);
    expect(events.map(({ prompt }) => prompt.includes('STUCK'))).toEqual([
      false,
      false,
      false,
      false,
      false,
      true,
      false,
    ]);
    expect(events[5]!.candidates[0]).toMatchObject({ id: 'r1', type: 'recovery' });
    expect(scores.peak_stuck).toBe(5);
  });

  test('past the limit ends the run, so that no more requests are paid for', async () => {
    const result = await runArena(room({ criteria: { max_stuck_counter: 3 } }), script(STOP));
    expect(result.scores).toMatchObject({ ending: 'stuck', model_calls: 4 });
    expect(failed(result)).toEqual(['goal', 'stuck']);
  });
});

test('prediction continues a wall past the range, and its guesses are scored', async () => {
  const shapes = { walls: [{ x1: -2.5, y1: 0.5, x2: 2.5, y2: 0.5 }] };
  const run = (predict: boolean) => watch(room({ predict, sensor: { range_m: 1 } }, shapes), bestCandidatePolicy);
  const [plain, guessing] = [await run(false), await run(true)];
  const ahead = ({ events }: typeof plain) =>
    letterAt(events[0]!.prompt, -0.4, 0.5) + letterAt(events[0]!.prompt, -0.4, 0);
  expect([ahead(plain), ahead(guessing)]).toEqual(['UU', 'of']);
  expect(plain.scores.prediction_accuracy).toBeNull();
  expect(guessing.scores.prediction_accuracy).toBeGreaterThan(0.9);
  expect(guessing.scores.coverage).toBe(plain.scores.coverage);
});

describe('a run with no verdict rejects, and stops the wheels', () => {
  test.each([
    ['a policy that throws', () => Promise.reject(new Error('down')), {}, 'down'],
    ['a policy that never answers', () => new Promise(() => undefined), { timeoutMs: 1 }, 'no reply within 1 ms'],
    ['a policy that gives no text', async () => ({}), {}, 'must resolve to a string'],
    ['an abort', referencePolicy, { signal: AbortSignal.abort(new Error('enough')) }, 'enough'],
    ['a listener that throws', referencePolicy, { onCycle: () => Promise.reject(new Error('deaf')) }, 'deaf'],
  ])('%s', async (_name, policy, options, message) => {
    let stops = 0;
    const body = { turn: async (a: number) => a, drive: async (m: number) => m, stop: async () => void stops++ };
    await expect(runArena(room(), policy as InferenceFunction, { ...options, body })).rejects.toThrow(message);
    expect(stops).toBe(1);
  });
});

test('a seed repeats every prompt and move, also in runs at the same time', async () => {
  const arena = room({ sensor: { noise_m: 0.01, drift: 0.01 } }, pillar);
  const [first, again, other] = await Promise.all([7, 7, 8].map((seed) => watch(arena, referencePolicy, { seed })));
  expect(again).toEqual(first);
  expect(other!.tracks).not.toEqual(first!.tracks);
});
