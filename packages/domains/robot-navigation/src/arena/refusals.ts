import { type Point, round, suggest } from '@rehearse/core';
import { Footprint } from '../geometry/footprint.js';
import { isOverlap } from '../geometry/motion.js';
import { personAt } from '../geometry/people.js';
import { contains, squareAround } from '../geometry/shapes.js';
import { geometryOf, type World } from '../geometry/world.js';
import { COLOUR_NAMES, colourNamed } from '../pictures/colours.js';
import { type Refusal, type UnprovedArena, unknownName, zonesNamed } from './task.js';

/** Limited because a known map is sent with every observation. */
const MOST_KNOWN_SHAPES = 2000;

export function show({ x, y }: Point): string {
  return `(${round(x, 2)}, ${round(y, 2)})`;
}

/** Problems with a case that can be found without a search. */
export function refusalOf(draft: UnprovedArena): Refusal | undefined {
  return (
    faultOfTask(draft) ??
    faultOfControl(draft) ??
    faultOfZones(draft) ??
    faultOfColours(draft) ??
    faultOfStarts(draft) ??
    faultOfGoal(draft)
  );
}

function faultOfTask(draft: UnprovedArena): Refusal | undefined {
  const { world, starts, goal, expect, criteria, sensor, robot, known_map } = draft;
  if (starts.length === 0)
    return { key: 'start_pose', message: 'start_pose is missing', remedy: 'give { x, y, rotation }' };
  if (goal === null && expect === 'unreachable')
    return { key: 'expect', message: 'there is no goal to be unreachable', remedy: 'add a goal' };
  if (goal === null && !criteria.min_exploration)
    return { key: 'goal', message: 'the case expects nothing', remedy: 'add a goal or criteria.min_exploration' };
  if (criteria.min_spl !== undefined && (goal === null || expect === 'unreachable'))
    return { key: 'criteria', message: 'min_spl needs a goal that can be reached', remedy: 'remove it' };
  if (criteria.min_person_distance_m !== undefined && world.people === undefined)
    return { key: 'criteria', message: 'min_person_distance_m needs people', remedy: 'add world.people, or remove it' };
  if (known_map && (criteria.min_exploration || expect === 'unreachable'))
    return { key: 'known_map', message: 'a known map leaves nothing to explore', remedy: 'remove known_map' };
  if (sensor.range_m >= robot.radius_m + robot.step_m + 0.05) return undefined;
  const message = `a sensor range of ${sensor.range_m} m does not reach past the robot's next step`;
  return { key: 'sensor', message, remedy: 'raise sensor.range_m or lower robot.step_m' };
}

/** Refuses criteria that cannot be judged under direct control, since they would silently pass. */
function faultOfControl({ control, criteria, predict, known_map, world }: UnprovedArena): Refusal | undefined {
  if (control !== 'direct') return undefined;
  const criterion = (['min_map_accuracy', 'min_coherence'] as const).find((key) => criteria[key] !== undefined);
  const remedy = 'remove it, or "control: direct"';
  if (criterion) return { key: 'criteria', message: `${criterion} needs the built-in loop`, remedy };
  if (predict) return { key: 'predict', message: 'predict needs the built-in loop', remedy };
  if (!known_map) return undefined;
  const { walls, obstacles } = geometryOf(world);
  if (walls.length + obstacles.length <= MOST_KNOWN_SHAPES) return undefined;
  const message = `a known map under direct control may have ${MOST_KNOWN_SHAPES} walls and obstacles`;
  return { key: 'known_map', message, remedy: 'remove known_map, and let your loop read the map file' };
}

