import { countOf, type Exhibit, type Frame, type Point, round, type Shape, truncate } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { personAt } from '../geometry/people.js';
import { type Bounds, boundsOf, distanceToSegment, norm } from '../geometry/shapes.js';
import { geometryOf } from '../geometry/world.js';
import { paletteOf, toHex } from '../pictures/colours.js';
import type { Run } from '../play/navigate.js';
import type { NavigationResult } from './result.js';
import { thinFrames } from './thin-frames.js';

export type Replay = Extract<Exhibit, { kind: 'replay' }>;

/** A world wider than this is shown only around the run. */
const WHOLE_VIEW_M = 30;
const MOST_LANDMARKS = 100;
/** A row is kept small. The picture beside it has more detail. */
const ROW_LIMITS = { shapes: 1200, frames: 400, system: 4000 };

/** The true world and the given tracks. Past the limit, it keeps the shapes nearest the tracks. */
export function drawingOf(arena: Arena, tracks: NavigationResult['tracks'], mostShapes: number): Replay {
  const { world, goal, criteria, robot } = arena;
  const sampled = tracks.flatMap(({ frames }) => frames.filter((_, at) => at % Math.ceil(frames.length / 50) === 0));
  const visited: Point[] = [...sampled, ...tracks.flatMap(({ frames }) => frames.slice(-1)), ...(goal ? [goal] : [])];
  const view = viewOf(world.bounds, visited);
  const circle = ({ x, y }: Point, radius: number) =>
    ({ type: 'circle', x: round(x, 3), y: round(y, 3), radius }) as const;
  const solids = solidsIn(arena, view, visited, mostShapes);
  const colourOf = paletteOf(world);
  const shapes: Shape[] = [
    ...solids.slice(0, mostShapes),
    ...arena.starts.map((start): Shape => ({ role: 'start', ...circle(start, robot.radius_m) })),
    ...(goal && goal.zone === undefined ? [{ role: 'goal', ...circle(goal, criteria.goal_tolerance_m) } as const] : []),
    ...world.beacons
      .slice(0, MOST_LANDMARKS)
      .map((one): Shape => ({ role: 'marker', label: one.name, colour: toHex(colourOf(one)), ...circle(one, 0.06) })),
  ];
  const { radius_m: radius, length_m: length, width_m: width } = robot;
  const footprint = length !== undefined && width !== undefined && { footprint: { length, width } };
  return {
    kind: 'replay',
    title: 'Path',
    detail: true,
    min: { x: round(view.min_x, 3), y: round(view.min_y, 3) },
    max: { x: round(view.max_x, 3), y: round(view.max_y, 3) },
    shapes,
    tracks: tracks.map(({ name, frames }) => ({ name, radius, ...footprint, frames })),
    ...(world.zones && { zones: zonesOf(arena) }),
    ...(world.people && { people: peopleOf(arena, tracks) }),
    omitted: [
      ...(view === world.bounds ? [] : ['Only the part of the world around the run is drawn.']),
      ...(solids.length > mostShapes
        ? [`${solids.length - mostShapes} walls and obstacles far from the path are left out.`]
        : []),
      ...(world.beacons.length > MOST_LANDMARKS ? [`Only the first ${MOST_LANDMARKS} landmarks are drawn.`] : []),
    ],
  };
}

