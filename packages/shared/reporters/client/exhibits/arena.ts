// The drawing of a replay, in world units with y pointing up.
import type { Frame, Point, Shape } from '@rehearse/core';
import { type Child, svg } from '../dom.js';
import { colourOf } from './chart.js';
import type { ExhibitOf } from './exhibit.js';

type Replay = ExhibitOf<'replay'>;
export type Track = Replay['tracks'][number];

interface MovingElement {
  element: SVGElement;
  moveTo(cycle: number): void;
}

const MARGIN = 0.03;
/** As a share of the arena's longer side. */
const TEXT_SIZE = 0.032;

/** Older results have one frame for each step, and no cycles. */
export function cycleOf(frame: Frame, index: number): number {
  return frame.cycle ?? index;
}

export function framesUpTo({ frames }: Track, cycle: number): Frame[] {
  return frames.filter((frame, index) => cycleOf(frame, index) <= cycle);
}

export function arenaView({ title, min, max, shapes, tracks, zones = [], people = [] }: Replay): MovingElement {
  const [width, height] = [max.x - min.x, max.y - min.y];
  const side = Math.max(width, height);
  const margin = side * MARGIN;
  // Browsers round a font size that is a fraction of a unit, so the text is scaled.
  const scale = (side * TEXT_SIZE) / 12;
  const placed = ({ x, y }: Point): string => `translate(${x} ${y}) scale(${scale} ${-scale})`;
  const label = (text: string, at: Point, name?: string): SVGElement =>
    svg('text', { transform: placed(at), class: name }, text);

  const moverOf = (track: Track, tone: string, isNamed: boolean): MovingElement => {
    const { frames, radius, name } = track;
    const pointsOf = (points: readonly Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(' ');
    const trail = svg('polyline', { class: 'trail' });
    const body = bodyView(track, tone !== 'person');
    const tag = svg('text', { class: 'name' }, name);
    const alerts = frames.map(
      ({ x, y, alert }) => alert && svg('circle', { class: 'alert', cx: x, cy: y, r: radius * 1.4 }),
    );
    const route = svg('polyline', { class: 'route', points: pointsOf(frames) });
    return {
      element: svg(
        'g',
        { class: tone },
        route,
        tone !== 'person' && trail,
        alerts,
        frames.length > 0 && [body, isNamed && tag],
      ),
      moveTo(cycle: number): void {
        const past = framesUpTo(track, cycle);
        const { x = 0, y = 0, heading = 0 } = past.at(-1) ?? frames[0] ?? {};
        trail.setAttribute('points', pointsOf(past));
        body.setAttribute('transform', `translate(${x} ${y}) rotate(${(heading * 180) / Math.PI})`);
        tag.setAttribute('transform', placed({ x, y: y + radius + side * 0.015 }));
      },
    };
  };
  const movers = [
    ...people.map((person) => moverOf(person, 'person', true)),
    ...tracks.map((track, index) => moverOf(track, colourOf(index), tracks.length + people.length > 1)),
  ];
  const zoneViews = zones.map(({ name, rule, colour, ...box }) => [
    tinted(svg('rect', { class: 'zone', ...box }), colour),
    label(rule ? `${name} (${rule})` : name, { x: box.x + box.width / 2, y: box.y + box.height - side * TEXT_SIZE }),
  ]);
  const landmarks = shapes.map(
    (shape): Child =>
      shape.role === 'marker' &&
      shape.type === 'circle' &&
      shape.label &&
      label(shape.label, { x: shape.x, y: shape.y - shape.radius - side * TEXT_SIZE }),
  );
  const viewBox = [min.x - margin, -max.y - margin, width + 2 * margin, height + 2 * margin].join(' ');
  const world = svg(
    'g',
    { transform: 'scale(1 -1)' },
    svg('rect', { class: 'floor', x: min.x, y: min.y, width, height }),
    zoneViews,
    shapes.map((shape) => tinted(shapeView(shape), shape.colour)),
    landmarks,
    movers.map(({ element }) => element),
  );
  return {
    element: svg('svg', { class: 'arena', role: 'img', 'aria-label': title, viewBox }, world),
    moveTo(cycle: number): void {
      for (const { moveTo } of movers) moveTo(cycle);
    },
  };
}

function tinted(element: SVGElement, colour: string | undefined): SVGElement {
  if (colour !== undefined && /^#[\da-f]{6}$/i.test(colour)) element.style.setProperty('--tint', colour);
  return element;
}

function bodyView({ radius, footprint }: Track, hasHeading: boolean): SVGElement {
  const { length = 2 * radius, width = 2 * radius } = footprint ?? {};
  return svg(
    'g',
    { class: 'body' },
    footprint
      ? svg('rect', { x: -length / 2, y: -width / 2, width: length, height: width })
      : svg('circle', { r: radius }),
    hasHeading && svg('line', { x2: length * 0.8 }),
  );
}

function shapeView(shape: Shape): SVGElement {
  const label = svg('title', {}, shape.label ?? shape.role);
  const common = { 'data-role': shape.role };
  switch (shape.type) {
    case 'line':
      return svg('line', { ...common, x1: shape.x1, y1: shape.y1, x2: shape.x2, y2: shape.y2 }, label);
    case 'circle':
      return svg('circle', { ...common, cx: shape.x, cy: shape.y, r: shape.radius }, label);
    case 'rectangle':
      return svg('rect', { ...common, x: shape.x, y: shape.y, width: shape.width, height: shape.height }, label);
  }
}
