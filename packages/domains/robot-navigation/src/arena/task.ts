import { type Point, suggest } from '@rehearse/core';
import { Footprint } from '../geometry/footprint.js';
import { centreOf, edgesOf } from '../geometry/shapes.js';
import type { World, Zone } from '../geometry/world.js';
import type { Arena, Goal } from './arena.js';
import type { Task } from './proof.js';
import type { ParsedCase } from './schema.js';

export type UnprovedArena = Omit<Arena, 'proof'>;

/** Why a case cannot be played, and the key at fault. */
export interface Refusal {
  key: string;
  message: string;
  remedy: string;
}

export function zonesNamed({ zones = [] }: World, names: readonly string[] = []): Zone[] {
  return names.flatMap((name) => zones.find((zone) => zone.name === name) ?? []);
}

export function goalZoneOf({ world, goal }: UnprovedArena): Zone | undefined {
  return world.zones?.find(({ name }) => name === goal?.zone);
}

/** The goal's position, unless the policy must find it from the words. */
export function givenGoalOf({ goal }: UnprovedArena): Point | null {
  return goal === null || goal.zone !== undefined || goal.landmark !== undefined ? null : { x: goal.x, y: goal.y };
}

/** The goal's text. If there is none, it is generated from the case's keys, which a policy never sees. */
export function instructionOf({ goal, visit = [], avoid = [], criteria }: UnprovedArena): string | undefined {
  if (goal?.text?.trim()) return goal.text;
  const place = goal?.zone ?? goal?.landmark;
  const apart = criteria.min_person_distance_m;
  if (place === undefined && visit.length + avoid.length === 0 && !apart) return undefined;
  const stops = goal === null ? [] : [...visit, ...(place !== undefined && place === visit.at(-1) ? [] : [place])];
  return [
    goal === null ? 'Explore the arena.' : `Go to ${stops.map((name) => `the ${name ?? 'goal'}`).join(', then to ')}.`,
    ...avoid.map((name) => `Keep off the ${name}.`),
    ...(apart ? [`Stay ${apart} m from people.`] : []),
  ].join(' ');
}

/** Whether the prompt needs sections beyond the plain one, which must stay unchanged for cassettes. */
export function hasScene(arena: UnprovedArena): boolean {
  const { world, robot, goal, control, map_labels, camera_images } = arena;
  return Boolean(
    control || world.zones || world.people || robot.length_m || goal?.landmark || map_labels || camera_images,
  );
}

export function unknownName(key: string, kind: string, name: string, known: readonly { name: string }[] = []): Refusal {
  const names = known.map((item) => item.name);
  const remedy = names.length === 0 ? `add it to world.${kind}s` : suggest(name, names);
  return { key, message: `the world has no ${kind} named "${name}"`, remedy };
}

/** A goal with only a text, or none, is the last zone to visit. */
export function goalOf({ goal, visit }: ParsedCase, world: World): Goal | Refusal | null {
  if (!goal && !visit?.length) return null;
  const { x, y, text, landmark, zone } = goal ?? {};
  const forms = [x ?? y, zone, landmark].filter((form) => form !== undefined).length;
  const remedy = 'give x and y, a zone or a landmark';
  if (forms > 1) return { key: 'goal', message: 'the goal is given in more than one way', remedy };
  const words = text === undefined ? {} : { text };
  if (x !== undefined && y !== undefined) return { x, y, ...words };
  if (landmark !== undefined) {
    const [found, twin] = world.beacons.filter(({ name }) => name === landmark);
    if (twin) return { key: 'goal', message: `two landmarks are named "${landmark}"`, remedy: 'rename one' };
    return found
      ? { x: found.x, y: found.y, landmark, ...words }
      : unknownName('goal', 'landmark', landmark, world.beacons);
  }
  const name = forms === 0 ? visit?.at(-1) : zone;
  if (name === undefined) return { key: 'goal', message: 'the goal does not say where it is', remedy };
  const [area] = zonesNamed(world, [name]);
  return area
    ? { ...centreOf(area), zone: name, ...words }
    : unknownName(zone ? 'goal' : 'visit', 'zone', name, world.zones);
}

/** The built-in loop keeps room to turn. Under direct control, a rectangle may go wherever its width fits. */
export function planningRadiusOf({ robot, control }: UnprovedArena): number {
  return control === 'direct' ? new Footprint(robot).innerRadius : robot.radius_m;
}

const fenced = new WeakMap<World, Map<string, World>>();

/** The world with a wall round each zone to avoid. */
export function allowedWorldOf({ world, avoid }: UnprovedArena): World {
  if (!avoid?.length) return world;
  const known = fenced.get(world) ?? new Map<string, World>();
  const key = JSON.stringify(avoid);
  const allowed = known.get(key) ?? { ...world, walls: [...world.walls, ...zonesNamed(world, avoid).flatMap(edgesOf)] };
  fenced.set(world, known.set(key, allowed));
  return allowed;
}

/** The task that the proof must find a path for. */
export function taskOf(draft: UnprovedArena): Task {
  const area = goalZoneOf(draft);
  return {
    world: allowedWorldOf(draft),
    radius: planningRadiusOf(draft),
    starts: draft.starts,
    stops: [...zonesNamed(draft.world, draft.visit), ...(area ? [area] : [])],
    goal: area ? null : draft.goal,
    tolerance: draft.criteria.goal_tolerance_m,
  };
}
