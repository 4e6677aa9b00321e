import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { createSimulator, defineArena, referencePolicy, runArena } from '../src/index.js';
import { COLOURS } from '../src/pictures/colours.js';
import { direct, failed, room, watch, zone } from './support.js';

/** The pixels of one colour. */
function find(url: string, colour: number) {
  const { width, data } = PNG.sync.read(Buffer.from(url.split(',')[1]!, 'base64'));
  const found = { count: 0, x: 0, y: 0 };
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (data.readUIntBE(4 * pixel, 3) !== colour) continue;
    Object.assign(found, { count: found.count + 1, x: found.x + (pixel % width), y: found.y + pixel / width });
  }
  return { count: found.count, x: found.x / found.count, y: found.y / found.count };
}

const mats = (left: string, right: string) => [
  { ...zone('mat 1', 0.5, 1.5, 0.5, 1.3), color: left },
  { ...zone('mat 2', 0.5, 1.5, -1.3, -0.5), color: right },
];

describe('the view ahead', () => {
  const view = (shapes: object) => createSimulator(room({ camera_images: true }, shapes)).pictures()[0]!;

  test('has the left on the left, and a post as far off centre as its bearing', () => {
    const picture = view({ zones: mats('red', 'blue'), landmarks: [{ x: 0.5, y: 1, color: 'green' }] });
    expect([find(picture, COLOURS.red).x < 160, find(picture, COLOURS.blue).x > 160]).toEqual([true, true]);
    expect(find(picture, COLOURS.green).x).toBeCloseTo(79.5, -0.5);
  });

  test('hides what is behind a wall or behind the robot', () => {
    const walls = [{ x1: 0, y1: 0, x2: 0, y2: 2 }];
    const landmarks = [0.5, -2].map((x) => ({ x, y: 0.3, color: 'green' }));
    const picture = view({ zones: mats('red', 'blue'), walls, landmarks });
    const shown = [COLOURS.red, COLOURS.green, COLOURS.blue].map((colour) => find(picture, colour).count > 0);
    expect(shown).toEqual([false, false, true]);
  });

  test('gives places with no colour different ones, and shows their names', () => {
    const named = (name: string) => view({ zones: [mats('red', 'red')[0], zone(name, 0.5, 1.5, -1.3, -0.5)] });
    expect(find(named('den'), COLOURS.blue).count).toBeGreaterThan(100);
    expect(named('den')).not.toBe(named('dén?'));
    expect(named('den')).toBe(named('Dén'));
  });
});

test('the labelled map has +y up, and shows a landmark only once it has been seen', async () => {
  const shapes = { zones: mats('red', 'blue'), landmarks: [{ x: 0.7, y: 0, color: 'green' }] };
  const simulator = createSimulator(room({ map_images: true }, shapes));
  const [before = ''] = simulator.pictures();
  expect(find(before, COLOURS.red)).toMatchObject({ x: expect.closeTo(315, -1), y: expect.closeTo(148, -1.3) });
  await simulator.act({ drive: 0.3 });
  const counts = [before, simulator.pictures()[0]!].map((picture) => find(picture, COLOURS.green).count > 0);
  expect(counts).toEqual([false, true]);
});

test.each(['camera_images', 'map_labels'])('with %s, only the picture tells twin arenas apart', async (key) => {
  const twin = (zones: object[], right: string, wrong: string) =>
    direct(
      { [key]: true, goal: { zone: right, text: 'Go to the red mat' }, avoid: [wrong], criteria: { max_cycles: 9 } },
      { zones },
    );
  const twins = [twin(mats('red', 'blue'), 'mat 1', 'mat 2'), twin(mats('blue', 'red'), 'mat 2', 'mat 1')];
  const seeing = await Promise.all(twins.map((arena) => watch(arena, referencePolicy)));
  expect(seeing.map(failed)).toEqual([[], []]);
  expect(seeing[0]!.events[0]!.prompt).toBe(seeing[1]!.events[0]!.prompt);
  const blind = await Promise.all(
    twins.map((arena) => runArena(arena, (system, user) => referencePolicy(system, user))),
  );
  expect(blind.map(({ passed }) => passed)).toEqual([true, false]);
});

test('a colour that cannot be drawn is refused only where it would be', () => {
  const shapes = { beacons: [{ x: 0, y: 0, color: 'teal' }] };
  expect(() => defineArena(room({ camera_images: true }, shapes))).toThrow('cannot show the colour "teal"');
  expect(defineArena(room({ map_images: true }, shapes)).map_labels).toBeUndefined();
});
