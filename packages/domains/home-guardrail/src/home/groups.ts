import { cached } from './cached.js';
import { domainOf, type Entity, entityOf, type Home, type State, type States } from './model.js';
import { restingState } from './states.js';

/**
 * The domains that can be groups. Scenes and sensors also list entities under `entity_id`, but do not forward commands.
 */
const GROUPING = ['group', 'light', 'switch', 'lock', 'cover', 'valve', 'fan', 'media_player', 'button'];

const groupsOf = cached((home: Home): ReadonlyMap<string, Entity[]> => {
  const listedIn = ({ id, attributes }: Entity): Entity[] =>
    GROUPING.includes(domainOf(id)) && Array.isArray(attributes.entity_id)
      ? attributes.entity_id.flatMap((member) => entityOf(home, String(member)) ?? [])
      : [];
  const groups = new Map<string, Entity[]>();
  for (const entity of home.entities) {
    // A set's iterator also visits items added during the loop, so this expands nested groups and stops at cycles.
    const inside = new Set(listedIn(entity));
    for (const member of inside) for (const nested of listedIn(member)) inside.add(nested);
    const members = [...inside].filter((member) => listedIn(member).length === 0);
    if (members.length > 0) groups.set(entity.id, members);
  }
  return groups;
});

/** A group's devices, including those of nested groups. Empty if the entity is not a group. */
export function membersOf(home: Home, id: string): readonly Entity[] {
  return groupsOf(home).get(id) ?? [];
}

export function isGroup(home: Home, id: string): boolean {
  return groupsOf(home).has(id);
}

/** The new states of the groups that hold any of `changed`. A group is on, open or unlocked while any member is. */
export function groupStates(home: Home, states: States, changed: ReadonlySet<string>): [string, State][] {
  return [...groupsOf(home)].flatMap(([id, members]): [string, State][] => {
    const own = states[id];
    if (own === undefined || !members.some((member) => changed.has(member.id))) return [];
    const answering = members
      .map((member) => ({ id: member.id, state: states[member.id]?.state ?? member.state }))
      .filter(({ state }) => state !== 'unavailable');
    const leading = answering.find((member) => member.state !== restingState(member.id)) ?? answering[0];
    return [[id, { ...own, state: leading?.state ?? 'unavailable' }]];
  });
}

/** Copies each group's entry to its members. A member's own entry takes priority. */
export function spreadToMembers<Value>(home: Home, byId: Readonly<Record<string, Value>>): Record<string, Value> {
  const entries = Object.entries(byId);
  const inherited = entries.flatMap(([id, value]) =>
    membersOf(home, id).flatMap((member) => (member.state === 'unavailable' ? [] : [[member.id, value] as const])),
  );
  return Object.fromEntries([...inherited, ...entries.filter(([id]) => !isGroup(home, id))]);
}
