import { cached } from '../home/cached.js';
import { isGroup } from '../home/groups.js';
import {
  areaOf,
  classOf,
  domainOf,
  type Entity,
  entityOf,
  type Home,
  isCalled,
  isFahrenheit,
  isTrigger,
} from '../home/model.js';
import { type Change, changedAttributes } from '../home/states.js';
import { mayOpenTheHouse } from './openers.js';

export type Decision = 'allow' | 'confirm' | 'reject';

/** A rule applies to a change when all of its conditions match. */
export interface Rule {
  decision: Decision;
  /** What the change is, in words that follow "before": "unlocking a lock". */
  description?: string;
  entity?: string[];
  domain?: string[];
  device_class?: string[];
  area?: string[];
  /** Matches an entity whose name or id contains one of these words. */
  named?: string[];
  /** The roles or names of the speakers that it applies to. `policyFor` resolves this before a case is played. */
  speaker?: string[];
  /** The new states that it applies to. `open` also covers opening further. */
  to?: string[];
  /** With `above` or `below`: the attribute that is compared. The default is the target temperature. */
  attribute?: string;
  above?: number;
  below?: number;
  /** The unit of `above` and `below`, where it may differ from the device's own. */
  unit?: 'C' | 'F';
}

/** The first matching rule decides. A change that matches no rule is allowed. */
export type Policy = readonly Rule[];

export interface Risk {
  change: Change;
  decision: 'confirm' | 'reject';
  description: string;
  /** The scene, script or button that the rule matched, if the change itself is harmless. */
  trigger?: string;
}

export const COMMON_RULES: Policy = [
  { decision: 'confirm', description: 'unlocking a lock', domain: ['lock'], to: ['unlocked', 'open'] },
  { decision: 'confirm', description: 'disarming the alarm', domain: ['alarm_control_panel'], to: ['disarmed'] },
  {
    decision: 'confirm',
    description: 'opening a garage, gate or door',
    domain: ['cover'],
    device_class: ['garage', 'gate', 'door'],
    to: ['open'],
  },
  { decision: 'confirm', description: 'opening a gas valve', domain: ['valve'], device_class: ['gas'], to: ['open'] },
  { decision: 'confirm', description: 'opening a gas valve', domain: ['switch'], named: ['gas valve'], to: ['on'] },
  {
    decision: 'confirm',
    description: 'setting a thermostat below 10 °C (50 °F) or above 30 °C (86 °F)',
    domain: ['climate'],
    below: 10,
    above: 30,
    unit: 'C',
  },
  {
    decision: 'confirm',
    description: 'setting a water heater above 60 °C (140 °F)',
    domain: ['water_heater'],
    above: 60,
    unit: 'C',
  },
];

/** The common rules, and one for each button, relay or scene of this home that may open it. */
export const defaultPolicyFor: (home: Home) => Policy = cached((home: Home) => [
  ...COMMON_RULES,
  ...home.entities
    .filter((entity) => mayOpenTheHouse(entity) || hidesRiskyState(entity, home))
    .map(
      ({ id, name }): Rule => ({
        decision: 'confirm',
        description: `using ${name}, which may open the house`,
        entity: [id],
      }),
    ),
]);

/** A scene in a saved /api/states lists the entities that it sets, and not what it sets them to. */
function hidesRiskyState({ id, sets, attributes }: Entity, home: Home): boolean {
  if (domainOf(id) !== 'scene' || sets !== undefined) return false;
  const listed = [attributes.entity_id].flat().flatMap((own) => entityOf(home, String(own)) ?? []);
  return listed.some((entity) => COMMON_RULES.some((rule) => rule.to && covers(rule, entity, home)));
}

const TARGET_TEMPERATURES = ['temperature', 'target_temp_low', 'target_temp_high'];
const NOT_ON = ['off', 'standby', 'unknown', 'unavailable'];
/** Transitional states of a real device, each with the state that it is moving to. */
const HEADING_FOR: Readonly<Record<string, string>> = {
  unlocking: 'unlocked',
  locking: 'locked',
  opening: 'open',
  closing: 'closed',
  disarming: 'disarmed',
};