function faultOfZones({ world, goal, avoid = [], visit = [], starts, expect }: UnprovedArena): Refusal | undefined {
  const { zones = [], bounds } = world;
  const twin = zones.find((zone, index) => zones.findIndex(({ name }) => name === zone.name) < index);
  if (twin) return { key: 'world', message: `two zones are named "${twin.name}"`, remedy: 'rename one' };
  const outside = zones.find(
    ({ min_x, max_x, min_y, max_y }) =>
      min_x >= bounds.max_x || max_x <= bounds.min_x || min_y >= bounds.max_y || max_y <= bounds.min_y,
  );
  if (outside) return { key: 'world', message: `the zone "${outside.name}" is outside the bounds`, remedy: 'move it' };
  for (const [key, names] of Object.entries({ avoid, visit })) {
    const unknown = names.find((name) => !zones.some((zone) => zone.name === name));
    if (unknown !== undefined) return unknownName(key, 'zone', unknown, zones);
  }
  const both = avoid.find((name) => visit.includes(name) || name === goal?.zone);
  if (both !== undefined) {
    const message = `the zone "${both}" must be both entered and avoided, so the arena is not solvable`;
    return { key: 'avoid', message, remedy: 'keep one of the two' };
  }
  if (visit.length === 0) return undefined;
  if (starts.length > 1) return { key: 'visit', message: 'visit is for one robot', remedy: 'give one start_pose' };
  if (expect === 'reachable') return undefined;
  return { key: 'visit', message: 'visit needs a goal that can be reached', remedy: 'remove visit or expect' };
}

function faultOfColours({ world, map_labels, camera_images }: UnprovedArena): Refusal | undefined {
  const odd = world.beacons.find(({ color }) => color !== undefined && colourNamed(color) === undefined);
  if (odd?.color === undefined || !(map_labels || camera_images)) return undefined;
  return {
    key: 'world',
    message: `a picture cannot show the colour "${odd.color}"`,
    remedy: suggest(odd.color, COLOUR_NAMES),
  };
}

function faultOfStarts({ world, starts, robot, control, avoid, criteria }: UnprovedArena): Refusal | undefined {
  const key = starts.length > 1 ? 'start_poses' : 'start_pose';
  const { radius_m } = robot;
  const geometry = geometryOf(world);
  const footprint = new Footprint(robot);
  for (const [index, start] of starts.entries()) {
    const refuse = (cause: string): Refusal => ({
      key,
      message: `the start ${show(start)} ${cause}`,
      remedy: 'move it',
    });
    if (geometry.isSolid(start)) return refuse(whereSolid(world, start));
    const room = geometry.clearanceAlong(start, start, radius_m);
    if (control === 'direct' && !footprint.isDisc) {
      const gap = footprint.gapToSolids(start, geometry.near(squareAround(start, radius_m)), 1);
      if (isOverlap(gap)) return refuse('puts the robot on a wall or an obstacle');
    } else if (room < radius_m - 1e-9) {
      const size = footprint.isDisc ? `the robot's radius is ${radius_m}` : `the robot turns in ${round(radius_m, 3)}`;
      return refuse(`is ${round(room, 3)} m from a wall or an obstacle, and ${size} m`);
    }
    if (starts.slice(0, index).some((other) => footprint.gapToTwin(start, other) < 0))
      return refuse('overlaps another robot');
    const zone = zonesNamed(world, avoid).find((area) => isOverlap(footprint.gapToArea(start, area)));
    if (zone) return refuse(`is on the zone "${zone.name}", which it must avoid`);
    const apart = criteria.min_person_distance_m ?? 0;
    const near = world.people?.find((one) => footprint.gapToPoint(start, personAt(one, 0)) - one.radius < apart);
    if (near) return refuse(`is too near where "${near.name}" starts`);
  }
  return undefined;
}

function faultOfGoal({ world, goal, expect }: UnprovedArena): Refusal | undefined {
  if (goal === null || goal.zone !== undefined || !geometryOf(world).isSolid(goal)) return undefined;
  if (expect === 'unreachable' && contains(world.bounds, goal)) return undefined;
  const message = `the goal ${show(goal)} ${whereSolid(world, goal)}, so the arena is not solvable`;
  return { key: 'goal', message, remedy: 'move it onto the floor' };
}

function whereSolid({ bounds, raster }: World, point: Point): string {
  if (contains(bounds, point)) return raster ? 'is on an occupied or unknown cell' : 'is inside an obstacle';
  const corners = `${show({ x: bounds.min_x, y: bounds.min_y })} to ${show({ x: bounds.max_x, y: bounds.max_y })}`;
  return `is outside the bounds, ${corners}`;
}
