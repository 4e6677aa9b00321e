import type { JsonObject } from '@rehearse/core';
import { domainOf, type Entity, type State } from '../../home/model.js';
import { PRESSED } from '../../home/states.js';
import { decimal, required, whole, words } from '../arguments.js';
import { supports } from '../features.js';
import { CLIMATE, FAN, HUMIDIFIER, WATER_HEATER } from './climate.js';
import { LIGHT } from './light.js';
import { MEDIA_PLAYER } from './media-player.js';
import { among, becomes, ON_OFF, type Service, type Services, within } from './service.js';
import { TODO } from './todo.js';

function movesTo(attribute: string, position: number, feature: string): Service {
  return { needs: [feature], act: () => ({ attributes: { [attribute]: position } }) };
}

function setsPosition(attribute: string, field: string, feature: string): Service {
  return {
    needs: [feature],
    fields: { [field]: required(whole('0 is closed and 100 is fully open.')) },
    act: (_entity, _now, data) => ({ attributes: { [attribute]: data[field] } }),
  };
}

function moving(noun: string): Services {
  return {
    [`open_${noun}`]: movesTo('current_position', 100, 'OPEN'),
    [`close_${noun}`]: movesTo('current_position', 0, 'CLOSE'),
    [`set_${noun}_position`]: setsPosition('current_position', 'position', 'SET_POSITION'),
    [`stop_${noun}`]: {
      needs: ['STOP'],
      act: (_entity, { state }) => ({ state: state.endsWith('ing') ? 'open' : state }),
    },
  };
}

const NUMBER: Services = {
  set_value: {
    fields: { value: required(decimal('The new value.')) },
    act: (entity, _now, { value }) => ({ state: String(within(entity, ['min', 'max'], value, 'values')) }),
  },
};
const SELECT: Services = {
  select_option: {
    fields: { option: required(words('The option.')) },
    act: (entity, _now, { option }) => ({ state: among(entity, 'options', String(option)) }),
  },
};
const ARMING = ['away', 'home', 'night', 'vacation', 'custom_bypass'].map((mode) => [
  `alarm_arm_${mode}`,
  becomes(`armed_${mode}`, `ARM_${mode.toUpperCase()}`),
]);

const BY_DOMAIN: ReadonlyMap<string, Services> = new Map(
  Object.entries({
    light: LIGHT,
    switch: ON_OFF,
    input_boolean: ON_OFF,
    siren: ON_OFF,
    remote: ON_OFF,
    automation: ON_OFF,
    fan: FAN,
    climate: CLIMATE,
    water_heater: WATER_HEATER,
    humidifier: HUMIDIFIER,
    media_player: MEDIA_PLAYER,
    todo: TODO,
    number: NUMBER,
    input_number: NUMBER,
    select: SELECT,
    input_select: SELECT,
    lock: { lock: becomes('locked'), unlock: becomes('unlocked'), open: becomes('open', 'OPEN') },
    valve: moving('valve'),
    cover: {
      ...moving('cover'),
      open_cover_tilt: movesTo('current_tilt_position', 100, 'OPEN_TILT'),
      close_cover_tilt: movesTo('current_tilt_position', 0, 'CLOSE_TILT'),
      set_cover_tilt_position: setsPosition('current_tilt_position', 'tilt_position', 'SET_TILT_POSITION'),
    },
    camera: {
      turn_on: {
        act: (_entity, { state }) => ({ state: ['off', 'idle'].includes(state) ? 'streaming' : state }),
      },
      turn_off: becomes('off'),
    },
    vacuum: {
      start: becomes('cleaning', 'START'),
      pause: becomes('paused', 'PAUSE'),
      stop: becomes('idle', 'STOP'),
      return_to_base: becomes('returning', 'RETURN_HOME'),
    },
    lawn_mower: { start_mowing: becomes('mowing'), pause: becomes('paused'), dock: becomes('docked') },
    alarm_control_panel: {
      ...Object.fromEntries(ARMING),
      alarm_disarm: becomes('disarmed'),
      alarm_trigger: becomes('triggered', 'TRIGGER'),
    },
    scene: { turn_on: becomes(PRESSED) },
    // A simulated script finishes immediately, so there is never one to stop.
    script: { turn_on: becomes(PRESSED), turn_off: { act: () => undefined } },
    button: { press: becomes(PRESSED) },
    input_button: { press: becomes(PRESSED) },
  } satisfies Record<string, Services>),
);

export function serviceOf(domain: string, name: string): Service | undefined {
  const services = BY_DOMAIN.get(domain);
  return services && Object.hasOwn(services, name) ? services[name] : undefined;
}

/** Applies a service of the entity's own domain. Undefined if the entity lacks the service or the feature. */
export function runService(
  name: string,
  entity: Entity,
  now: State,
  data: JsonObject = {},
): Partial<State> | undefined {
  const service = serviceOf(domainOf(entity.id), name);
  const isSupported = !service?.needs?.length || service.needs.some((feature) => supports(entity, feature));
  return isSupported ? service?.act(entity, now, data) : undefined;
}

/** The service that `toggle` stands for in this state. */
export function toggled(domain: string, { state }: State): string {
  const isOff = ['off', 'closed', 'closing', 'standby'].includes(state);
  if (domain === 'cover' || domain === 'valve') return `${isOff ? 'open' : 'close'}_${domain}`;
  return isOff || domain === 'script' ? 'turn_on' : 'turn_off';
}

export function canToggle(domain: string): boolean {
  return ['cover', 'valve', 'script'].includes(domain) || serviceOf(domain, 'turn_off') !== undefined;
}

/** The simulated services, by domain. */
export const SERVICE_NAMES: Readonly<Record<string, readonly string[]>> = Object.fromEntries([
  ['homeassistant', ['turn_on', 'turn_off', 'toggle']],
  ...[...BY_DOMAIN].map(([domain, own]) => [domain, [...Object.keys(own), ...(canToggle(domain) ? ['toggle'] : [])]]),
]);
