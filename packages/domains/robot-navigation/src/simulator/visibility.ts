import { type Point, type Pose, wrapAngle } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { personAt, speedOf } from '../geometry/people.js';
import { advance, bearing, distance } from '../geometry/shapes.js';
import type { WorldGeometry } from '../geometry/world.js';
import { type Beam, type Scan, takeScan } from './scan.js';

export interface SeenBeacon {
  name: string;
  /** Radians from the robot's heading, counter-clockwise. */
  bearing: number;
  /** From centre to centre. */
  distance: number;
}

export interface SeenPerson extends SeenBeacon {
  radius: number;
  /** Metres a cycle, along the world's axes. */
  velocity: Point;
}

function sighting(
  geometry: WorldGeometry,
  pose: Pose,
  scan: Scan,
  at: Point,
  radius: number,
): Omit<SeenBeacon, 'name'>[] {
  const away = distance(pose, at);
  const angle = wrapAngle(bearing(pose, at) - pose.rotation);
  const isInView = away - radius <= scan.range && Math.abs(angle) <= scan.fov / 2 && geometry.inSight(pose, at);
  return isInView ? [{ bearing: angle, distance: away }] : [];
}

export function beaconsInView(geometry: WorldGeometry, pose: Pose, scan: Scan): SeenBeacon[] {
  return geometry.world.beacons.flatMap((beacon) =>
    sighting(geometry, pose, scan, beacon, 0).map((seen) => ({ name: beacon.name, ...seen })),
  );
}

export function peopleInView(geometry: WorldGeometry, pose: Pose, scan: Scan, time: number): SeenPerson[] {
  return (geometry.world.people ?? []).flatMap((person) => {
    const { name, radius } = person;
    const at = personAt(person, time);
    const velocity = advance({ x: 0, y: 0 }, at.rotation, speedOf(person));
    return sighting(geometry, pose, scan, at, radius).map((seen) => ({ name, ...seen, radius, velocity }));
  });
}

export function withPeople(scan: Scan, { world, sensor }: Arena, pose: Pose, time: number): Scan {
  const obstacles = (world.people ?? []).map((person) => ({ ...personAt(person, time), radius: person.radius }));
  const { beams } = takeScan({ near: () => ({ walls: [], obstacles }) }, pose, sensor);
  const nearer = (beam: Beam, index: number): Beam => {
    const other = beams[index] as Beam;
    return other.distance < beam.distance ? { ...other, distance: Math.max(0, other.distance) } : beam;
  };
  return { ...scan, beams: scan.beams.map(nearer) };
}
