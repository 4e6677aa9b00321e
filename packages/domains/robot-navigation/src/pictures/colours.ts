import type { World } from '../geometry/world.js';

/** Far enough apart that a model which sees can name them. Nothing else in a picture has one of these. */
export const COLOURS = {
  red: 0xe02020,
  blue: 0x2050f0,
  green: 0x20b030,
  yellow: 0xf5e010,
  purple: 0x9020c0,
  orange: 0xff8c00,
  cyan: 0x20d8e0,
  pink: 0xff90c8,
  brown: 0x80501e,
} as const;

export type Colour = keyof typeof COLOURS;

export const COLOUR_NAMES = Object.keys(COLOURS) as [Colour, ...Colour[]];

export function colourNamed(name: string | undefined): Colour | undefined {
  return COLOUR_NAMES.find((colour) => colour === name?.toLowerCase());
}

export function toHex(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

/** A colour for each zone and landmark. Those without one cycle through the unused colours. */
export function paletteOf({ zones = [], beacons }: World): (item: { color?: string }) => number {
  const items: { color?: string }[] = [...zones, ...beacons];
  const named = new Set(items.map(({ color }) => colourNamed(color)));
  const spare = COLOUR_NAMES.filter((colour) => !named.has(colour)).map((colour) => COLOURS[colour]);
  const unnamed = items.filter(({ color }) => colourNamed(color) === undefined);
  const given = new Map(unnamed.map((item, index) => [item, spare[index % spare.length]]));
  return (item: { color?: string }): number => {
    const colour = colourNamed(item.color);
    return colour === undefined ? (given.get(item) ?? 0x607d8b) : COLOURS[colour];
  };
}
