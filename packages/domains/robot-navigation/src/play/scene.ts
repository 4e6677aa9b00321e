import type { Pose } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { advance, type Bounds } from '../geometry/shapes.js';
import type { SeenPerson } from '../simulator/visibility.js';
import { oneLine, place, section } from './prompt-text.js';

export interface Scene {
  pose: Pose;
  people: readonly SeenPerson[];
  entered: readonly string[];
}

export function span({ min_x, max_x, min_y, max_y }: Bounds): string {
  return `from ${place({ x: min_x, y: min_y })} to ${place({ x: max_x, y: max_y })}`;
}

/** What both loops say of the body, the zones, people and pictures. Colours are left to the pictures. */
export function sceneSections({ world, robot }: Arena, scene: Scene, pictures: readonly string[]): string[] {
  const { pose, people, entered } = scene;
  const { radius_m, length_m, width_m, step_m } = robot;
  const shape = length_m === undefined ? `a disc of radius ${radius_m} m` : `${length_m} m long and ${width_m} m wide`;
  const zones = (world.zones ?? []).map((zone) => `${oneLine(zone.name)}: ${span(zone)}`);
  const walkers = people.map(({ name, bearing, distance, radius, velocity }) => {
    const at = place(advance(pose, pose.rotation + bearing, distance));
    return `${oneLine(name)} at ${at}, radius ${radius} m, moving ${place(velocity)} a cycle`;
  });
  return [
    ...section('ROBOT', [`body: ${shape}`, `step: at most ${step_m} m a cycle`, `arena: ${span(world.bounds)}`]),
    ...section('ZONES', zones),
    ...section('ZONES ENTERED', zones.length > 0 ? [entered.map(oneLine).join(' > ') || 'none yet'] : []),
    ...section('PEOPLE', world.people && walkers.length === 0 ? ['none in view'] : walkers),
    ...section('PICTURES', pictures),
  ];
}
