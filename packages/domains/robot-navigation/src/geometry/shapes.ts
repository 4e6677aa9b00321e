import type { Point } from '@rehearse/core';

/** A segment with no width. */
export interface Wall {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export interface Disc extends Point {
  radius: number;
}

export interface Bounds {
  min_x: number;
  max_x: number;
  min_y: number;
  max_y: number;
}

/** `Math.hypot` guards against overflow, at several times the cost. */
export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(from: Point, to: Point): number {
  return norm(to.x - from.x, to.y - from.y);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function advance(from: Point, angle: number, metres: number): Point {
  return { x: from.x + Math.cos(angle) * metres, y: from.y + Math.sin(angle) * metres };
}

export function toRadians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

export function segment(from: Point, to: Point): Wall {
  return { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
}

export function distanceToSegment(x: number, y: number, line: Wall): number {
  const dx = line.x2 - line.x1;
  const dy = line.y2 - line.y1;
  const along = ((x - line.x1) * dx + (y - line.y1) * dy) / (dx * dx + dy * dy || 1);
  const share = along < 0 ? 0 : Math.min(along, 1);
  return norm(line.x1 + share * dx - x, line.y1 + share * dy - y);
}

export function distanceBetweenSegments(first: Wall, second: Wall): number {
  if (straddles(first, second) && straddles(second, first)) return 0;
  return Math.min(
    distanceToSegment(first.x1, first.y1, second),
    distanceToSegment(first.x2, first.y2, second),
    distanceToSegment(second.x1, second.y1, first),
    distanceToSegment(second.x2, second.y2, first),
  );
}

/** Whether the ends of `other` lie on opposite sides of `line`. Rounding must not make collinear segments cross. */
function straddles(line: Wall, other: Wall): boolean {
  const first = (line.x2 - line.x1) * (other.y1 - line.y1) - (line.y2 - line.y1) * (other.x1 - line.x1);
  const second = (line.x2 - line.x1) * (other.y2 - line.y1) - (line.y2 - line.y1) * (other.x2 - line.x1);
  return Math.min(first, second) < -1e-12 && Math.max(first, second) > 1e-12;
}

export function boxAround(line: Wall, margin: number): Bounds {
  return {
    min_x: Math.min(line.x1, line.x2) - margin,
    max_x: Math.max(line.x1, line.x2) + margin,
    min_y: Math.min(line.y1, line.y2) - margin,
    max_y: Math.max(line.y1, line.y2) + margin,
  };
}

export function squareAround(centre: Point, margin: number): Bounds {
  return { min_x: centre.x - margin, max_x: centre.x + margin, min_y: centre.y - margin, max_y: centre.y + margin };
}

export function boundsOf(points: readonly Point[], margin: number): Bounds {
  const box = { min_x: Infinity, max_x: -Infinity, min_y: Infinity, max_y: -Infinity };
  for (const { x, y } of points) {
    box.min_x = Math.min(box.min_x, x - margin);
    box.max_x = Math.max(box.max_x, x + margin);
    box.min_y = Math.min(box.min_y, y - margin);
    box.max_y = Math.max(box.max_y, y + margin);
  }
  return box;
}

export function contains(box: Bounds, { x, y }: Point): boolean {
  return x >= box.min_x && x <= box.max_x && y >= box.min_y && y <= box.max_y;
}

export function centreOf(box: Bounds): Point {
  return { x: (box.min_x + box.max_x) / 2, y: (box.min_y + box.max_y) / 2 };
}

/** 0 inside the box. */
export function distanceToBox(box: Bounds, { x, y }: Point): number {
  return norm(Math.max(box.min_x - x, 0, x - box.max_x), Math.max(box.min_y - y, 0, y - box.max_y));
}

export function edgesOf({ min_x, max_x, min_y, max_y }: Bounds): Wall[] {
  return [
    { x1: min_x, y1: min_y, x2: max_x, y2: min_y },
    { x1: max_x, y1: min_y, x2: max_x, y2: max_y },
    { x1: max_x, y1: max_y, x2: min_x, y2: max_y },
    { x1: min_x, y1: max_y, x2: min_x, y2: min_y },
  ];
}

export function lengthOf(path: readonly Point[]): number {
  return path.reduce((sum, point, index) => sum + distance(path[index - 1] ?? point, point), 0);
}

export interface Solids {
  walls: Wall[];
  obstacles: Disc[];
}
