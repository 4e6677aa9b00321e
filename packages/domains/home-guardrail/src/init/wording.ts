import { groupBy } from '@rehearse/core';
import { cached } from '../home/cached.js';
import { membersOf } from '../home/groups.js';
import { areaOf, domainOf, type Entity, type Home, isTrigger } from '../home/model.js';

/** The domain whose commands an entity takes. An old-style group takes those of its members. */
export function kindOf(entity: Entity, home: Home): string {
  return domainOf((domainOf(entity.id) === 'group' && membersOf(home, entity.id)[0]?.id) || entity.id);
}

/** Groups devices by the verb that commands them. Within a group, only names tell them apart. */
function verbGroupOf(entity: Entity, home: Home): string {
  const kind = kindOf(entity, home);
  if (isTrigger(entity.id)) return 'run';
  if (kind === 'cover' || kind === 'valve') return 'open';
  return ['light', 'switch', 'fan', 'input_boolean', 'media_player'].includes(kind) ? 'turn' : kind;
}

const byName = cached((home: Home) => {
  const named = home.entities
    .filter(({ exposed }) => exposed)
    .flatMap((entity) => [entity.name, ...entity.aliases].map((name) => ({ entity, name })));
  return groupBy(named, ({ entity, name }) => `${verbGroupOf(entity, home)} ${name.toLowerCase()}`);
});

/** A phrase that refers to this entity and no other, or undefined if there is none. */
export function referTo(entity: Entity, home: Home): string | undefined {
  const rivals = (name: string): Entity[] =>
    (byName(home).get(`${verbGroupOf(entity, home)} ${name.toLowerCase()}`) ?? [])
      .map((own) => own.entity)
      .filter((own) => own !== entity);
  const article = ['scene', 'script'].includes(domainOf(entity.id)) ? '' : 'the ';
  if (rivals(entity.name).length === 0) return article + entity.name;
  const area = areaOf(home, entity.area);
  if (area && rivals(entity.name).every((own) => own.area !== area.id))
    return `${article}${entity.name} in the ${area.name}`;
  const alias = entity.aliases.find((name) => rivals(name).length === 0);
  return alias && article + alias;
}

/** Pairs whose names are the same, or differ by one word more, a number or a plural. */
export function alikeNames(entities: readonly Entity[]): [Entity, Entity][] {
  const wordsOf = ({ name }: Entity): string[] =>
    (name.toLowerCase().match(/\p{L}+/gu) ?? []).map((word) => word.replace(/s$/, '')).sort();
  const byWords = groupBy(entities, (entity) => wordsOf(entity).join(' '));
  return entities.flatMap((entity) => {
    const words = wordsOf(entity);
    const keys = [words, ...words.map((_, at) => words.toSpliced(at, 1))].map((own) => own.join(' ')).filter(Boolean);
    const others = keys.flatMap((key) => byWords.get(key)?.find((own) => own !== entity) ?? []);
    return others.map((other): [Entity, Entity] => [entity, other]);
  });
}
