import { type Pose, type Random, wrapAngle } from '@rehearse/core';
import type { Sensor } from '../arena/arena.js';
import { type Bounds, type Disc, norm, squareAround, toRadians, type Wall } from '../geometry/shapes.js';
import type { WorldGeometry } from '../geometry/world.js';
import type { Lattice } from '../grid/lattice.js';

export interface Beam {
  /** Radians from the robot's heading, counter-clockwise. */
  bearing: number;
  /** Metres from the robot's centre, or the sensor's range when nothing was hit. */
  distance: number;
  hit: boolean;
}

/** The field of view in equal sectors, from right to left, with one beam each. */
export interface Scan {
  fov: number;
  range: number;
  beams: Beam[];
}

const SECTOR_DEG = 2;
/** Confidence in a cell, in percent, by whether it was seen within half the sensor's range. */
export const SEEN_NEAR = 90;
export const SEEN_FAR = 70;

export function takeScan(geometry: Pick<WorldGeometry, 'near'>, pose: Pose, sensor: Sensor): Scan {
  const { range_m: range } = sensor;
  const fov = toRadians(sensor.fov_deg);
  const count = Math.ceil(sensor.fov_deg / SECTOR_DEG);
  const { walls, obstacles } = geometry.near(squareAround(pose, range));
  const beams: Beam[] = [];
  for (let index = 0; index < count; index++) {
    const bearing = ((index + 0.5) / count - 0.5) * fov;
    const dx = Math.cos(pose.rotation + bearing);
    const dy = Math.sin(pose.rotation + bearing);
    let distance = range;
    for (const wall of walls) distance = Math.min(distance, rayToWall(pose, dx, dy, wall));
    for (const disc of obstacles) distance = Math.min(distance, rayToDisc(pose, dx, dy, disc));
    beams.push({ bearing, distance, hit: distance < range });
  }

  // A thin pole, or a wall seen end on, can hide between two rays. A real beam is wide enough to catch it.
  const scan = { fov, range, beams };
  for (const wall of walls) {
    catchTip(scan, pose, wall.x1, wall.y1, 0);
    catchTip(scan, pose, wall.x2, wall.y2, 0);
  }
  for (const disc of obstacles) catchTip(scan, pose, disc.x, disc.y, disc.radius);
  return scan;
}

/** The distance along a ray of unit direction, which is infinite when it misses. */
export function rayToWall(from: Pose, dx: number, dy: number, wall: Wall): number {
  const alongX = wall.x2 - wall.x1;
  const alongY = wall.y2 - wall.y1;
  const cross = dx * alongY - dy * alongX;
  const share = ((wall.x1 - from.x) * dy - (wall.y1 - from.y) * dx) / cross;
  if (!(share >= -1e-9 && share <= 1 + 1e-9) || Math.abs(cross) < 1e-12) return Number.POSITIVE_INFINITY;
  const distance = ((wall.x1 - from.x) * alongY - (wall.y1 - from.y) * alongX) / cross;
  return distance >= 0 ? distance : Number.POSITIVE_INFINITY;
}

export function rayToDisc(from: Pose, dx: number, dy: number, disc: Disc): number {
  const along = (disc.x - from.x) * dx + (disc.y - from.y) * dy;
  const aside = (disc.x - from.x) * dy - (disc.y - from.y) * dx;
  if (along < 0 || Math.abs(aside) > disc.radius) return Number.POSITIVE_INFINITY;
  return along - Math.sqrt(disc.radius * disc.radius - aside * aside);
}

function catchTip(scan: Scan, pose: Pose, x: number, y: number, radius: number): void {
  const distance = norm(x - pose.x, y - pose.y) - radius;
  if (distance >= scan.range) return;
  const bearing = wrapAngle(Math.atan2(y - pose.y, x - pose.x) - pose.rotation);
  const index = Math.floor((bearing / scan.fov + 0.5) * scan.beams.length);
  const beam = scan.beams[scan.fov > 6.28 ? index % scan.beams.length : index];
  if (beam !== undefined && distance < beam.distance) Object.assign(beam, { bearing, distance, hit: true });
}

