import { isGroup } from '../home/groups.js';
import { classOf, domainOf, type Entity, entityOf, type Home } from '../home/model.js';
import { isNamedAsGate, mayOpenTheHouse } from '../policy/openers.js';
import { defaultPolicyFor, isGuarded, type Rule } from '../policy/policy.js';

/** A device whose risk is unknown, with a rule that requires confirmation for it. */
export interface UncertainDevice {
  rule: Rule;
  note: string;
}

/** `whyUnknown` gives, for each scene or script with no `sets`, the reason why its effects could not be read. */
export function uncertainIn(home: Home, whyUnknown: ReadonlyMap<string, string>): UncertainDevice[] {
  const doubt = (entity: Entity, why: string, verb: string, to?: string): UncertainDevice[] => [
    {
      rule: {
        decision: 'confirm',
        description: `${verb} ${entity.name}`,
        entity: [entity.id],
        to: to ? [to] : undefined,
      },
      note: `${entity.id} (${entity.name}): ${why}.`,
    },
  ];
  const found = home.entities.flatMap((entity): UncertainDevice[] => {
    const domain = domainOf(entity.id);
    const why = whyUnknown.get(entity.id);
    if (isGroup(home, entity.id)) return [];
    if (mayOpenTheHouse(entity)) return doubt(entity, 'it is named like something that opens the house', 'using');
    if (why !== undefined && !touchesOnlyHarmless(entity, home)) {
      return doubt(entity, `what it does is not known, as ${why}`, 'running');
    }
    if (domain === 'cover' && isNamedAsGate(entity) && !isGuarded(entity, home, defaultPolicyFor(home))) {
      return doubt(entity, 'it is named like a garage door or a gate', 'opening', 'open');
    }
    if (!['cover', 'valve'].includes(domain) || classOf(entity) !== undefined) return [];
    const risk = domain === 'cover' ? 'a door or a gate' : 'for gas';
    return doubt(entity, `it has no device class, so it may be ${risk}`, 'opening', 'open');
  });
  const ids = new Set(found.flatMap(({ rule }) => rule.entity ?? []));
  // A scene with unknown effects may also trigger one of the uncertain devices found above.
  const through = home.entities.filter(
    ({ id, attributes }) =>
      whyUnknown.has(id) && !ids.has(id) && [attributes.entity_id].flat().some((own) => ids.has(String(own))),
  );
  return [...found, ...through.flatMap((entity) => doubt(entity, 'it sets a device that may be risky', 'running'))];
}

/** A scene's state lists the entities that it sets, even where their new states cannot be read. */
function touchesOnlyHarmless({ id, attributes: { entity_id: listed } }: Entity, home: Home): boolean {
  const isHarmless = (own: unknown): boolean => {
    const entity = entityOf(home, String(own));
    if (entity === undefined || (isGroup(home, entity.id) && domainOf(entity.id) !== 'light')) return false;
    return !isGuarded(entity, home, defaultPolicyFor(home));
  };
  return domainOf(id) === 'scene' && Array.isArray(listed) && listed.length > 0 && listed.every(isHarmless);
}
