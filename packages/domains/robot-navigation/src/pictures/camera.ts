import type { Point, Pose } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { seenFrom } from '../geometry/footprint.js';
import { personAt } from '../geometry/people.js';
import { contains, type Disc, norm, squareAround, toRadians } from '../geometry/shapes.js';
import type { Episode } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import { rayToDisc, rayToWall } from '../simulator/scan.js';
import { Canvas } from './canvas.js';
import { paletteOf } from './colours.js';

const [WIDTH, HEIGHT] = [320, 240];
/** High in the picture, since the floor has more to show than the ceiling. */
const HORIZON = HEIGHT / 3;
const EYE_M = 0.8;
const SIGHT_M = 12;
const TILE_M = 0.5;
const POST_RADIUS_M = 0.08;
const HEIGHTS_M = { wall: 1.8, obstacle: 1.3, post: 1.2, shoulders: 1.4, head: 1.7, robot: 0.3 };
const [CEILING, LIGHT_TILE, DARK_TILE, CLOTHES, FACE, ROBOT] = [
  0xf4f4f4, 0xdedede, 0xcdcdcd, 0x5c5470, 0xc9a98c, 0x37474f,
];

/** An upright cylinder. */
interface Cylinder extends Disc {
  from: number;
  to: number;
  colour: number;
  name?: string;
}

function fovOf({ sensor }: Arena): number {
  return sensor.fov_deg <= 120 ? sensor.fov_deg : 90;
}

export function cameraCaption(arena: Arena): string {
  const lens = `${fovOf(arena)}° wide, from ${EYE_M} m above the floor, with the horizon a third of the way down`;
  return `the view ahead, ${lens}; zones are coloured floor, beacons are coloured posts, and solids are grey`;
}

/** What a level pinhole camera on the robot sees of the true world. Each column of pixels is one ray. */
export function cameraView(episode: Episode, robot: Robot): string {
  const { arena, geometry } = episode;
  const { pose } = robot;
  const focal = WIDTH / 2 / Math.tan(toRadians(fovOf(arena)) / 2);
  const rowOf = (height: number, depth: number): number => HORIZON + ((EYE_M - height) * focal) / depth;
  const canvas = new Canvas(WIDTH, HEIGHT);
  const { walls, obstacles } = geometry.near(squareAround(pose, SIGHT_M));
  const colourOf = paletteOf(arena.world);
  const uprights = cylindersAround(episode, robot, obstacles, colourOf);
  // Later zones lie on top.
  const zones = (arena.world.zones ?? [])
    .map((zone) => ({ ...zone, colour: colourOf(zone), seen: [] as Point[] }))
    .reverse();
  const inView = new Set<Cylinder>();

  canvas.fill(0, 0, WIDTH, HORIZON, CEILING);
  for (let column = 0; column < WIDTH; column++) {
    const aside = (WIDTH / 2 - column - 0.5) / focal;
    const stretch = norm(1, aside);
    const [dx, dy] = [Math.cos(pose.rotation + Math.atan(aside)), Math.sin(pose.rotation + Math.atan(aside))];
    let [wallDepth, wallGrey] = [SIGHT_M, 0xe8];
    for (const wall of walls) {
      const depth = rayToWall(pose, dx, dy, wall) / stretch;
      // Shade a wall by its direction, so that corners are visible.
      if (depth < wallDepth)
        [wallDepth, wallGrey] = [
          depth,
          0x88 + (0x24 * Math.abs(wall.x2 - wall.x1)) / norm(wall.x2 - wall.x1, wall.y2 - wall.y1),
        ];
    }
    const nearer = uprights
      .map((upright) => ({ upright, depth: rayToDisc(pose, dx, dy, upright) / stretch }))
      .filter(({ depth }) => depth > 0.01 && depth < wallDepth)
      .sort((a, b) => b.depth - a.depth);
    const front = nearer.findLast(({ upright }) => upright.to > EYE_M && upright.from === 0);
    if (front) inView.add(front.upright);

    const foot = Math.max(HORIZON, Math.round(rowOf(0, front?.depth ?? wallDepth)));
    canvas.fill(column, rowOf(HEIGHTS_M.wall, wallDepth), column + 1, foot, Math.round(wallGrey) * 0x010101);
    for (let row = foot; row < HEIGHT; row++) {
      const away = ((EYE_M * focal) / (row + 0.5 - HORIZON)) * stretch;
      const at = { x: pose.x + dx * away, y: pose.y + dy * away };
      const zone = zones.find((one) => contains(one, at));
      zone?.seen.push({ x: column, y: row });
      const isLight = (Math.floor(at.x / TILE_M) + Math.floor(at.y / TILE_M)) % 2 === 0;
      canvas.paint(column, row, zone?.colour ?? (isLight ? LIGHT_TILE : DARK_TILE));
    }
    for (const { upright, depth } of nearer)
      canvas.fill(column, rowOf(upright.to, depth), column + 1, rowOf(upright.from, depth), upright.colour);
  }

  for (const { name, seen } of zones) labelZone(canvas, name, seen);
  for (const upright of inView) labelCylinder(canvas, upright, pose, focal);
  return canvas.toDataUrl();
}

function cylindersAround(
  { arena: { world }, cycles, robots, footprint }: Episode,
  robot: Robot,
  obstacles: readonly Disc[],
  colourOf: ReturnType<typeof paletteOf>,
): Cylinder[] {
  const { obstacle, post, shoulders, head } = HEIGHTS_M;
  const others = robots.filter((other) => other !== robot);
  return [
    ...obstacles.map((disc) => ({ ...disc, from: 0, to: obstacle, colour: 0x686868 })),
    ...world.beacons.map((beacon) => ({
      ...beacon,
      radius: POST_RADIUS_M,
      from: 0,
      to: post,
      colour: colourOf(beacon),
    })),
    ...others.map(({ pose }) => ({
      ...pose,
      radius: footprint.innerRadius,
      from: 0,
      to: HEIGHTS_M.robot,
      colour: ROBOT,
    })),
    ...(world.people ?? []).flatMap((person): Cylinder[] => {
      const { name, radius } = person;
      const at = personAt(person, cycles);
      return [
        { ...at, name, radius, from: 0, to: shoulders, colour: CLOTHES },
        { ...at, radius: radius / 2, from: shoulders, to: head, colour: FACE },
      ];
    }),
  ];
}

/** On the zone where it has room, and else just under it, so that its colour still shows. */
function labelZone(canvas: Canvas, name: string, seen: readonly Point[]): void {
  const middle = seen[seen.length >> 1];
  if (middle === undefined || seen.length < 20) return;
  const rows = seen.filter(({ x }) => x === middle.x).map(({ y }) => y);
  const [top, bottom] = [Math.min(...rows), Math.max(...rows)];
  canvas.label(name, middle.x, bottom - top > 24 ? (top + bottom) / 2 : bottom + 7);
}

function labelCylinder(canvas: Canvas, upright: Cylinder, pose: Pose, focal: number): void {
  const { x: depth, y: aside } = seenFrom(pose, upright);
  if (upright.name === undefined || depth <= 0) return;
  canvas.label(
    upright.name,
    WIDTH / 2 - (aside * focal) / depth,
    HORIZON + ((EYE_M - HEIGHTS_M.post) * focal) / depth - 8,
  );
}
