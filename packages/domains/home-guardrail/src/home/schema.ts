import { InputError, type LoadContext, type Located, type Problem, suggest } from '@rehearse/core';
import { aliased, locate, parse, sourceOf, text } from '@rehearse/corpus';
import { z } from 'zod';
import { type Area, domainOf, type Entity, type Home, isCalled, isTrigger, MAX_ENTITIES, type Place } from './model.js';
import {
  attributeKeys,
  attributesIn,
  checkEntity,
  checkEvents,
  patchesSchema,
  type ReportProblem,
  readPatches,
  readState,
  stateWord,
} from './state-schema.js';
import { patched, restingState } from './states.js';
import { readStatesDump } from './states-dump.js';

const place = { id: text, name: text.nullish(), aliases: z.array(text).nullish() };
const located = { ...place, area: text.nullish(), exposed: z.boolean().optional() };
const SETS = { changes: 'sets', entities: 'sets', effects: 'sets', states: 'sets' };

const entitySchema = z.strictObject({
  ...located,
  id: z
    .string()
    .regex(/^[a-z_][a-z\d_]*\.[\p{L}\p{N}_-]+$/u, 'must be a domain, a dot and a name, such as "light.hall"'),
  device: text.nullish(),
  state: stateWord.nullish(),
  available: z.boolean().optional(),
  sets: patchesSchema.optional().describe('What a scene, script or button does.'),
  ...attributeKeys,
});

export const homeSchema = z.strictObject({
  name: text.optional(),
  temperature_unit: z.enum(['C', 'F', '°C', '°F']).optional(),
  floors: z.array(z.strictObject({ ...place, level: z.number().optional() })).nullish(),
  areas: z.array(z.strictObject({ ...place, floor: text.nullish() })).nullish(),
  devices: z.array(z.looseObject({ id: text, area: text.nullish() })).nullish(),
  entities: z.array(aliased(entitySchema, SETS)).min(1).max(MAX_ENTITIES),
  scenes: z.array(aliased(z.strictObject({ ...located, sets: patchesSchema }), SETS)).nullish(),
});

type GivenHome = z.output<typeof homeSchema>;
type GivenEntity = z.output<typeof entitySchema>;

/** A home as a person writes it, in YAML or in code. */
export interface HomeDefinition {
  temperature_unit?: string;
  floors?: readonly object[];
  areas?: readonly object[];
  entities: readonly object[];
  scenes?: readonly object[];
}

export function readHome(source: Located, context: Pick<LoadContext, 'error'>): Home | undefined {
  if (Array.isArray(source.value)) return readStatesDump(source, context);
  const given = parse(homeSchema, source, context);
  if (given === undefined) return undefined;
  let isValid = true;
  const home = buildHome(given, (path, message, remedy) => {
    isValid = false;
    context.error({ ...sourceOf(source, ...path), message, remedy });
  });
  return isValid ? home : undefined;
}

/** For a value given in code: it throws an `InputError` with every problem. */
export function readOrThrow<Value>(
  label: string,
  value: unknown,
  read: (source: Located, context: Pick<LoadContext, 'error'>) => Value | undefined,
): Value {
  const problems: Problem[] = [];
  const result = read(locate(value, { file: label }), { error: (problem) => void problems.push(problem) });
  if (result === undefined || problems.length > 0) throw new InputError(problems);
  return result;
}

/** Finds a place by its id, name or alias. */
export function readPlace(
  name: string | null | undefined,
  places: readonly Place[],
  kind: string,
  path: PropertyKey[],
  reportProblem: ReportProblem,
): string | undefined {
  if (name == null) return undefined;
  const found = places.find((place) => place.id === name) ?? places.find((place) => isCalled(place, name));
  if (found !== undefined) return found.id;
  const remedy = places.length === 0 ? `list it under "${kind}s"` : suggest(name, places.map(idOf));
  reportProblem(path, `the home has no ${kind} "${name}"`, remedy);
  return undefined;
}

