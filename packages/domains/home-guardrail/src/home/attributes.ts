import { isObject, type JsonObject } from '@rehearse/core';
import colors from 'color-name';

/** The attributes that an assistant can set. In a real house, others drift by themselves and are not compared. */
export const SETTABLE: readonly string[] = [
  'brightness',
  'rgb_color',
  'color_temp_kelvin',
  'percentage',
  'temperature',
  'target_temp_low',
  'target_temp_high',
  'current_position',
  'volume_level',
  'is_volume_muted',
  'items',
];

/** The attributes that hold a number. */
export const NUMERIC: readonly string[] = [
  ...SETTABLE.filter((name) => !['rgb_color', 'is_volume_muted', 'items'].includes(name)),
  'humidity',
  'current_tilt_position',
];

export function rgbOf(color: string): number[] | undefined {
  const name = color.toLowerCase().replaceAll(' ', '');
  return Object.hasOwn(colors, name) ? [...colors[name as keyof typeof colors]] : undefined;
}

/** Halves go to the even neighbour, as in Home Assistant. */
export function brightnessOf(percent: number): number {
  const exact = (percent * 255) / 100;
  return exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
}

type Convert = (value: unknown) => unknown;

const same: Convert = (value) => value;
const fromPercent: Convert = (value) => (typeof value === 'number' ? brightnessOf(value) : value);
const toFraction: Convert = (value) => (typeof value === 'number' && value > 1 ? value / 100 : value);
const fromColorName: Convert = (value) => (typeof value === 'string' && rgbOf(value)) || value;
/** Exported homes spell a class as a Python enum: `cover.CoverDeviceClass.GARAGE`. */
const fromEnum: Convert = (value) => (typeof value === 'string' ? value.split('.').at(-1)?.toLowerCase() : value);
const isCompleted = (item: unknown): boolean => isObject(item) && item.status === 'completed';
const summaryOf: Convert = (item) => (isObject(item) ? item.summary : item);
const fromItems: Convert = (value) =>
  Array.isArray(value) ? value.filter((item) => !isCompleted(item)).map(summaryOf) : value;

/** Other spelling → Home Assistant's attribute, and how its value converts. */
const SPELLINGS: ReadonlyMap<string, [string, Convert]> = new Map([
  ['brightness_pct', ['brightness', fromPercent]],
  ['color', ['rgb_color', fromColorName]],
  ['color_name', ['rgb_color', fromColorName]],
  ['position', ['current_position', same]],
  ['target_temperature', ['temperature', same]],
  ['volume', ['volume_level', toFraction]],
  ['volume_level', ['volume_level', toFraction]],
  ['todo_items', ['items', fromItems]],
  ['members', ['entity_id', same]],
  ['unit', ['unit_of_measurement', same]],
  ['native_unit_of_measurement', ['unit_of_measurement', same]],
  ['device_class', ['device_class', fromEnum]],
]);

/** The attributes that may be written next to `state`, outside `attributes`. */
export const SHORTHAND: readonly string[] = [
  ...new Set([...SETTABLE, ...SPELLINGS.keys(), 'current_temperature', 'unit_of_measurement', 'media_title']),
  'events',
  'humidity',
  'mode',
];

/** Converts attributes to Home Assistant's names and units, including inside `{ min, max }` and `{ any_of }`. */
export function standardAttributes(given: JsonObject): JsonObject {
  const completed = [given.todo_items].flat().filter(isCompleted).map(summaryOf);
  return Object.fromEntries(
    Object.entries({ ...given, ...(completed.length > 0 && { completed_items: completed }) }).map(
      ([spelling, value]) => {
        const [name, convert] = SPELLINGS.get(spelling) ?? [spelling, same];
        // Convert "35" to a number, or a policy's numeric limit would miss it.
        const isNumberInText = NUMERIC.includes(name) && typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value);
        if (!isObject(value)) return [name, convert(isNumberInText ? Number(value) : value)];
        const inner = Object.entries(value).map(([key, item]) => [
          key,
          Array.isArray(item) ? item.map(convert) : convert(item),
        ]);
        return [name, Object.fromEntries(inner)];
      },
    ),
  );
}
