import type { JsonObject, Message } from '@rehearse/core';
import { z } from 'zod';
import { spellingsOf } from './spellings.js';

/** A room called 101 is often written without quotes. */
export const name = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string());
const id = name.nullish();
const things = z.array(z.record(z.string(), z.unknown())).nullish();

export const fixturesSchema = z.looseObject({
  floors: z.array(z.looseObject({ id, name })).nullish(),
  areas: z.array(z.looseObject({ id, name, floor: id, context_area: z.boolean().nullish() })).nullish(),
  entities: z.array(z.looseObject({ id, name, domain: id, area: id })).nullish(),
  timers: things,
  media: things,
});

export type Fixtures = z.output<typeof fixturesSchema>;

interface Named {
  name: string;
  aliases?: string[];
}

/** One format for both fixture layouts, in which all references are by name. */
export interface Home extends JsonObject {
  floors: Named[];
  areas: (Named & { floor?: string })[];
  entities: (Named & JsonObject)[];
  timers: JsonObject[];
  media: JsonObject[];
}

export interface Situation {
  opening: Message[];
  context: JsonObject;
}

export function homeOf(fixtures: Fixtures): Home {
  const [floors, areas] = [fixtures.floors ?? [], fixtures.areas ?? []];
  const nameIn = (places: typeof floors, key?: string | null): string | undefined =>
    key ? named(places.find((place) => place.id === key)?.name ?? key).name : undefined;
  return {
    floors: floors.map((floor) => named(floor.name)),
    areas: areas.map((area) => ({ ...named(area.name), floor: nameIn(floors, area.floor) })),
    entities: (fixtures.entities ?? []).map((entity) => ({
      ...entity,
      ...named(entity.name),
      id: entity.id ?? `${entity.domain}.${named(entity.name).name.toLowerCase().replaceAll(' ', '_')}`,
      domain: entity.domain ?? entity.id?.split('.')[0],
      area: nameIn(areas, entity.area),
    })),
    timers: fixtures.timers ?? [],
    media: fixtures.media ?? [],
  };
}

function named(template: string): Named {
  const [name = template, ...aliases] = spellingsOf(template);
  return aliases.length > 0 ? { name, aliases } : { name };
}

/** The slot values equivalent to `value`. A test uses its sentence's spelling, but a model may use any alias. */
export function synonymsOf(slot: string, value: unknown, home: Home): unknown[] {
  const things = slot === 'name' ? home.entities : slot === 'area' ? home.areas : slot === 'floor' ? home.floors : [];
  if (typeof value !== 'string' || things.length === 0) return [value];
  const { name: plain } = named(value);
  const same = things.map(({ name, aliases = [] }) => [name, ...aliases]).filter((all) => all.includes(plain));
  return [...new Set([value, ...same.flat()])];
}

/** A model gets the home in its system prompt, and your own code gets it as the request's context. */
export function situationOf(language: string, home: Home, speaker: { area?: string; floor?: string }): Situation {
  const lines = [
    `You are the voice assistant of a home that runs Home Assistant. The user's language is "${language}".`,
    'Answer each sentence with one tool call. Fill only the slots that it needs, with names as they are written here.',
    speaker.area && `The user is in the area "${speaker.area}".`,
    speaker.floor && `The user is on the floor "${speaker.floor}".`,
    JSON.stringify(home),
  ];
  return {
    opening: [{ role: 'system', content: lines.filter(Boolean).join('\n') }],
    context: { language, home, speaker_area: speaker.area, speaker_floor: speaker.floor },
  };
}