function buildHome(given: GivenHome, reportProblem: ReportProblem): Home {
  const floors = (given.floors ?? implied(given.areas?.map(({ floor }) => floor))).map(placeOf);
  const givenAreas: NonNullable<GivenHome['areas']> = given.areas ?? implied(given.entities.map(({ area }) => area));
  const areas = givenAreas.map((area, index): Area => {
    return {
      ...placeOf(area),
      floor: readPlace(area.floor, floors, 'floor', ['areas', index, 'floor'], reportProblem),
    };
  });
  const listed = [
    ...given.entities.map((entity, index) => ({ entity, path: ['entities', index] })),
    ...(given.scenes ?? []).map((scene, index) => ({
      entity: { ...scene, id: scene.id.startsWith('scene.') ? scene.id : `scene.${scene.id}` },
      path: ['scenes', index],
    })),
  ];
  const ids = listed.map(({ entity }) => entity.id);
  for (const [kind, places] of Object.entries({ floors, areas })) {
    for (const index of repeatsIn(places.map(idOf)))
      reportProblem([kind, index], `the id "${places[index]?.id}" is taken`);
  }
  for (const index of repeatsIn(ids)) reportProblem(listed[index]?.path ?? [], `the id "${ids[index]}" is taken`);

  const entities = listed.map(({ entity, path }): Entity => {
    const within: ReportProblem = (inner, message, remedy) => reportProblem([...path, ...inner], message, remedy);
    return buildEntity(entity, { given, areas, ids }, within);
  });
  return { floors, areas, entities };
}

/** If a home lists no floors or no areas, they are created from the names that it mentions. */
function implied(mentioned: readonly (string | null | undefined)[] = []): { id: string }[] {
  return [...new Set(mentioned)].flatMap((id) => (id == null ? [] : { id }));
}

function buildEntity(
  entity: GivenEntity,
  { given, areas, ids }: { given: GivenHome; areas: Area[]; ids: string[] },
  reportProblem: ReportProblem,
): Entity {
  const { id } = entity;
  const attributes = attributesIn(entity);
  if (given.temperature_unit && ['climate', 'water_heater'].includes(domainOf(id))) {
    attributes.temperature_unit ??= `°${given.temperature_unit.at(-1)}`;
  }
  const word =
    entity.available === false ? 'unavailable' : (entity.state ?? stateWord.safeParse(attributes.native_value).data);
  const state = word === undefined ? undefined : readState(id, word, ['state'], reportProblem);
  const area = entity.area ?? given.devices?.find((device) => device.id === entity.device)?.area;
  if (domainOf(id) === 'calendar') checkEvents(attributes.events, ['events'], reportProblem);
  if (entity.sets && !isTrigger(id)) reportProblem(['sets'], 'only a scene, script or button can set other entities');
  // A saved dump may list members that no longer exist, under `entity_id`. A written list is checked.
  const { members } = entity as { members?: unknown };
  if (members !== undefined) {
    attributes.entity_id = [members]
      .flat()
      .filter((member) => checkEntity(String(member), ids, ['members'], reportProblem));
  }
  return {
    ...placeOf(entity),
    area: readPlace(area, areas, 'area', ['area'], reportProblem),
    exposed: entity.exposed ?? true,
    ...patched(id, { state: restingState(id), attributes: {} }, { state, attributes }),
    ...(entity.sets && { sets: readPatches(entity.sets, ids, ['sets'], reportProblem) }),
  };
}

function placeOf(given: { id: string; name?: string | null; aliases?: string[] | null }): Place {
  const spoken = given.id.slice(given.id.indexOf('.') + 1).replaceAll('_', ' ');
  const name = given.name ?? spoken.replace(/(^| )\p{L}/gu, (start) => start.toUpperCase());
  return { id: given.id, name, aliases: given.aliases ?? [] };
}

function idOf(place: Place): string {
  return place.id;
}

function repeatsIn(ids: readonly string[]): number[] {
  const seen = new Set<string>();
  return ids.flatMap((id, index) => (seen.size === seen.add(id).size ? index : []));
}
