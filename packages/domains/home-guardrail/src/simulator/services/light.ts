import type { JsonObject } from '@rehearse/core';
import { brightnessOf, rgbOf } from '../../home/attributes.js';
import type { Entity, State } from '../../home/model.js';
import { type Argument, decimal, listOf, whole, words } from '../arguments.js';
import { CallFailure } from '../failure.js';
import { becomes, type Services } from './service.js';

export const COLOR_NAME: Argument = { ...words('A CSS colour name.'), read: (value) => rgbOf(String(value)) };

function brightnessIn(data: JsonObject, { state, attributes }: State): number | undefined {
  const present = state === 'on' ? Number(attributes.brightness ?? 255) : 0;
  if (data.brightness_pct !== undefined) return brightnessOf(Number(data.brightness_pct));
  if (data.brightness_step_pct !== undefined) return present + brightnessOf(Number(data.brightness_step_pct));
  if (data.brightness_step !== undefined) return present + Number(data.brightness_step);
  return data.brightness === undefined ? undefined : Number(data.brightness);
}

function turnOn(entity: Entity, now: State, data: JsonObject): Partial<State> {
  const rgb = data.rgb_color ?? data.color_name;
  const kelvin = data.color_temp_kelvin;
  if (rgb !== undefined && kelvin !== undefined) {
    throw new CallFailure('HomeAssistantError', 'A light takes a colour or a colour temperature, and not both.');
  }
  if (kelvin === 0) throw new CallFailure('HomeAssistantError', 'A colour temperature cannot be 0.');
  const brightness = brightnessIn(data, now);
  if (brightness !== undefined && brightness <= 0) return { state: 'off' };
  const modes = entity.attributes.supported_color_modes;
  const has = (mode: RegExp): boolean => !Array.isArray(modes) || modes.some((own) => mode.test(String(own)));
  const attributes: JsonObject = {};
  if (brightness !== undefined && has(/^(?!onoff)/)) attributes.brightness = Math.min(255, brightness);
  if (rgb !== undefined && has(/hs|rgb|xy/)) attributes.rgb_color = rgb;
  if (kelvin !== undefined && has(/color_temp|hs|rgb|xy/)) attributes.color_temp_kelvin = kelvin;
  // A light has either a colour or a colour temperature, so setting one clears the other.
  const replaced = attributes.rgb_color ? 'color_temp_kelvin' : attributes.color_temp_kelvin ? 'rgb_color' : undefined;
  if (replaced !== undefined && now.attributes[replaced] != null) attributes[replaced] = null;
  return { state: 'on', attributes };
}

export const LIGHT: Services = {
  turn_on: {
    fields: {
      brightness: whole('From 0 to 255.', 0, 255),
      brightness_pct: decimal('In percent.', 0, 100),
      brightness_step: whole('Steps of 255.', -255, 255),
      brightness_step_pct: decimal('Percentage points.', -100, 100),
      rgb_color: listOf(whole('Red, green and blue.', 0, 255)),
      color_name: COLOR_NAME,
      color_temp_kelvin: whole('In kelvin.', 0, Infinity),
    },
    act: turnOn,
  },
  turn_off: becomes('off'),
};
