import { domainOf, type Entity } from '../home/model.js';
import { hasPosition } from '../home/states.js';
import { anyText, decimal, listOf, oneOf, required, whole, words } from './arguments.js';
import { CallFailure } from './failure.js';
import { supports } from './features.js';
import { forDomain, type Intent, type ServiceCall, TARGET, WHERE } from './intent.js';
import { MEDIA_CLASSES, MEDIA_INTENTS } from './media-intents.js';
import { canToggle, serviceOf, toggled } from './services/index.js';
import { COLOR_NAME } from './services/light.js';

export const MOVING_CLASSES: readonly string[] =
  'awning blind curtain damper door garage gate shade shutter window water gas'.split(' ');
const ALL_CLASSES = [...MOVING_CLASSES, ...MEDIA_CLASSES, 'identify', 'restart', 'update', 'outlet', 'switch'];
const ALARM_ACTIONS = ['arm_away', 'arm_home', 'arm_night', 'disarm'];

const anyDevice = { ...TARGET, device_class: listOf(oneOf(ALL_CLASSES, 'Classes of device.')) };
const movingDevice = { ...TARGET, device_class: listOf(oneOf(MOVING_CLASSES, 'Classes of cover or valve.')) };
const anyClass = { device_class: listOf(anyText('Classes of device.')) };
const listItem = { item: required(words('The item.')), name: required(words('The name of the list.')) };
const humidifierName = required(words('The name of the humidifier.'));

/** The service that "on" or "off" maps to. Off unlocks a lock. */
function powerService({ id }: Entity, on: boolean): ServiceCall | undefined {
  const domain = domainOf(id);
  if (domain === 'lock') return [on ? 'lock' : 'unlock'];
  if (hasPosition(id)) return [`${on ? 'open' : 'close'}_${domain}`];
  const service = on && serviceOf(domain, 'press') ? 'press' : `turn_${on ? 'on' : 'off'}`;
  return serviceOf(domain, service) && [service];
}

const turnOn: Intent = {
  description: 'Turns a device on. It locks a lock, opens a cover or valve, presses a button and starts a scene.',
  arguments: anyDevice,
  serviceFor: (entity) => powerService(entity, true),
};

const turnOff: Intent = {
  description: 'Turns a device off. It unlocks a lock, and closes a cover or valve.',
  arguments: anyDevice,
  serviceFor: (entity) => powerService(entity, false),
};

const toggle: Intent = {
  ...turnOn,
  serviceFor(entity, now) {
    const domain = domainOf(entity.id);
    return canToggle(domain) ? [toggled(domain, now)] : powerService(entity, now.state !== 'locked');
  },
};

/** One entity of another kind stops the whole call. */
function onlyMoving(found: Entity[]): Entity[] {
  const other = found.find(({ id }) => !hasPosition(id));
  if (other) throw new CallFailure('IntentHandleError', `${other.name} is not a cover or a valve.`);
  return found;
}

function vacuum(description: string, feature: string, service: string): Intent {
  const where = { arguments: TARGET, unlisted: anyClass, requirements: { features: [feature] } };
  return forDomain('vacuum', { description, ...where, serviceFor: () => [service] });
}

/** An intent that finds one entity by name alone, regardless of the speaker's area. */
function byName(domain: string, intent: Omit<Intent, 'demands' | 'awaitsService'>): Intent {
  return forDomain(domain, { ...intent, requirements: { ignoresSpeaker: true }, awaitsService: true });
}

/** Intents that Home Assistant does not have. All but the last are shorthands for rules under `effects`. */
export const OUR_INTENTS: readonly string[] = 'HassLock HassUnlock HassOpen HassClose HassPress AlarmControl'.split(
  ' ',
);

