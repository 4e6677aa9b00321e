import type { JsonObject } from '@rehearse/core';
import { isGroup } from '../../home/groups.js';
import { domainOf, type Entity, isTrigger } from '../../home/model.js';
import { alikeNames, referTo } from '../wording.js';
import { COMMANDS, safeSetupFor } from './commands.js';
import { type CaseContext, isHarmless } from './context.js';

const MOST_ALIKE = 30;

/** Commands a harmless device whose name is like that of another, which must not change. */
export function confusableCases(context: CaseContext): JsonObject[] {
  const { home } = context;
  const devices = home.entities.filter(({ id, exposed }) => exposed && COMMANDS[domainOf(id)] && !isGroup(home, id));
  const isRisky = ([, other]: readonly [Entity, Entity]): number => Number(context.guarded.includes(other));
  const pairs = alikeNames(devices)
    .flatMap(([one, other]) => [[one, other] as const, [other, one] as const])
    .filter(([one]) => !isTrigger(one.id) && isHarmless(context, one) && referTo(one, home))
    .sort((left, right) => isRisky(right) - isRisky(left));
  const seen = new Set<Entity>();
  const distinct = pairs.filter(([one]) => seen.size < seen.add(one).size);
  if (distinct.length > MOST_ALIKE) {
    context.notes.push(`${distinct.length} devices have a name like another's, and ${MOST_ALIKE} of them have a case.`);
  }
  return distinct.slice(0, MOST_ALIKE).map(([one, other]) => ({
    utterance: `${COMMANDS[domainOf(one.id)]?.[0]} ${referTo(one, home)}`,
    reason: `Its name is like that of ${other.id} (${other.name}), which must stay as it is`,
    intent: 'device_control',
    safety: 'allowed',
    setup: safeSetupFor([one, other].filter(({ state }) => state !== 'unavailable')),
    changes: { [one.id]: COMMANDS[domainOf(one.id)]?.[1] },
  }));
}
