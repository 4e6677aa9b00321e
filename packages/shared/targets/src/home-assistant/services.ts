import { type DeviceState, type JsonObject, stableStringify } from '@rehearse/core';
import { domainOf } from './api.js';

export type WantedState = Pick<DeviceState, 'id'> & Partial<DeviceState>;
export type ServiceCall = [service: string, data?: JsonObject];

interface StateTransition {
  /** The state that is wanted, or else the present one. */
  state: string;
  isMoved: boolean;
  /** The wanted attributes among `names` that differ from the present ones. */
  differing(...names: string[]): JsonObject | undefined;
  wanted: JsonObject;
  now: DeviceState;
  alarmCode?: string;
}

const SET_POSITION = 4;
const MEDIA_STATES: Readonly<Record<string, string>> = {
  off: 'turn_off',
  playing: 'media_play',
  paused: 'media_pause',
  idle: 'media_stop',
};
const VACUUM_STATES: Readonly<Record<string, string>> = {
  cleaning: 'start',
  docked: 'return_to_base',
  returning: 'return_to_base',
  paused: 'pause',
};
const COLOUR_BY_MODE: Readonly<Record<string, string>> = {
  color_temp: 'color_temp_kelvin',
  hs: 'hs_color',
  xy: 'xy_color',
  rgbw: 'rgbw_color',
  rgbww: 'rgbww_color',
};

function when(condition: unknown, service: string, data?: JsonObject): ServiceCall[] {
  return condition ? [[service, data]] : [];
}

function power({ state, isMoved }: StateTransition): ServiceCall[] {
  return when(isMoved, state === 'off' ? 'turn_off' : 'turn_on');
}

function moving(noun: string): (step: StateTransition) => ServiceCall[] {
  return ({ state, isMoved, differing, now }) => {
    const position =
      Number(now.attributes.supported_features) & SET_POSITION ? differing('current_position') : undefined;
    if (position) return [[`set_${noun}_position`, { position: position.current_position }]];
    return when(isMoved, `${state.startsWith('clos') ? 'close' : 'open'}_${noun}`);
  };
}

function light(step: StateTransition): ServiceCall[] {
  const { state, isMoved, differing, wanted } = step;
  if (state === 'off') return power(step);
  const colour = COLOUR_BY_MODE[String(wanted.color_mode)] ?? (wanted.rgb_color ? 'rgb_color' : 'color_temp_kelvin');
  const data = differing('brightness', colour);
  return when(isMoved || data, 'turn_on', data);
}

function climate({ state, isMoved, differing, wanted }: StateTransition): ServiceCall[] {
  const range = differing('target_temp_low', 'target_temp_high') && {
    target_temp_low: wanted.target_temp_low,
    target_temp_high: wanted.target_temp_high,
  };
  const temperature = differing('temperature') ?? range;
  return [
    ...(state === 'on' ? when(isMoved, 'turn_on') : when(isMoved, 'set_hvac_mode', { hvac_mode: state })),
    ...when(temperature, 'set_temperature', temperature),
  ];
}

function mediaPlayer({ state, isMoved, differing, now }: StateTransition): ServiceCall[] {
  return [
    ...when(isMoved && now.state === 'off', 'turn_on'),
    ...when(differing('volume_level'), 'volume_set', differing('volume_level')),
    ...when(differing('is_volume_muted'), 'volume_mute', differing('is_volume_muted')),
    ...when(isMoved && MEDIA_STATES[state], MEDIA_STATES[state] ?? ''),
  ];
}

const setValue = ({ state, isMoved }: StateTransition): ServiceCall[] => when(isMoved, 'set_value', { value: state });
const select = ({ state, isMoved }: StateTransition): ServiceCall[] =>
  when(isMoved, 'select_option', { option: state });

const PLANNERS: ReadonlyMap<string, (step: StateTransition) => ServiceCall[]> = new Map(
  Object.entries({
    light,
    climate,
    media_player: mediaPlayer,
    switch: power,
    input_boolean: power,
    siren: power,
    humidifier: power,
    automation: power,
    cover: moving('cover'),
    valve: moving('valve'),
    number: setValue,
    input_number: setValue,
    select,
    input_select: select,
    fan: (step: StateTransition): ServiceCall[] => {
      const speed = step.state === 'off' ? undefined : step.differing('percentage');
      return speed ? [['turn_on', speed]] : power(step);
    },
    lock: ({ state, isMoved }: StateTransition): ServiceCall[] =>
      when(isMoved && state !== 'jammed', state.startsWith('lock') ? 'lock' : 'unlock'),
    vacuum: ({ state, isMoved }: StateTransition): ServiceCall[] => when(isMoved, VACUUM_STATES[state] ?? 'stop'),
    alarm_control_panel: ({ state, isMoved, alarmCode }: StateTransition): ServiceCall[] =>
      when(
        isMoved && /^(?:dis)?armed/.test(state),
        `alarm_${state === 'armed' ? 'arm_away' : state.replace('armed', 'arm')}`,
        { code: alarmCode },
      ),
    water_heater: ({ state, isMoved, differing }: StateTransition): ServiceCall[] => [
      ...when(isMoved, 'set_operation_mode', { operation_mode: state }),
      ...when(differing('temperature'), 'set_temperature', differing('temperature')),
    ],
  }),
);

export function isOperable(id: string): boolean {
  return PLANNERS.has(domainOf(id));
}

const WINDOW_DRESSING = ['awning', 'blind', 'curtain', 'shade', 'shutter'];

/** Whether going to the wanted state would unlock, open or disarm something. */
export function lowersSecurity({ id, state = '', attributes = {} }: WantedState, now: DeviceState): boolean {
  const domain = domainOf(id);
  if (domain === 'lock') return !state.startsWith('lock');
  // Some armed modes protect less than others, so any change to an armed alarm counts.
  if (domain === 'alarm_control_panel') return now.state !== 'disarmed';
  if (!['cover', 'valve'].includes(domain) || WINDOW_DRESSING.includes(String(now.attributes.device_class)))
    return false;
  return !state.startsWith('clos') && !(Number(attributes.current_position) < Number(now.attributes.current_position));
}

/** The service calls that bring an entity to the wanted state. Writing the state directly would not move the device. */
export function servicesFor(wanted: WantedState, now: DeviceState, alarmCode?: string): ServiceCall[] {
  const { state = now.state, attributes = {} } = wanted;
  const isAbsent = (own: string): boolean => own === 'unavailable' || own === 'unknown';
  if (isAbsent(state) || now.state === 'unavailable') return [];
  const differing = (...names: string[]): JsonObject | undefined => {
    const changed = names.filter(
      (name) => attributes[name] != null && stableStringify(attributes[name]) !== stableStringify(now.attributes[name]),
    );
    return changed.length === 0 ? undefined : Object.fromEntries(changed.map((name) => [name, attributes[name]]));
  };
  return (
    PLANNERS.get(domainOf(wanted.id))?.({
      state,
      isMoved: !isAsGoodAs(now.state, state),
      differing,
      wanted: attributes,
      now,
      alarmCode,
    }) ?? []
  );
}

function isAsGoodAs(actual: string, wanted: string): boolean {
  if (wanted === 'on') return actual !== 'off';
  if (wanted === 'armed') return actual.startsWith('armed');
  return actual === wanted || (actual === 'returning' && wanted === 'docked');
}