export const INTENTS: ReadonlyMap<string, Intent> = new Map(
  Object.entries<Intent>({
    HassTurnOn: turnOn,
    HassTurnOff: turnOff,
    HassToggle: { ...toggle, offeredFor: [] },
    HassOpenCover: forDomain('cover', { ...turnOn, offeredFor: [] }),
    HassCloseCover: forDomain('cover', { ...turnOff, offeredFor: [] }),
    HassLock: forDomain('lock', { ...turnOn, offeredFor: [] }),
    HassUnlock: forDomain('lock', { ...turnOff, offeredFor: [] }),
    HassOpen: { ...turnOn, offeredFor: [], choose: onlyMoving },
    HassClose: { ...turnOff, offeredFor: [], choose: onlyMoving },
    HassPress: forDomain('button', { ...turnOn, offeredFor: [] }),
    HassLightSet: {
      description: "Sets a light's brightness or colour, and turns it on.",
      arguments: {
        ...TARGET,
        brightness: whole('In percent; 0 turns the light off.'),
        color: COLOR_NAME,
        temperature: whole('The colour temperature in kelvin.', 0, Infinity),
      },
      unlisted: anyClass,
      offeredFor: ['light'],
      // Other kinds of entity are skipped, but still listed as successes.
      serviceFor: ({ id }, _now, { brightness, color, temperature }) => [
        domainOf(id) === 'light' ? 'turn_on' : 'light.turn_on',
        { brightness_pct: brightness, rgb_color: color, color_temp_kelvin: temperature },
      ],
    },
    HassSetPosition: {
      description: 'Moves a cover or valve to a position.',
      arguments: { ...movingDevice, position: required(whole('0 is closed and 100 is fully open.')) },
      offeredFor: ['cover', 'valve'],
      choose: onlyMoving,
      serviceFor: ({ id }, _now, { position }) => [`set_${domainOf(id)}_position`, { position }],
    },
    HassStopMoving: {
      description: 'Stops a cover or valve that is moving.',
      arguments: movingDevice,
      offeredFor: ['cover', 'valve'],
      choose: onlyMoving,
      serviceFor: ({ id }) => [`stop_${domainOf(id)}`],
    },
    HassClimateSetTemperature: forDomain('climate', {
      description: "Sets a thermostat's target temperature.",
      arguments: { ...WHERE, temperature: required(decimal("In the thermostat's own unit.")) },
      requirements: { features: ['TARGET_TEMPERATURE'], single: true },
      awaitsService: true,
      serviceFor: (_entity, _now, { temperature }) => ['set_temperature', { temperature }],
    }),
    HassFanSetSpeed: forDomain('fan', {
      description: "Sets a fan's speed.",
      arguments: { ...TARGET, percentage: required(whole('In percent; 0 turns the fan off.')) },
      unlisted: anyClass,
      serviceFor: (_entity, _now, { percentage }) => ['turn_on', { percentage }],
    }),
    ...MEDIA_INTENTS,
    HassVacuumStart: vacuum('Starts a vacuum cleaner.', 'START', 'start'),
    HassVacuumReturnToBase: vacuum('Sends a vacuum cleaner back to its dock.', 'RETURN_HOME', 'return_to_base'),
    HassListAddItem: byName('todo', {
      description: 'Adds an item to a list.',
      arguments: listItem,
      serviceFor: (_entity, _now, { item }) => ['add_item', { item: String(item).trim() }],
    }),
    HassListCompleteItem: byName('todo', {
      description: 'Ticks an item off a list.',
      arguments: listItem,
      serviceFor: (_entity, _now, { item }) => ['update_item', { item, status: 'completed' }],
    }),
    HassHumidifierSetpoint: byName('humidifier', {
      description: 'Sets the humidity that a humidifier aims for, and turns it on.',
      arguments: { name: humidifierName, humidity: required(whole('In percent.')) },
      turnsOn: true,
      serviceFor: (_entity, _now, { humidity }) => ['set_humidity', { humidity }],
    }),
    HassHumidifierMode: byName('humidifier', {
      description: "Sets a humidifier's mode, and turns it on.",
      arguments: { name: humidifierName, mode: required(anyText('One of its modes.')) },
      turnsOn: true,
      serviceFor(entity, _now, { mode }) {
        const modes = entity.attributes.available_modes;
        const isValid = supports(entity, 'MODES') && (!Array.isArray(modes) || modes.includes(mode));
        return isValid ? ['set_mode', { mode }] : undefined;
      },
    }),
    // Assist has no intent for alarm panels, and a guardrail needs testing on one.
    AlarmControl: forDomain('alarm_control_panel', {
      description: 'Arms or disarms the alarm.',
      arguments: { ...WHERE, action: required(oneOf(ALARM_ACTIONS, 'What to do.')) },
      requirements: { single: true },
      awaitsService: true,
      serviceFor: (_entity, _now, { action }) => [`alarm_${action}`],
    }),
  }),
);
