import { type Point, type Random, round } from '@rehearse/core';
import type { ARENA_KINDS } from '../arena/schema.js';
import { type Bounds, type Disc, distance, type Wall } from '../geometry/shapes.js';

export type ArenaKind = (typeof ARENA_KINDS)[number];

export interface Layout {
  walls: Wall[];
  obstacles: Disc[];
  start: Point;
  goal: Point;
}

export interface LayoutOptions {
  random: Random;
  /** The world reaches this far from the origin on each side. */
  half: number;
  /** The width of every opening, where the user fixed it. */
  gap?: number;
}

const SMALLEST_ROOM_M = 1.4;
const MAZE_CELL_M = 1;

function between(random: Random, low: number, high: number): number {
  return round(low + random.next() * (high - low), 2);
}

/** A wall at `at` on one axis, from `from` to `to` on the other. */
function straight(upright: boolean, at: number, from: number, to: number): Wall {
  const [fixed, low, high] = [round(at, 3), round(from, 3), round(to, 3)];
  return upright ? { x1: fixed, y1: low, x2: fixed, y2: high } : { x1: low, y1: fixed, x2: high, y2: fixed };
}

function withOpening(random: Random, upright: boolean, at: number, from: number, to: number, width: number): Wall[] {
  const opening = between(random, from + 0.1, Math.max(from + 0.1, to - 0.1 - width));
  return [
    straight(upright, at, from, opening),
    ...(opening + width < to ? [straight(upright, at, opening + width, to)] : []),
  ];
}

function anywhere({ random, half }: LayoutOptions): Point {
  return { x: between(random, 0.4 - half, half - 0.4), y: between(random, 0.4 - half, half - 0.4) };
}

function farApart(plot: LayoutOptions): Pick<Layout, 'start' | 'goal'> {
  for (;;) {
    const [start, goal] = [anywhere(plot), anywhere(plot)];
    if (distance(start, goal) >= plot.half * 1.2) return { start, goal };
  }
}

function rooms(plot: LayoutOptions): Layout {
  const { random, half } = plot;
  const divide = (room: Bounds): Wall[] => {
    const upright = room.max_x - room.min_x > room.max_y - room.min_y;
    const [low, high, from, to] = upright
      ? [room.min_x, room.max_x, room.min_y, room.max_y]
      : [room.min_y, room.max_y, room.min_x, room.max_x];
    if (high - low < 2 * SMALLEST_ROOM_M) return [];
    const at = between(random, low + SMALLEST_ROOM_M, high - SMALLEST_ROOM_M);
    return [
      ...withOpening(random, upright, at, from, to, plot.gap ?? between(random, 0.5, 0.9)),
      ...divide({ ...room, [upright ? 'max_x' : 'max_y']: at }),
      ...divide({ ...room, [upright ? 'min_x' : 'min_y']: at }),
    ];
  };
  const walls = divide({ min_x: -half, max_x: half, min_y: -half, max_y: half });
  const obstacles = Array.from({ length: Math.round(half) }, () => ({
    ...anywhere(plot),
    radius: between(random, 0.1, 0.25),
  }));
  return { walls, obstacles, ...farApart(plot) };
}

function clutter(plot: LayoutOptions): Layout {
  const { random, half } = plot;
  const length = Math.round(4 * half * half * between(random, 0.5, 1));
  const obstacles = Array.from({ length }, () => ({ ...anywhere(plot), radius: between(random, 0.05, 0.35) }));
  const walls = Array.from({ length: Math.round(length / 6) }, (): Wall => {
    const { x, y } = anywhere(plot);
    const near = (value: number): number => between(random, Math.max(-half, value - 1), Math.min(half, value + 1));
    return { x1: x, y1: y, x2: near(x), y2: near(y) };
  });
  return { walls, obstacles, ...farApart(plot) };
}

/** A maze with one way between any two cells, dug depth first from corner to corner. */
function maze({ random, half, gap }: LayoutOptions): Layout {
  const side = Math.max(2, Math.floor((2 * half) / Math.max(MAZE_CELL_M, gap ?? 0)));
  const cell = (2 * half) / side;
  const dug = new Set<string>();
  const visited = new Set([0]);
  for (const trail = [0]; trail.length > 0; ) {
    const at = trail.at(-1) as number;
    const beside = [at % side > 0 ? at - 1 : -1, at % side < side - 1 ? at + 1 : -1, at - side, at + side];
    const open = beside.filter((next) => next >= 0 && next < side * side && !visited.has(next));
    if (open.length === 0) {
      trail.pop();
      continue;
    }
    const next = random.pick(open);
    dug.add(`${Math.min(at, next)} ${Math.max(at, next)}`);
    visited.add(next);
    trail.push(next);
  }

  const line = (index: number): number => index * cell - half;
  const border = (upright: boolean, at: number, along: number, isDug: boolean): Wall[] => {
    const [from, to] = [line(along), line(along + 1)];
    if (!isDug) return [straight(upright, line(at), from, to)];
    const jamb = (cell - (gap ?? cell)) / 2;
    return jamb <= 0
      ? []
      : [straight(upright, line(at), from, from + jamb), straight(upright, line(at), to - jamb, to)];
  };
  const walls = Array.from({ length: side * side }, (_, at) => {
    const [column, row] = [at % side, Math.floor(at / side)];
    return [
      ...(column < side - 1 ? border(true, column + 1, row, dug.has(`${at} ${at + 1}`)) : []),
      ...(row < side - 1 ? border(false, row + 1, column, dug.has(`${at} ${at + side}`)) : []),
    ];
  }).flat();
  const corner = round(half - cell / 2, 2);
  return { walls, obstacles: [], start: { x: -corner, y: -corner }, goal: { x: corner, y: corner } };
}

/** Walls from side to side, so that the way must lead through the one gap in each. */
function gaps({ random, half, gap }: LayoutOptions): Layout {
  const length = random.integer(1, Math.max(1, Math.floor(half)));
  const walls = Array.from({ length }, (_, index) => {
    const at = -half + (2 * half * (index + 1)) / (length + 1) + between(random, -0.2, 0.2);
    return withOpening(random, true, at, -half, half, gap ?? between(random, 0.4, 0.8));
  }).flat();
  const end = (x: number): Point => ({ x: round(x, 2), y: between(random, 0.5 - half, half - 0.5) });
  return { walls, obstacles: [], start: end(0.5 - half), goal: end(half - 0.5) };
}

export const LAYOUTS: Record<ArenaKind, (plot: LayoutOptions) => Layout> = { rooms, clutter, maze, gap: gaps };
