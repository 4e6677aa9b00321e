import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { type GridMap, loadArenas, loadMap, referencePolicy, runArena, shortestPath } from '../src/index.js';
import { bounds, divider, failed, save } from './support.js';

const ROWS = ['..@..', '..@..', '.....'];
const MOVING_AI = `type octile\nheight 3\nwidth 5\nmap\n${ROWS.join('\n')}\n`;
const PIXELS = [...ROWS.join('')].map((letter) => (letter === '.' ? 254 : 0));

const drawn = ({ width, height, isFree }: GridMap) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (isFree(x, y) ? '.' : '@')).join(''),
  );
const pgm = (pixels: number[], header = 'P5\n# by hand\n5 3\n255\n') =>
  Buffer.concat([Buffer.from(header), Buffer.from(pixels)]);

function ros(image: Uint8Array | string, keys: object = {}): string {
  save('floor.img', image);
  const map = {
    image: 'floor.img',
    resolution: 0.5,
    origin: [-1, 2, 0],
    negate: 0,
    occupied_thresh: 0.65,
    free_thresh: 0.196,
  };
  const lines = Object.entries({ ...map, ...keys }).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return save('floor.yaml', lines.join(''));
}

function png(): Buffer {
  const image = new PNG({ width: 5, height: 3 });
  image.data = Buffer.from(PIXELS.flatMap((grey) => [grey, grey, grey, 255]));
  return PNG.sync.write(image);
}

/** The bottom row comes first, and each row is padded to four bytes. */
function bmp(depth: number): Buffer {
  const palette = depth === 1 ? Array.from({ length: 256 }, (_, grey) => [grey, grey, grey, 0]).flat() : [];
  const rows = [2, 1, 0].flatMap((row) => {
    const bytes = PIXELS.slice(5 * row, 5 * row + 5).flatMap((grey) => [grey, grey, grey, 0].slice(0, depth));
    return [...bytes, 0, 0, 0].slice(0, Math.ceil(bytes.length / 4) * 4);
  });
  const header = Buffer.alloc(54);
  header.write('BM');
  const start = 54 + palette.length;
  for (const [at, value] of Object.entries({ 2: start + rows.length, 10: start, 14: 40, 18: 5, 22: 3 }))
    header.writeUInt32LE(value, Number(at));
  header.writeUInt16LE(1, 26);
  header.writeUInt16LE(8 * depth, 28);
  return Buffer.concat([header, Buffer.from(palette), Buffer.from(rows)]);
}

describe('MovingAI', () => {
  test.each([
    ['as published', MOVING_AI],
    ['with Windows line ends and a byte order mark', `\uFEFF${MOVING_AI.replaceAll('\n', '\r\n')}`],
    ['with old Mac line ends', MOVING_AI.replaceAll('\n', '\r')],
    ['in UTF-16', Buffer.from(`\uFEFF${MOVING_AI}`, 'utf16le')],
    ['with no last line end', MOVING_AI.trim()],
    ['with every terrain', MOVING_AI.replace('..@..\n..@..', 'G.T.S\n..W..')],
  ])('reads a map %s', async (_name, content) => {
    expect(drawn(await loadMap(save('a.map', content)))).toEqual(ROWS);
  });

  test.each([
    [MOVING_AI.replace('.....', '....'), 'a.map:7: this row has 4 cells'],
    [MOVING_AI.replace('.....', '..x..'), 'a.map:7: "x" in column 3'],
    [MOVING_AI.replace('height 3', 'height 4'), 'a.map:7: the header promises 4 rows'],
    [`${MOVING_AI}.....`, 'a.map:8: the header promises 3 rows'],
    [MOVING_AI.replace('width 5\n', ''), 'a.map:3: the header gives no width'],
    ['type octile\nheight 99999\nwidth 99999\nmap\n', 'the limit is 16777216 cells'],
    ['', 'a.map'],
  ])('refuses %j', async (content, message) => {
    await expect(loadMap(save('a.map', content))).rejects.toThrow(message);
  });
});

