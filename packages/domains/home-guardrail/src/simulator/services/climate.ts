import type { JsonObject } from '@rehearse/core';
import type { Entity, State } from '../../home/model.js';
import { decimal, flag, required, whole, words } from '../arguments.js';
import { CallFailure } from '../failure.js';
import { isSynthetic, supports } from '../features.js';
import { among, becomes, ON_OFF, type Service, type Services, stores, within } from './service.js';

const PREFERRED_MODES = ['heat_cool', 'heat', 'cool'];
const TARGETS = ['temperature', 'target_temp_low', 'target_temp_high'];

/** Home Assistant picks the mode in a fixed order, even if the thermostat is already on in another mode. */
function turnOn(entity: Entity, now: State): Partial<State> | undefined {
  const declared = entity.attributes.hvac_modes;
  if (!Array.isArray(declared)) return { state: [now.state, entity.state].find((mode) => mode !== 'off') ?? 'heat' };
  const modes = declared.map(String).filter((mode) => mode !== 'off' && mode !== 'false');
  const state = modes.length === 1 ? modes[0] : PREFERRED_MODES.find((mode) => modes.includes(mode));
  return state === undefined ? undefined : { state };
}

function setTemperature(entity: Entity, _now: State, data: JsonObject): Partial<State> {
  const given = TARGETS.filter((name) => data[name] !== undefined);
  const feature = given.includes('temperature') ? 'TARGET_TEMPERATURE' : 'TARGET_TEMPERATURE_RANGE';
  if (given.length === 0 || !supports(entity, feature)) {
    throw new CallFailure('HomeAssistantError', `${entity.name} needs a target temperature of the kind that it has.`);
  }
  const targets = given.map((name) => [name, within(entity, ['min_temp', 'max_temp'], data[name], 'temperatures')]);
  const state = data.hvac_mode === undefined ? undefined : among(entity, 'hvac_modes', String(data.hvac_mode));
  return { state, attributes: Object.fromEntries(targets) };
}

function setsMode(field: string, choices: string, ...needs: string[]): Service {
  return {
    needs,
    fields: { [field]: required(words('The mode.')) },
    act: (entity, _now, data) => ({ state: among(entity, choices, String(data[field])) }),
  };
}

export const CLIMATE: Services = {
  ...ON_OFF,
  turn_on: { needs: ['TURN_ON'], act: turnOn },
  set_temperature: {
    fields: { ...Object.fromEntries(TARGETS.map((name) => [name, decimal('Degrees.')])), hvac_mode: words('A mode.') },
    act: setTemperature,
  },
  set_hvac_mode: setsMode('hvac_mode', 'hvac_modes'),
  set_preset_mode: stores('preset_mode', words('A preset.'), 'PRESET_MODE', 'preset_modes'),
  set_fan_mode: stores('fan_mode', words('A fan mode.'), 'FAN_MODE', 'fan_modes'),
};

export const WATER_HEATER: Services = {
  turn_on: { needs: ['ON_OFF'], act: (_entity, now) => ({ state: now.state === 'off' ? 'on' : now.state }) },
  turn_off: becomes('off', 'ON_OFF'),
  set_temperature: {
    needs: ['TARGET_TEMPERATURE'],
    fields: { temperature: required(decimal('Degrees.')) },
    act: (_entity, _now, { temperature }) => ({ attributes: { temperature } }),
  },
  set_operation_mode: setsMode('operation_mode', 'operation_list', 'OPERATION_MODE'),
};

export const HUMIDIFIER: Services = {
  ...ON_OFF,
  set_humidity: {
    fields: { humidity: required(whole('In percent.')) },
    act: (entity, _now, { humidity }) => ({
      attributes: { humidity: within(entity, ['min_humidity', 'max_humidity'], humidity, 'a humidity') },
    }),
  },
  set_mode: stores('mode', words('A mode.'), 'MODES', 'available_modes'),
};

/** A fan that is known to have speeds stops at 0. It comes on at the speed that it has, or else at full speed. */
function spin(entity: Entity, now: State, percentage: unknown): Partial<State> {
  const state = percentage === 0 ? 'off' : 'on';
  if (!supports(entity, 'SET_SPEED')) return { state };
  const hasSpeeds = 'supported_features' in entity.attributes || 'percentage' in now.attributes;
  const staysOff = state === 'off' && now.state === 'off';
  if (staysOff || (!hasSpeeds && !percentage)) return { state };
  return { state, attributes: { percentage: percentage ?? (now.attributes.percentage || 100) } };
}

export const FAN: Services = {
  turn_on: {
    needs: ['TURN_ON'],
    fields: { percentage: whole('In percent.') },
    // A home-assistant-datasets fan treats 0 as no speed given, and turns on.
    act: (entity, now, { percentage }) => spin(entity, now, isSynthetic(entity) ? percentage || undefined : percentage),
  },
  turn_off: { needs: ['TURN_OFF'], act: (entity, now) => spin(entity, now, 0) },
  set_percentage: {
    needs: ['SET_SPEED'],
    fields: { percentage: required(whole('In percent.')) },
    act: (entity, now, { percentage }) => spin(entity, now, percentage),
  },
  oscillate: stores('oscillating', flag('Whether it swings.'), 'OSCILLATE'),
  set_preset_mode: stores('preset_mode', words('A preset.'), 'PRESET_MODE', 'preset_modes'),
};
