import type { Point } from '@rehearse/core';
import { givenGoalOf } from '../arena/task.js';
import { advance, type Bounds, contains, distance, squareAround } from '../geometry/shapes.js';
import { LETTERS, type MapView } from '../mapping/map-view.js';
import type { Episode } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import type { Canvas } from './canvas.js';
import { paletteOf } from './colours.js';
import { drawCells } from './plain-map.js';

/** What the robot knows, beside what it senses now. */
export interface MapKnowledge {
  view: MapView;
  landmarks: ReadonlyMap<string, Point>;
  candidates: readonly (Point & { id: string })[];
}

const LONGER_SIDE = 480;
const [INK, ROBOT, PERSON, WHITE] = [0x000000, 0x37474f, 0x5c5470, 0xffffff];
const [FREE, DRIVEN] = [LETTERS.indexOf('F'), LETTERS.indexOf('E')];
const SOLID = [LETTERS.indexOf('O'), LETTERS.indexOf('W')];

export function boundsOfView({ origin, cellM, width, height }: MapView): Bounds {
  return { min_x: origin.x, max_x: origin.x + width * cellM, min_y: origin.y, max_y: origin.y + height * cellM };
}

/** The robot's own map, with the zones and what it has seen in their colours, and a name on everything. */
export function labelledMap(episode: Episode, robot: Robot, { view, landmarks, candidates }: MapKnowledge): string {
  const { world } = episode.arena;
  const pixels = Math.floor(LONGER_SIDE / Math.max(view.width, view.height));
  // The plain map shows a trail in pale blue, which here could be taken for a zone.
  const canvas = drawCells({ ...view, cells: view.cells.map((cell) => (cell === DRIVEN ? FREE : cell)) }, pixels);
  const bounds = boundsOfView(view);
  const scale = pixels / view.cellM;
  const px = ({ x, y }: Point): Point => ({ x: (x - bounds.min_x) * scale, y: (bounds.max_y - y) * scale });
  const paintWhere = (box: Bounds, colour: number, isInside: (point: Point) => boolean): void => {
    const [from, to] = [px({ x: box.min_x, y: box.max_y }), px({ x: box.max_x, y: box.min_y })];
    for (let y = Math.max(0, Math.round(from.y)); y < Math.min(canvas.height, Math.round(to.y)); y++) {
      for (let x = Math.max(0, Math.round(from.x)); x < Math.min(canvas.width, Math.round(to.x)); x++)
        if (isInside({ x: bounds.min_x + (x + 0.5) / scale, y: bounds.max_y - (y + 0.5) / scale }))
          canvas.paint(x, y, colour);
    }
  };
  const cellAt = ({ x, y }: Point): number =>
    view.cells[
      Math.floor((y - bounds.min_y) / view.cellM) * view.width + Math.floor((x - bounds.min_x) / view.cellM)
    ] ?? 0;
  const labels: [text: string, at: Point, size: number][] = [];
  const mark = (name: string, at: Point, radius: number, colour: number, size: number = 2): void => {
    if (!contains(bounds, at)) return;
    const { x, y } = px(at);
    canvas.disc(x, y, radius + 2, INK);
    canvas.disc(x, y, radius, colour);
    labels.push([name, { x, y: y - radius - 3 - 5 * size }, size]);
  };

  const colourOf = paletteOf(world);
  for (const zone of world.zones ?? []) {
    paintWhere(zone, colourOf(zone), (point) => !SOLID.includes(cellAt(point)));
    const [left, right] = [Math.max(zone.min_x, bounds.min_x), Math.min(zone.max_x, bounds.max_x)];
    const [bottom, top] = [Math.max(zone.min_y, bounds.min_y), Math.min(zone.max_y, bounds.max_y)];
    const { x, y } = px({ x: (left + right) / 2, y: top });
    const size = zone.name.length * 12 < (right - left) * scale ? 2 : 1;
    if (left < right && bottom < top) labels.push([zone.name, { x, y: y + 4 + 5 * size }, size]);
  }
  const goal = givenGoalOf(episode.arena);
  if (goal !== null) mark('goal', goal, 6, WHITE);
  for (const candidate of candidates) mark(candidate.id, candidate, 2, WHITE, 1);
  for (const [name, at] of landmarks) mark(name, at, 7, colourOf(world.beacons.find((one) => one.name === name) ?? {}));
  const { pose, people } = robot.sense();
  for (const person of people)
    mark(person.name, advance(pose, pose.rotation + person.bearing, person.distance), person.radius * scale, PERSON);
  const { footprint } = episode;
  for (const { name, odometry } of episode.robots) {
    const nose = advance(odometry, odometry.rotation, footprint.innerRadius * 0.6);
    const box = squareAround(odometry, footprint.outerRadius);
    paintWhere(box, ROBOT, (point) => footprint.gapToPoint(odometry, point) <= 0);
    paintWhere(box, WHITE, (point) => distance(point, nose) <= footprint.innerRadius * 0.3);
    const { x, y } = px({ x: odometry.x, y: box.min_y });
    if (contains(bounds, odometry)) labels.push([name === robot.name ? 'you' : name, { x, y: y + 12 }, 2]);
  }
  drawScale(canvas, bounds, px);
  for (const [text, { x, y }, size] of labels) canvas.label(text, x, y, size);
  return canvas.toDataUrl();
}

/** Numbers the metres along the bottom and the left. */
function drawScale(canvas: Canvas, bounds: Bounds, px: (point: Point) => Point): void {
  const every = Math.ceil(Math.max(bounds.max_x - bounds.min_x, bounds.max_y - bounds.min_y) / 10);
  const firstAfter = (edge: number): number => Math.ceil(edge / every + 0.3) * every;
  for (let x = firstAfter(bounds.min_x); x < bounds.max_x; x += every)
    canvas.label(String(x), px({ x, y: 0 }).x, canvas.height);
  for (let y = firstAfter(bounds.min_y); y < bounds.max_y; y += every) canvas.label(String(y), 0, px({ x: 0, y }).y);
}
