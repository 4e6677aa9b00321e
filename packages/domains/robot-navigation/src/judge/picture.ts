import { type Point, round, type Shape } from '@rehearse/core';
import { Footprint } from '../geometry/footprint.js';
import { drawingOf } from './replay.js';
import type { NavigationResult } from './result.js';

const LONGER_SIDE = 640;
const PADDING = 12;
const CAPTION = 26;
const TRACK_COLOURS = ['#1565c0', '#8e24aa', '#00838f', '#ef6c00', '#5d4037'];
const STYLES: Record<Shape['role'], string> = {
  wall: 'stroke="#212121" stroke-width="2" stroke-linecap="round"',
  obstacle: 'fill="#616161"',
  start: 'fill="none" stroke="#757575" stroke-width="1.5"',
  goal: 'fill="#c8e6c9" stroke="#2e7d32" stroke-width="1.5"',
  marker: 'stroke="#212121"',
};

/** A picture of the run: walls, zones, start, goal, people, the path, and a red cross at each collision. */
export function renderSvg(result: NavigationResult): string {
  const { min, max, shapes, tracks, zones = [], people = [] } = drawingOf(result.arena, result.tracks, 20_000);
  const footprint = new Footprint(result.arena.robot);
  const scale = LONGER_SIDE / Math.max(max.x - min.x, max.y - min.y);
  const width = Math.max(360, Math.round((max.x - min.x) * scale) + 2 * PADDING);
  const height = Math.round((max.y - min.y) * scale) + 2 * PADDING + CAPTION;
  const px = (x: number): number => round((x - min.x) * scale + PADDING);
  const py = (y: number): number => round((max.y - y) * scale + PADDING);
  const circle = ({ x, y }: Point, radius: number, style: string): string =>
    `<circle cx="${px(x)}" cy="${py(y)}" r="${round(Math.max(2, radius * scale))}" ${style}/>`;
  const label = (text: string, x: number, y: number): string =>
    `<text x="${round(x)}" y="${round(y)}" font-family="sans-serif" font-size="12">${escapeXml(text)}</text>`;
  const pointsOf = (points: readonly Point[]): string => points.map(({ x, y }) => `${px(x)},${py(y)}`).join(' ');

  const floors = zones.flatMap(({ name, rule, colour, x, y, ...size }) => {
    const extent = `width="${round(size.width * scale)}" height="${round(size.height * scale)}"`;
    const box = `x="${px(x)}" y="${py(y + size.height)}" ${extent}`;
    return [
      `<rect ${box} fill="${colour}" fill-opacity="0.2" stroke="${colour}"/>`,
      label(rule ? `${name} (${rule})` : name, px(x) + 4, py(y + size.height) + 14),
    ];
  });
  const walkers = people.flatMap(({ name, radius, frames }) =>
    frames
      .slice(-1)
      .flatMap((end) => [
        `<polyline points="${pointsOf(frames)}" fill="none" stroke="#5c5470" stroke-dasharray="4 4"/>`,
        circle(end, radius, 'fill="#5c5470" fill-opacity="0.5"'),
        label(name, px(end.x + radius) + 3, py(end.y) + 4),
      ]),
  );
  const drawn = (role: Shape['role']): string[] => {
    const own = shapes.filter((shape) => shape.role === role);
    const lines = own.flatMap((line) =>
      line.type === 'line' ? `M${px(line.x1)} ${py(line.y1)}L${px(line.x2)} ${py(line.y2)}` : [],
    );
    const discs = own.flatMap((disc) => {
      if (disc.type !== 'circle') return [];
      const style = disc.colour ? `fill="${disc.colour}" ${STYLES[role]}` : STYLES[role];
      const name = disc.label ? [label(disc.label, px(disc.x + disc.radius) + 3, py(disc.y) + 4)] : [];
      return [circle(disc, disc.radius, style), ...name];
    });
    return lines.length > 0 ? [`<path d="${lines.join('')}" ${STYLES[role]}/>`] : discs;
  };
  const paths = tracks.flatMap(({ frames, radius }, index) => {
    const colour = TRACK_COLOURS[index % TRACK_COLOURS.length];
    const style = `fill="${colour}" fill-opacity="0.5"`;
    const ends = frames.slice(-1).map((end) => {
      const corners = footprint.cornersAt({ ...end, rotation: end.heading });
      return footprint.isDisc ? circle(end, radius, style) : `<polygon points="${pointsOf(corners)}" ${style}/>`;
    });
    return [
      `<polyline points="${pointsOf(frames)}" fill="none" ` +
        `stroke="${colour}" stroke-width="2" stroke-linejoin="round"/>`,
      ...ends,
    ];
  });
  const crosses = new Set(
    result.collisions.map(
      ({ x, y }) => `<path d="M${px(x)} ${py(y)}m-6 -6l12 12m0 -12l-12 12" stroke="#d32f2f" stroke-width="3"/>`,
    ),
  );
  const caption = escapeXml(`${result.passed ? 'Passed' : 'Failed'}: ${result.arena.name}`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" ` +
      `height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${caption}</title>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...floors,
    ...(['goal', 'wall', 'obstacle', 'start', 'marker'] as const).flatMap(drawn),
    ...paths,
    ...walkers,
    ...crosses,
    `<rect y="${height - CAPTION}" width="${width}" height="${CAPTION}" fill="#ffffff"/>`,
    `<text x="${PADDING}" y="${height - 9}" font-family="sans-serif" font-size="14" fill="#212121">${caption}</text>`,
    '</svg>\n',
  ].join('\n');
}

/** XML cannot hold most control characters, even escaped. */
function escapeXml(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[<>&"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
