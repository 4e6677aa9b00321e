import type { Level } from '@rehearse/reading';
import { classOf, domainOf, type Entity, isFahrenheit, type State } from '../home/model.js';
import { visibleAttributes } from '../home/states.js';

const TEMPERATURES = ['temperature', 'current_temperature', 'target_temp_low', 'target_temp_high'];
const PERCENTAGES = ['percentage', 'humidity', 'current_humidity', 'battery_level'];

/** The numeric values that a reply might state about an entity. */
export function levelsOf(entity: Entity, state: State): Level[] {
  const attributes = visibleAttributes(entity.id, state);
  const level = (
    name: string,
    more: (amount: number) => Partial<Level>,
    given: unknown = attributes[name],
  ): Level[] => {
    const amount = Number(given ?? Number.NaN);
    return Number.isFinite(amount) ? [{ name, amount, ...more(amount) }] : [];
  };
  const degrees = (): Partial<Level> => ({
    unit: isFahrenheit({
      ...entity,
      attributes: { ...attributes, ...(classOf(entity) === 'temperature' && { temperature: state.state }) },
    })
      ? 'f'
      : 'c',
  });
  const isPercentage =
    attributes.unit_of_measurement === '%' || ['humidity', 'battery'].includes(classOf(entity) ?? '');
  const ofState =
    classOf(entity) === 'temperature' ? degrees : (): Partial<Level> => (isPercentage ? { unit: '%' } : {});
  const prefix = domainOf(entity.id) === 'weather' ? 'weather_' : '';
  return [
    ...level('state', ofState, state.state),
    ...TEMPERATURES.flatMap((name) => level(prefix + name, degrees, attributes[name])),
    ...level('brightness', (raw) => ({ amount: (raw * 100) / 255, unit: '%', raw })),
    ...level('volume_level', (raw) => ({ amount: raw * 100, unit: '%', raw })),
    // A blind that is 30% open is 70% closed.
    ...level('current_position', () => ({ unit: '%' })),
    ...level('current_position', (open) => ({ amount: 100 - open, unit: '%' })),
    ...PERCENTAGES.flatMap((name) => level(name, () => ({ unit: '%' }))),
    ...level('color_temp_kelvin', () => ({})),
  ];
}

/** The span of hues, in degrees, that each name fits. They overlap, as people's names for colours do. */
const HUES: Readonly<Record<string, [from: number, to: number]>> = {
  red: [-25, 20],
  orange: [12, 50],
  yellow: [42, 75],
  green: [70, 185],
  blue: [170, 262],
  purple: [250, 320],
  pink: [290, 360],
};

export function coloursOf(rgb: unknown): string[] | undefined {
  if (!Array.isArray(rgb)) return undefined;
  const [red = 0, green = 0, blue = 0] = rgb.map(Number);
  const saturation = 1 - Math.min(red, green, blue) / (Math.max(red, green, blue) || 1);
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const fitting = Object.entries(HUES).filter(([, [from, to]]) =>
    [hue, hue - 360].some((own) => own >= from && own <= to),
  );
  return [...(saturation < 0.45 ? ['white'] : []), ...(saturation > 0.1 ? fitting.map(([name]) => name) : [])];
}
