import type { Point, Pose } from '@rehearse/core';
import { advance } from '../geometry/shapes.js';
import { LETTERS, type MapView } from '../mapping/map-view.js';
import { Canvas } from './canvas.js';

const PIXELS_A_CELL = 6;
const CELL_COLOURS: Record<string, number> = {
  U: 0x9e9e9e,
  f: 0xc8c8c8,
  o: 0x616161,
  F: 0xffffff,
  E: 0xbbdefb,
  O: 0x000000,
  W: 0x000000,
};
const [ROBOT, GOAL, CANDIDATE] = [0x1565c0, 0x2e7d32, 0xef6c00];

export const PLAIN_MAP_CAPTION =
  'image: this grid with +y up; grey unknown, white free, black solid, blue you, green the goal, orange the candidates';

interface Marks {
  pose: Pose;
  radius: number;
  goal: Point | null;
  candidates: readonly Point[];
}

/** The cells of the robot's own map, with +y up. */
export function drawCells({ width, height, cells }: MapView, pixels: number): Canvas {
  const canvas = new Canvas(width * pixels, height * pixels);
  const colours = [...LETTERS].map((letter) => CELL_COLOURS[letter] as number);
  for (const [index, cell] of cells.entries()) {
    const [left, top] = [(index % width) * pixels, (height - 1 - Math.floor(index / width)) * pixels];
    canvas.fill(left, top, left + pixels, top + pixels, colours[cell] as number);
  }
  return canvas;
}

/** Cassettes hold a digest of this picture, so not a pixel of it may change. */
export function plainMap(view: MapView, { pose, radius, goal, candidates }: Marks): string {
  const canvas = drawCells(view, PIXELS_A_CELL);
  const scale = PIXELS_A_CELL / view.cellM;
  const dot = (at: Point, pixels: number, colour: number): void => {
    const [x, y] = [Math.round((at.x - view.origin.x) * scale), Math.round((at.y - view.origin.y) * scale)];
    canvas.disc(x, canvas.height - 1 - y, pixels, colour);
  };
  if (goal !== null) dot(goal, 8, GOAL);
  for (const candidate of candidates) dot(candidate, 4, CANDIDATE);
  dot(pose, Math.ceil(radius * scale), ROBOT);
  dot(advance(pose, pose.rotation, radius * 1.3), 3, ROBOT);
  return canvas.toDataUrl();
}