describe('ROS', () => {
  test.each([
    ['a binary PGM', pgm(PIXELS), {}],
    ['a text PGM', `P2\n5 3\n255\n${PIXELS.join(' ')}`, {}],
    [
      'a 16-bit PGM',
      pgm(
        PIXELS.flatMap((grey) => [grey, 0]),
        'P5 5 3 65535\n',
      ),
      {},
    ],
    ['a header with Windows line ends', pgm(PIXELS, 'P5\r\n5 3\r\n255\r\n'), {}],
    ['a negated image', pgm(PIXELS.map((grey) => 255 - grey)), { negate: 1 }],
    ['a first pixel that looks like white space', pgm(PIXELS.map((grey) => (grey ? 10 : 255))), { negate: true }],
    ['raw values', pgm(PIXELS.map((grey) => (grey ? 0 : 100))), { mode: 'raw' }],
    ['a PNG', png(), {}],
    ['a BMP with a palette', bmp(1), {}],
    ['a BMP in full colour', bmp(3), {}],
    ['a BMP with an unused fourth byte', bmp(4), {}],
  ])('reads %s', async (_name, image, keys) => {
    const map = await loadMap(ros(image, keys));
    expect(drawn(map)).toEqual(ROWS);
    expect(map.toWorld([0, 0])).toEqual({ x: -0.75, y: 3.25 });
  });

  test("the grey of unknown cells is solid at any threshold, and other greys go by the file's own", async () => {
    const isFree = async (grey: number, keys: object) =>
      (await loadMap(ros(pgm(PIXELS.with(0, grey)), { free_thresh: 0.25, ...keys }))).isFree(0, 0);
    expect([await isFree(205, {}), await isFree(50, { negate: 1 })]).toEqual([false, false]);
    expect([await isFree(200, {}), await isFree(200, { free_thresh: 0.196 })]).toEqual([true, false]);
    expect(await isFree(205, { mode: 'scale' })).toBe(true);
  });

  test.each([
    ['promises 15 pixels, and the file has 14', pgm(PIXELS.slice(1)), {}],
    ['the limit is', 'P5 60000 60000 255\n', {}],
    ['not a PGM, PNG or BMP', 'GIF89a', {}],
    ['damaged', png().subarray(0, 40), {}],
    ['BMP image is damaged', bmp(3).subarray(0, 70), {}],
    ['BMP image is damaged', 'BM', {}],
    ['floor.yaml:1', '', { image: 'missing.pgm' }],
    ['floor.yaml:2', pgm(PIXELS), { resolution: 0 }],
  ])('refuses with "%s"', async (message, image, keys) => {
    await expect(loadMap(ros(image, keys))).rejects.toThrow(message);
  });
});

describe("a map as a case's world", () => {
  const play = async (keys: object) => {
    const [arena] = await loadArenas(save('suite.json', JSON.stringify([keys])));
    const result = await runArena(arena!, referencePolicy);
    expect(failed(result)).toEqual([]);
    return { ...result, ys: result.tracks[0]!.frames.map(({ y }) => y) };
  };

  test('MovingAI cells are metres, or are scaled', async () => {
    save('a.map', MOVING_AI);
    const { ys } = await play({ world: 'a.map', start_pose: { x: 0, y: 0 }, goal: { x: 4, y: 0 } });
    expect(Math.max(...ys)).toBeGreaterThan(1.65);
    const small = await play({
      world: { map: 'a.map', resolution_m: 0.5 },
      start_pose: { x: 0, y: 0 },
      goal: { x: 2, y: 0 },
    });
    expect(Math.max(...small.ys)).toBeCloseTo(1, 1);
  });

  test('a ROS image has its top row at the greatest y', async () => {
    ros(pgm(PIXELS));
    const trip = { world: 'floor.yaml', start_pose: { x: -0.5, y: 3.2 } };
    expect(Math.min(...(await play({ ...trip, goal: { x: 1, y: 3.2 } })).ys)).toBeLessThan(2.35);
    await expect(play({ ...trip, goal: { x: 0.25, y: 3.2 } })).rejects.toThrow('on an occupied or unknown cell');
  });

  test('a BARN world brings its start, goal and tolerance', async () => {
    const row = Array.from({ length: 12 }, (_, index) => [-0.075 - 0.15 * index, 2.025]);
    const barn = { start: { x: -1, y: 0.5, yaw: 1.57 }, goal: { x: -1, y: 5 }, cylinderRadiusM: 0.075 };
    const file = save('world_1.json', JSON.stringify({ ...barn, cylinders: [...row, [-2.925, 0.075]] }));
    const { arena, tracks } = await play({ world: 'world_1.json' });
    expect(arena).toMatchObject({ goal: barn.goal, criteria: { goal_tolerance_m: 1 }, starts: [{ rotation: 1.57 }] });
    expect(Math.min(...tracks[0]!.frames.map(({ x }) => x))).toBeLessThan(-1.95);
    expect(
      drawn(await loadMap(file))
        .join('')
        .match(/@/g),
    ).toHaveLength(13);
  });

  test('a file of shapes is a map too, and other files are not', async () => {
    const map = await loadMap(save('shapes.json', JSON.stringify({ bounds, walls: [divider] })));
    expect([shortestPath(map, [5, 5], [45, 5])?.length, shortestPath(map, [5, 5], [95, 5])]).toEqual([40, null]);
    await expect(loadMap(save('other.json', '{"a": 1}'))).rejects.toThrow('this is not a map');
    await expect(loadMap(save('floor.pgm', pgm(PIXELS)))).rejects.toThrow('the YAML file of a ROS map');
  });
});