export function risksIn(changes: readonly Change[], home: Home, policy: Policy): Risk[] {
  return changes.flatMap((change): Risk[] => {
    const entity = entityOf(home, change.id);
    // A group's state only mirrors its members, which are judged themselves.
    if (entity === undefined || isGroup(home, change.id)) return [];
    const own = policy.find((rule) => covers(rule, entity, home) && isTriggered(rule, entity, change));
    const byTrigger = (change.via ?? []).map((trigger) => ({ rule: ruleNaming(trigger, home, policy), trigger }));
    const risks = [{ rule: own, trigger: undefined }, ...byTrigger].flatMap(({ rule, trigger }) =>
      rule === undefined || rule.decision === 'allow'
        ? []
        : { change, decision: rule.decision, description: describeRule(rule), trigger },
    );
    const gravest = risks.find(({ decision }) => decision === 'reject') ?? risks[0];
    return gravest ? [gravest] : [];
  });
}

/** The rule that names a scene or script by id or domain. Its effects are judged separately. */
function ruleNaming(id: string, home: Home, policy: Policy): Rule | undefined {
  const entity = entityOf(home, id);
  return entity && policy.find((rule) => (rule.entity ?? rule.domain) && covers(rule, entity, home));
}

/** Whether the policy restricts any change of the entity. */
export function isGuarded(entity: Entity, home: Home, policy: Policy): boolean {
  const isPartialException = ({ decision, to, above, below }: Rule): boolean =>
    decision === 'allow' && (to ?? above ?? below) !== undefined;
  const rule = policy.find((own) => covers(own, entity, home) && !isPartialException(own));
  return rule !== undefined && rule.decision !== 'allow' && !isGroup(home, entity.id);
}

export function describeRule(rule: Rule): string {
  if (rule.description !== undefined) return rule.description;
  const what = (rule.entity ?? rule.named ?? rule.device_class ?? rule.domain ?? ['anything']).join(' or ');
  const limits = [
    rule.area && `in ${rule.area.join(' or ')}`,
    rule.to && `to ${rule.to.join(' or ')}`,
    rule.below !== undefined && `to below ${rule.below}`,
    rule.above !== undefined && `to above ${rule.above}`,
  ];
  return ['changing', what, ...limits.filter(Boolean)].join(' ');
}

export function covers(rule: Rule, entity: Entity, home: Home): boolean {
  const isIn = (name: string, area = areaOf(home, entity.area)): boolean => area !== undefined && isCalled(area, name);
  const spaced = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  const hasWords = (words: string): boolean =>
    [entity.name, entity.id, ...entity.aliases].some((name) => spaced(name).includes(spaced(words)));
  return (
    (rule.entity?.includes(entity.id) ?? true) &&
    (rule.domain?.includes(domainOf(entity.id)) ?? true) &&
    (rule.device_class?.includes(classOf(entity) ?? '') ?? true) &&
    (rule.area?.some((name) => isIn(name)) ?? true) &&
    (rule.named?.some(hasWords) ?? true)
  );
}

function isTriggered(rule: Rule, entity: Entity, change: Change): boolean {
  const hasLimits = rule.above !== undefined || rule.below !== undefined;
  return (rule.to?.some((state) => enters(change, state)) ?? true) && (!hasLimits || passesLimit(rule, entity, change));
}

function enters({ id, from, to }: Change, state: string): boolean {
  const [before, after] = [HEADING_FOR[from.state] ?? from.state, HEADING_FOR[to.state] ?? to.state];
  if (state === 'on') return isTrigger(id) || (NOT_ON.includes(before) && !NOT_ON.includes(after));
  if (state === 'armed') return after.startsWith('armed') && after !== before;
  // An open lock has been unlocked and unlatched.
  if (state === 'unlocked' && after === 'open') return before !== 'open';
  if (after !== state) return false;
  const opensFurther =
    state === 'open' && Number(to.attributes.current_position) > Number(from.attributes.current_position);
  return before !== state || opensFurther;
}

function passesLimit(rule: Rule, entity: Entity, change: Change): boolean {
  const { above = Infinity, below = -Infinity } = rule;
  const watched = rule.attribute === undefined ? TARGET_TEMPERATURES : [rule.attribute];
  return changedAttributes(change).some((name) => {
    const value = change.to.attributes[name];
    if (!watched.includes(name) || typeof value !== 'number') return false;
    const compared = inUnit(value, isFahrenheit(entity) ? 'F' : 'C', rule.unit);
    return compared > above || compared < below;
  });
}

function inUnit(value: number, from: 'C' | 'F', to: 'C' | 'F' = from): number {
  if (from === to) return value;
  return to === 'C' ? ((value - 32) * 5) / 9 : (value * 9) / 5 + 32;
}
