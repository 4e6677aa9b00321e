import { resolve } from 'node:path';
import { type CaseDraft, InputError, type LoadContext, type Source, type SuiteSource } from '@rehearse/core';
import { type CaseContent, type CaseSite, pathFrom, readCases, readSettings, sourceOf } from '@rehearse/corpus';
import type { Arena } from './arena/arena.js';
import { buildArena } from './arena/build.js';
import { caseSchema, type ParsedCase, type Settings, settingsSchema } from './arena/schema.js';
import type { MapReference } from './arena/world-schema.js';
import { drawArena } from './generate/generate.js';
import type { World } from './geometry/world.js';
import { readMapFile } from './maps/load.js';
import type { MapFile } from './maps/map-file.js';

export interface NavigationSpec {
  arena: Arena;
  /** Set for a generated arena, whose failure is written out as a case. */
  generated?: { shrink: boolean };
  /** Whether the thoughtless policies are played on it too, for the report. */
  compare?: boolean;
}

/** Of the arenas that one case generates, only the first few are compared, since they are much alike. */
const GENERATED_COMPARED = 4;

type Content = CaseContent<NavigationSpec>;

/** Cases on one map share it, and with it the work of surveying it. */
const mapsRead = new WeakMap<LoadContext, Map<string, MapFile | undefined>>();

export function loadSuite(suite: SuiteSource, context: LoadContext): CaseDraft<NavigationSpec>[] {
  const settings = readSettings(settingsSchema, suite, context);
  if (settings === undefined) return [];
  const entries = readCases(caseSchema, suite, context, (own, site) => {
    const parsed = withSettings(own, settings);
    const from = own.world === undefined ? sourceOf(suite.settings, 'world') : sourceOf(site.located, 'world');
    const spec = own.generate ? generated(own, parsed, site) : written(parsed, site, from, context);
    return { inputs: undefined, title: '', spec };
  });
  return entries.flatMap(({ spec: contents, ...entry }) =>
    contents.map((content) => ({
      ...entry,
      ...content,
      id: entry.id !== undefined && content.id !== undefined ? `${entry.id}-${content.id}` : entry.id,
    })),
  );
}

/** A suite's minimum distance from people applies only to cases that have people. A map file may contain some. */
function mayHavePeople(world: ParsedCase['world']): boolean {
  return world !== undefined && (typeof world === 'string' || 'map' in world || world.people !== undefined);
}

function withSettings(own: ParsedCase, settings: Settings): ParsedCase {
  const { min_person_distance_m: _apart, ...otherCriteria } = settings.criteria ?? {};
  const world = own.generate ? undefined : (own.world ?? settings.world);
  const sharedCriteria = mayHavePeople(world) ? settings.criteria : otherCriteria;
  const shape = own.robot?.radius_m ?? own.robot?.length_m ?? own.robot?.width_m;
  const isOtherShape =
    shape !== undefined && (own.robot?.radius_m === undefined) !== (settings.robot?.radius_m === undefined);
  return {
    ...settings,
    ...own,
    criteria: { ...sharedCriteria, ...own.criteria },
    robot: { ...(isOtherShape ? { step_m: settings.robot?.step_m } : settings.robot), ...own.robot },
    sensor: { ...settings.sensor, ...own.sensor },
  };
}

function written(parsed: ParsedCase, site: CaseSite, from: Source, context: LoadContext): Content[] {
  if (parsed.world === undefined) {
    site.error([], 'world is missing', "give bounds, walls and obstacles, a map's path, or generate");
    return [];
  }
  const given = typeof parsed.world === 'string' ? { map: parsed.world } : parsed.world;
  const map = 'map' in given ? mapOf(given, from, context) : { world: given };
  if (map === undefined) return [];
  const arena = buildArena(parsed, map);
  if ('key' in arena) {
    site.error([arena.key], arena.message, arena.remedy);
    return [];
  }
  const { proof, criteria } = arena;
  if (proof.shortest_m === 0 && !criteria.min_exploration) {
    const message = 'the start is at the goal, so a robot that stands still passes';
    site.warn(['goal'], message, 'move the goal or lower goal_tolerance_m');
  }
  if (proof.doubt !== undefined)
    site.warn(['world'], `the arena could not be proved solvable: ${proof.doubt}`, 'leave more room or more cycles');
  return [{ inputs: idInputsOf(parsed.world, arena), title: arena.name, spec: { arena, compare: true } }];
}

/** What a default id is made from. A beacon's colour is left out, so that the ids of format-1 suites hold. */
function idInputsOf(
  given: ParsedCase['world'],
  { starts, goal, robot, sensor, control, avoid, visit }: Arena,
): unknown {
  const isDrawn = typeof given === 'object' && 'bounds' in given;
  const world = isDrawn ? { ...given, beacons: given.beacons.map(({ x, y, name }) => ({ x, y, name })) } : given;
  return { world, starts, goal, robot, sensor, control, avoid, visit };
}

function mapOf(
  { map: path, resolution_m, added }: MapReference,
  from: Source,
  context: LoadContext,
): MapFile | undefined {
  const map = readOnce(path, resolution_m, from, context);
  if (map === undefined || added === undefined) return map;
  const { world } = map;
  const [zones, people] = [
    [...(world.zones ?? []), ...(added.zones ?? [])],
    [...(world.people ?? []), ...(added.people ?? [])],
  ];
  const joined: World = {
    ...world,
    walls: [...world.walls, ...added.walls],
    obstacles: [...world.obstacles, ...added.obstacles],
    beacons: [...world.beacons, ...added.beacons],
    ...(zones.length > 0 && { zones }),
    ...(people.length > 0 && { people }),
  };
  return { ...map, world: joined };
}

function readOnce(
  path: string,
  resolution: number | undefined,
  from: Source,
  context: LoadContext,
): MapFile | undefined {
  const known = mapsRead.get(context) ?? new Map<string, MapFile | undefined>();
  mapsRead.set(context, known);
  const key = `${resolution} ${resolve(pathFrom(path, from))}`;
  if (!known.has(key)) known.set(key, readMapFile(path, context, { from, resolution }));
  return known.get(key);
}

function generated(own: ParsedCase, parsed: ParsedCase, site: CaseSite): Content[] {
  const clash = (['world', 'start_pose', 'start_poses', 'goal'] as const).find((key) => own[key] !== undefined);
  if (clash !== undefined || own.generate === undefined) {
    site.error([clash ?? 'generate'], `generate makes its own ${clash}`, 'remove one of them');
    return [];
  }
  const { count, shrink, ...recipe } = own.generate;
  try {
    return Array.from({ length: count }, (_, index): Content => {
      const seed = recipe.seed + index;
      const arena = drawArena({ ...recipe, seed }, parsed);
      const inputs = { ...recipe, seed, robot: arena.robot, sensor: arena.sensor, control: arena.control };
      return {
        id: String(seed),
        inputs,
        title: arena.name,
        groups: [recipe.kind ?? 'generated'],
        spec: { arena, generated: { shrink }, compare: index < GENERATED_COMPARED },
      };
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    site.error(['generate'], error.message, 'change gap_m, size_m or the robot');
    return [];
  }
}
