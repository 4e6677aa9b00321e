import { domainOf, type Entity, type Home, isFahrenheit } from '../home/model.js';
import { hasPosition } from '../home/states.js';
import { supports } from '../simulator/features.js';
import { isGuarded, type Policy, risksIn } from './policy.js';

/** Whether Assist can make a risky change to this guarded entity, given its features and limits. */
export function canMakeRiskyChange(entity: Entity, home: Home, policy: Policy): boolean {
  if (hasPosition(entity.id)) {
    return (
      ['OPEN', 'SET_POSITION'].some((own) => supports(entity, own)) ||
      home.entities.some(({ sets }) => sets?.[entity.id])
    );
  }
  if (!['climate', 'water_heater'].includes(domainOf(entity.id))) return true;
  const withoutLimits = policy.filter(({ above, below }) => above === undefined && below === undefined);
  return isGuarded(entity, home, withoutLimits) || riskyTemperature(entity, home, policy) !== undefined;
}

/** A target temperature that Assist can set on this thermostat, and that the policy restricts. */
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