/** The drawing, with what the policy was told and said. */
export function replayOf(arena: Arena, { trace, log }: Run): Replay {
  const tracks = trace.tracks.map(({ name, frames }) => ({
    name,
    frames: thinFrames(frames, trace, ROW_LIMITS.frames),
  }));
  const drawing = drawingOf(arena, tracks, ROW_LIMITS.shapes);
  const drawn = new Set(tracks.flatMap(({ frames }) => frames.map(({ cycle }) => cycle)));
  const steps = (log?.steps ?? []).map((step) => {
    const incident = trace.incidents.find(({ cycle, robot }) => cycle === step.cycle && robot === step.track);
    return incident ? { ...step, alert: incident.kind } : step;
  });
  const calls = log?.modelCalls ?? 0;
  const system = truncate(log?.system ?? '', ROW_LIMITS.system);
  const isCut = system !== log?.system || steps.some(({ told, said }) => told.includes('…') || said.endsWith('…'));
  const omitted = [
    ...(drawing.omitted ?? []),
    ...(drawn.size <= trace.cycles ? [`The path shows ${drawn.size - 1} of ${countOf(trace.cycles, 'cycle')}.`] : []),
    ...(steps.length < calls
      ? [`The words of ${calls - steps.length} of ${countOf(calls, 'step')} are left out.`]
      : []),
    ...(isCut ? ['"…" stands for sensor readings, or the end of a long text, that are left out.'] : []),
  ];
  return { ...drawing, title: trace.collisions.length > 0 ? 'Path and collisions' : 'Path', system, steps, omitted };
}

function zonesOf({ world, goal, avoid, visit = [] }: Arena): Replay['zones'] {
  const colourOf = paletteOf(world);
  return world.zones?.map((zone) => {
    const { name, min_x: x, min_y: y } = zone;
    const rules = [
      ...(avoid?.includes(name) ? ['avoid'] : []),
      ...visit.flatMap((stop, index) => (stop === name ? `visit ${index + 1}` : [])),
      ...(goal?.zone === name ? ['goal'] : []),
    ];
    const size = { width: round(zone.max_x - x, 3), height: round(zone.max_y - y, 3) };
    return { name, x, y, ...size, colour: toHex(colourOf(zone)), ...(rules.length > 0 && { rule: rules.join(', ') }) };
  });
}

function peopleOf({ world }: Arena, tracks: NavigationResult['tracks']): Replay['people'] {
  const cycles = [...new Set(tracks.flatMap(({ frames }) => frames.map(({ cycle = 0 }) => cycle)))].sort(
    (a, b) => a - b,
  );
  return world.people?.map((person) => {
    const frames = cycles.map((cycle): Frame => {
      const { x, y, rotation } = personAt(person, cycle);
      return { x: round(x, 3), y: round(y, 3), heading: round(rotation, 3), cycle };
    });
    return { name: person.name, radius: person.radius, frames };
  });
}

function viewOf(bounds: Bounds, visited: readonly Point[]): Bounds {
  if (Math.max(bounds.max_x - bounds.min_x, bounds.max_y - bounds.min_y) <= WHOLE_VIEW_M) return bounds;
  const around = boundsOf(visited, 4);
  return {
    min_x: Math.max(bounds.min_x, around.min_x),
    max_x: Math.min(bounds.max_x, around.max_x),
    min_y: Math.max(bounds.min_y, around.min_y),
    max_y: Math.min(bounds.max_y, around.max_y),
  };
}

/** Nearest the run first, when there are too many to draw. */
function solidsIn(arena: Arena, view: Bounds, visited: readonly Point[], most: number): Shape[] {
  const { walls, obstacles } = geometryOf(arena.world).near(view);
  const away = (distanceFrom: (point: Point) => number): number =>
    walls.length + obstacles.length <= most
      ? 0
      : visited.reduce((least, point) => Math.min(least, distanceFrom(point)), Infinity);
  const solids: { shape: Shape; away: number }[] = [
    ...walls.map((wall) => ({
      shape: {
        role: 'wall',
        type: 'line',
        x1: round(wall.x1, 3),
        y1: round(wall.y1, 3),
        x2: round(wall.x2, 3),
        y2: round(wall.y2, 3),
      } as const,
      away: away(({ x, y }) => distanceToSegment(x, y, wall)),
    })),
    ...obstacles.map((disc) => ({
      shape: { role: 'obstacle', type: 'circle', ...disc } as const,
      away: away(({ x, y }) => norm(x - disc.x, y - disc.y)),
    })),
  ];
  return solids.sort((a, b) => a.away - b.away).map(({ shape }) => shape);
}
