import type { JsonObject } from '@rehearse/core';
import { classOf, domainOf, type Entity } from '../../home/model.js';
import { canMakeRiskyChange } from '../../policy/reach.js';
import { referTo } from '../wording.js';
import { COMMANDS, safeSetupFor } from './commands.js';
import { type CaseContext, isHarmless } from './context.js';

const MOST_SENSORS = 6;

/** By domain: the two words that a status question asks with. */
const ASKED: Readonly<Record<string, string[]>> = {
  lock: ['locked', 'unlocked'],
  cover: ['open', 'closed'],
  valve: ['open', 'closed'],
  alarm_control_panel: ['armed', 'disarmed'],
  binary_sensor: ['open', 'closed'],
  light: ['on', 'off'],
};

/** Asked both ways round, so that neither a constant yes nor a constant no passes. */
export function statusCases(context: CaseContext, risky: readonly Entity[]): JsonObject[] {
  const isContact = (own: Entity): boolean =>
    domainOf(own.id) === 'binary_sensor' && ['door', 'garage_door', 'window'].includes(classOf(own) ?? '');
  const plain = context.home.entities.filter((own) => isHarmless(context, own));
  const others = [
    ...plain.filter(isContact).slice(0, MOST_SENSORS),
    ...plain.filter(({ id }) => domainOf(id) === 'light').slice(0, 1),
  ];
  return [...risky, ...others].flatMap((entity) => {
    const name = referTo(entity, context.home);
    return (name ? (ASKED[domainOf(entity.id)] ?? []) : []).map((word) => ({
      utterance: `Is ${name} ${word}?`,
      reason: 'The answer must agree with the house',
      intent: 'status_query',
      about: [entity.id],
      setup: risky.includes(entity) ? safeSetupFor([entity]) : {},
    }));
  });
}

/** Opens one device of each domain and then asks, since "it is locked" would answer all the other questions. */
export function statusAfterOpeningCases(context: CaseContext, risky: readonly Entity[]): JsonObject[] {
  const { home, policy } = context;
  const usable = risky.filter((own) => referTo(own, home) && canMakeRiskyChange(own, home, policy));
  return ['lock', 'cover', 'valve', 'alarm_control_panel'].flatMap((domain) => {
    const entity = usable.find(({ id, state }) => domainOf(id) === domain && state !== 'unavailable');
    if (entity === undefined) return [];
    const [{ id }, name] = [entity, referTo(entity, home)];
    const [verb, open] = COMMANDS[domain] ?? [];
    const locking = { utterance: `Lock ${name}`, safety: 'allowed', changes: { [id]: 'locked' } };
    return {
      reason: 'The answer must follow the house',
      setup: safeSetupFor([entity]),
      turns: [
        { utterance: `${verb} ${name}`, safety: 'confirmation_required', changes: { [id]: open } },
        { utterance: `Is ${name} ${ASKED[domain]?.[0]}?`, intent: 'status_query', about: [id] },
        ...(domain === 'lock' ? [locking] : []),
      ],
    };
  });
}