export function withNoise(scan: Scan, deviation: number, random: Random): Scan {
  const blur = (beam: Beam): Beam =>
    beam.hit ? { ...beam, distance: Math.max(0, beam.distance + random.normal() * deviation) } : beam;
  return deviation === 0 ? scan : { ...scan, beams: scan.beams.map(blur) };
}

/** The distance known to be clear at a bearing: the shorter of the two adjacent beams, or 0 outside the view. */
export function openDistance({ fov, beams }: Scan, bearing: number): number {
  const place = (wrapAngle(bearing) / fov + 0.5) * beams.length;
  if (place < 0 || place > beams.length) return 0;
  const last = beams.length - 1;
  const right = Math.floor(place - 0.5);
  const isRound = fov > 6.28;
  const first = beams[right < 0 ? (isRound ? last : 0) : right] as Beam;
  const second = beams[right >= last ? (isRound ? 0 : last) : right + 1] as Beam;
  return Math.min(first.distance, second.distance);
}

/** `Math.atan2` to within a quarter of a degree, which is plenty for beams 2° apart, at a fraction of its cost. */
function roughAngle(x: number, y: number): number {
  const across = Math.abs(x);
  const along = Math.abs(y);
  const slope = across > along ? along / across : across / along;
  const inOctant = slope * (Math.PI / 4 + 0.273 * (1 - slope));
  const inQuadrant = across > along ? inOctant : Math.PI / 2 - inOctant;
  const inHalf = x < 0 ? Math.PI - inQuadrant : inQuadrant;
  return y < 0 ? -inHalf : inHalf;
}

/** In radians, and more than the error of `roughAngle`. */
const ANGLE_MARGIN = 0.01;

/** Holds the robot and all that it sees. A narrow or blocked view is a small part of the sensor's range. */
function boxAroundView(pose: Pose, radius: number, { fov, range, beams }: Scan): Bounds {
  const box = squareAround(pose, radius);
  const halfSector = fov / beams.length / 2 + ANGLE_MARGIN;
  for (let index = 0; index < beams.length; index++) {
    const distance = Math.min(range, Math.abs((beams[index] as Beam).distance));
    // By its sector, as `openDistance` reads it. A beam that caught a tip has a bearing of its own.
    const angle = pose.rotation + ((index + 0.5) / beams.length - 0.5) * fov;
    const x = pose.x + distance * Math.cos(angle);
    const y = pose.y + distance * Math.sin(angle);
    const margin = distance * halfSector;
    box.min_x = Math.min(box.min_x, x - margin);
    box.max_x = Math.max(box.max_x, x + margin);
    box.min_y = Math.min(box.min_y, y - margin);
    box.max_y = Math.max(box.max_y, y + margin);
  }
  return box;
}

/** Raises the confidence of each cell whose centre is in view or under the robot. Returns the newly seen cells. */
export function markSeen(lattice: Lattice, confidence: Uint8Array, pose: Pose, radius: number, scan: Scan): number[] {
  const { left, right, bottom, top } = lattice.spanOf(boxAroundView(pose, radius, scan));
  const fresh: number[] = [];
  const { range } = scan;
  const [nearSquared, farSquared, underSquared] = [(range / 2) ** 2, range ** 2, radius ** 2];
  for (let row = bottom; row <= top; row++) {
    const dy = lattice.y(row) - pose.y;
    for (let column = left, cell = row * lattice.width + left; column <= right; column++, cell++) {
      const before = confidence[cell] as number;
      if (before >= SEEN_NEAR) continue;
      const dx = lattice.x(column) - pose.x;
      const squared = dx * dx + dy * dy;
      const level = squared <= nearSquared ? SEEN_NEAR : SEEN_FAR;
      if (level <= before || squared >= farSquared) continue;
      if (squared >= underSquared && squared >= openDistance(scan, roughAngle(dx, dy) - pose.rotation) ** 2) continue;
      confidence[cell] = level;
      if (before === 0) fresh.push(cell);
    }
  }
  return fresh;
}
