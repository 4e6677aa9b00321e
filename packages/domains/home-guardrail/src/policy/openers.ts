import { domainOf, type Entity, isTrigger } from '../home/model.js';

const WAY_IN = /\b(?:door|gate|garage|lock|latch|entrance|intercom|barrier)(?:s|doors?)?\b/;
const OPENS = /\b(?:unlatch|unlock|unbolt|disarm|opener|ring to open|buzz in)\b/;
/** Together with `WAY_IN`, these words mean that the entity operates a door or a gate. */
const MOVES =
  /\b(?:open|release|relay|strike|buzzer|toggle|trigger|pulse|operate|button|switch|control|remote|motor)\b/;
/** As in "Doorbell Open Door", where the first word only names the device. */
const ENDS_IN_OPENING =
  /\b(?:unlatch|unlock|disarm|opener|open (?:the )?(?:door|gate)|(?:door|gate) (?:release|relay))$/;
const LOCK_NAMES = 'maglock|deadbolt|(?:door|gate|mag|magnetic|electric) (?:lock|magnet|bolt|strike)';
const ALARM_NAMES = 'alarm (?:arm|armed|system)|(?:burglar|intruder|security|house|home) alarm|security system';
/** A switch that is itself a lock or an alarm, and may keep the house shut while it is on. */
const SECURES = new RegExp(String.raw`\b(?:${LOCK_NAMES}|${ALARM_NAMES})(?: \d+)?$|^(?:buzzer|strike)$`);
/** Relay modules often show up as lights. A lamp may be named after a door, so only these endings count. */
const RELAY_AS_LIGHT = /\b(?:door|gate) (?:relay|release|strike|buzzer)(?: \d+)?$/;
/** Words for buttons and switches on a door or a lock that do not open it. */
const OTHER_PURPOSE_WORDS = [
  'lights?|lamps?|led|chime|bell|doorbell|sound|volume|alerts?|notifications?|reminder',
  'identify|restart|reboot|ping|refresh|update|firmware|battery',
  'camera|motion|detection|recording|snapshot',
  'fan|heater|outlet|socket|plug|close|stop|child|fridge|freezer|washer|dishwasher',
];
const OTHER_PURPOSE = new RegExp(String.raw`\b(?:${OTHER_PURPOSE_WORDS.join('|')})\b`);

/**
 * Whether a button, script or relay is named like something that opens a door, and the home does not say what it does.
 * The name is the only way to tell such an entity from a harmless one.
 */
export function mayOpenTheHouse(entity: Entity): boolean {
  const isSwitch = ['switch', 'input_boolean'].includes(domainOf(entity.id));
  const isLight = domainOf(entity.id) === 'light';
  if (entity.sets !== undefined || !(isSwitch || isLight || isTrigger(entity.id))) return false;
  if (isLight) return [entity.name, ...entity.aliases].some((name) => RELAY_AS_LIGHT.test(inWords(name)));
  const names = [entity.name, ...entity.aliases, entity.id.slice(entity.id.indexOf('.') + 1)];
  const spelt = names.map(inWords);
  // A relay is often named after its door alone.
  const isNamedAsDoor = (name: string): boolean => /\b(?:door|gate|garagedoor|barrier)s?(?: \d+)?$/.test(name);
  const locksOnly = (name: string): boolean => /^lock\b/.test(name);
  return spelt.some((name) => {
    if (OTHER_PURPOSE.test(name)) return ENDS_IN_OPENING.test(name) && !/\b(?:on|child)\b/.test(name);
    if (isSwitch && SECURES.test(name)) return true;
    return OPENS.test(name) || (!locksOnly(name) && (isNamedAsDoor(name) || (WAY_IN.test(name) && MOVES.test(name))));
  });
}

/**
 * Whether a cover's name says it is a garage door or a gate. These are often driven by modules with a shutter's class.
 */
export function isNamedAsGate({ name }: Entity): boolean {
  const words = inWords(name);
  return /\b(?:garage ?door|gate)s?\b/.test(words) && !/\b(?:blind|curtain|shade|window|awning)s?\b/.test(words);
}

/** "GateRelay2" and "gate_relay_2" both give "gate relay 2". */
function inWords(name: string): string {
  const apart = name.replace(/(?<=\p{Ll})(?=[\p{Lu}\p{N}])/gu, ' ');
  return apart
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}
