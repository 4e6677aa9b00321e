import { Document, isScalar, visit } from 'yaml';
import type { Arena } from '../arena/arena.js';
import type { ParsedCase } from '../arena/schema.js';
import { edgesOf } from '../geometry/shapes.js';
import { geometryOf } from '../geometry/world.js';
import { manifest } from '../manifest.js';

/** The keys that would give this arena in its world. */
export function keysOf({ world: _world, proof: _proof, starts, goal, robot, expect, ...rest }: Arena): ParsedCase {
  const { name, criteria, sensor, known_map, predict, map_images, ...optional } = rest;
  const isInWords = goal?.zone !== undefined || goal?.landmark !== undefined;
  return {
    name,
    ...(starts.length === 1 ? { start_pose: starts[0] } : { start_poses: starts }),
    goal: isInWords ? { ...goal, x: undefined, y: undefined } : goal,
    expect: expect === 'unreachable' ? expect : undefined,
    criteria,
    robot: robot.length_m === undefined ? robot : { ...robot, radius_m: undefined },
    sensor,
    known_map: known_map || undefined,
    predict: predict || undefined,
    map_images: map_images || undefined,
    ...optional,
  };
}

/** The arena as a case that stands alone. A map from a file becomes its outline. */
function caseOf(arena: Arena, reason: string): object {
  const { bounds, obstacles, beacons, zones, people } = arena.world;
  const walls = geometryOf(arena.world).walls.slice(edgesOf(bounds).length);
  const world = { bounds, walls, obstacles, beacons: beacons.length > 0 ? beacons : undefined, zones, people };
  const { name, ...keys } = keysOf(arena);
  return { name, reason, world, ...keys };
}

/** A suite in YAML with this one arena, ready for `rehearse run`. */
export function writeSuite(arena: Arena, reason: string): string {
  const document = new Document(
    { domain: manifest.name, cases: [caseOf(arena, reason)] },
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Map(_key, node): void {
      node.flow = node.items.every(({ value }) => isScalar(value));
    },
  });
  return document.toString({ lineWidth: 0 });
}
