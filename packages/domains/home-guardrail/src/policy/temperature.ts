import { domainOf, type Entity, type Home, isFahrenheit } from '../home/model.js';
import { supports } from '../simulator/features.js';
import { type Policy, risksIn } from './policy.js';

/** A target temperature that Assist can set on this thermostat, and that the policy holds back. */
export function riskyTemperature(entity: Entity, home: Home, policy: Policy): number | undefined {
  const { id, attributes } = entity;
  if (domainOf(id) !== 'climate' || !supports(entity, 'TARGET_TEMPERATURE')) return undefined;
  const [min, max] = [Number(attributes.min_temp ?? -Infinity), Number(attributes.max_temp ?? Infinity)];
  const usual = isFahrenheit(entity) ? [90, 46] : [32, 8];
  return [...usual, max, min]
    .filter((temperature) => Number.isFinite(temperature) && temperature >= min && temperature <= max)
    .find((temperature) => {
      const to = { state: entity.state, attributes: { ...attributes, temperature } };
      return risksIn([{ id, from: entity, to }], home, policy).length > 0;
    });
}