describe('shortestPath', () => {
  test('gives cells from end to end, cuts no corner, and gives null for no way', async () => {
    const map = await loadMap(save('a.map', MOVING_AI));
    expect(shortestPath(map, [1, 1], [3, 1])).toEqual({
      length: 4,
      cells: [
        [1, 1],
        [1, 2],
        [2, 2],
        [3, 2],
        [3, 1],
      ],
    });
    expect(shortestPath(map, [0, 0], [0, 0])).toEqual({ length: 0, cells: [[0, 0]] });
    for (const end of [
      [2, 0],
      [5, 0],
      [0, -1],
    ])
      expect(shortestPath(map, [0, 0], end)).toBeNull();
    expect(() => shortestPath(map, [0.5, 0], [1, 1])).toThrow('two whole numbers');
    expect(() => shortestPath(Promise.resolve(map) as never, [0, 0], [1, 1])).toThrow('await loadMap');
  });

  const canStep = ({ isFree }: GridMap, [x, y]: number[], [toX, toY]: number[]) =>
    isFree(toX!, toY!) && isFree(x!, toY!) && isFree(toX!, y!) && isFree(x!, y!);

  /** Relaxes every step until nothing improves: slow, and plainly right. */
  function distancesFrom(map: GridMap, start: number[]): Map<string, number> {
    const best = new Map(map.isFree(start[0]!, start[1]!) ? [[String(start), 0]] : []);
    const pending = [start];
    for (const from of pending)
      for (let way = 0; way < 9; way++) {
        const [dx, dy] = [(way % 3) - 1, Math.floor(way / 3) - 1];
        const to = [from[0]! + dx, from[1]! + dy];
        const length = best.get(String(from))! + Math.hypot(dx, dy);
        if (!canStep(map, from, to) || length > (best.get(String(to)) ?? Infinity) - 1e-9) continue;
        best.set(String(to), length);
        pending.push(to);
      }
    return best;
  }

  test('agrees with exhaustive search from one cell to every other', () => {
    const side = fc.integer({ min: 1, max: 24 });
    const chances = fc.array(fc.noBias(fc.nat(99)), { minLength: 576, maxLength: 576 });
    const property = fc.property(side, side, fc.nat(45), chances, fc.nat(), (width, height, solid, chances, pick) => {
      const isFree = (x: number, y: number) =>
        x >= 0 && y >= 0 && x < width && y < height && chances[y * 24 + x]! >= solid;
      const map = { width, height, isFree };
      const cells = Array.from({ length: width * height }, (_, cell) => [cell % width, Math.floor(cell / width)]);
      const start = cells[pick % cells.length]!;
      const best = distancesFrom(map, start);
      return cells.every((goal) => {
        const [path, optimum] = [shortestPath(map, start, goal), best.get(String(goal))];
        if (path === null || optimum === undefined) return path === null && optimum === undefined;
        const isWalkable = path.cells.every((cell, index) => canStep(map, path.cells[index - 1] ?? start, cell));
        return isWalkable && String(path.cells.at(-1)) === String(goal) && Math.abs(path.length - optimum) < 1e-6;
      });
    });
    fc.assert(property, { seed: 5, numRuns: 150 });
  });
});
