import type { Point, Pose } from '@rehearse/core';
import { PNG } from 'pngjs';
import { seenFrom } from '../geometry/footprint.js';
import { type Bounds, toRadians } from '../geometry/shapes.js';
import { COLOUR_NAMES, COLOURS, type Colour } from '../pictures/colours.js';
import { boundsIn, type Scene } from './read-scene.js';

/** Where a point at this height shows in a picture, as shares of its width and height. */
type Projection = (point: Point, height: number) => Point | undefined;

const SAMPLES_A_SIDE = 5;
const LEAST_VOTES = 3;
const POST_HEIGHTS_M = [0.85, 0.9, 0.95, 1, 1.05];

/** The colour of each zone and landmark that the pictures show, by name. */
export function readColours(scene: Scene, images: readonly string[]): Map<string, Colour> {
  const colours = new Map<string, Colour>();
  for (const [index, url] of images.entries()) {
    const { width, height, data } = PNG.sync.read(Buffer.from(url.slice(url.indexOf(',') + 1), 'base64'));
    const project = projectionOf(scene.pictures[index] ?? '', scene.pose, width / height);
    const vote = (name: string, places: readonly (Point | undefined)[]): void => {
      const seen = places.flatMap((at) => {
        if (at === undefined || at.x < 0 || at.x >= 1 || at.y < 0 || at.y >= 1) return [];
        const pixel = data.readUIntBE((Math.floor(at.y * height) * width + Math.floor(at.x * width)) * 4, 3);
        return COLOUR_NAMES.find((colour) => COLOURS[colour] === pixel) ?? [];
      });
      const votes = (colour: Colour): number => seen.filter((one) => one === colour).length;
      const [best] = seen.toSorted((a, b) => votes(b) - votes(a));
      if (best !== undefined && votes(best) >= LEAST_VOTES) colours.set(name, best);
    };
    for (const zone of scene.zones)
      vote(
        zone.name,
        samplesIn(zone).map((point) => project(point, 0)),
      );
    for (const landmark of scene.landmarks)
      vote(
        landmark.name,
        POST_HEIGHTS_M.map((up) => project(landmark, up)),
      );
  }
  return colours;
}

function samplesIn({ min_x, max_x, min_y, max_y }: Bounds): Point[] {
  const share = (index: number): number => (index + 1) / (SAMPLES_A_SIDE + 1);
  return Array.from({ length: SAMPLES_A_SIDE ** 2 }, (_, index) => ({
    x: min_x + (max_x - min_x) * share(index % SAMPLES_A_SIDE),
    y: min_y + (max_y - min_y) * share(Math.floor(index / SAMPLES_A_SIDE)),
  }));
}

/** From what the caption says of the picture. */
function projectionOf(caption: string, pose: Pose, aspect: number): Projection {
  if (caption.startsWith('the map')) {
    const { min_x, max_x, min_y, max_y } = boundsIn(caption);
    return ({ x, y }: Point): Point => ({ x: (x - min_x) / (max_x - min_x), y: (max_y - y) / (max_y - min_y) });
  }
  const [, fov, eye] = /([\d.]+)° wide, from ([\d.]+) m/.exec(caption) ?? [];
  const focal = 0.5 / Math.tan(toRadians(Number(fov)) / 2);
  return (point: Point, height: number): Point | undefined => {
    const { x: depth, y: aside } = seenFrom(pose, point);
    if (!(depth > 0 && focal > 0)) return undefined;
    return { x: 0.5 - (aside * focal) / depth, y: 1 / 3 + ((Number(eye) - height) * focal * aspect) / depth };
  };
}
