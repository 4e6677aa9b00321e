import type { Point } from '@rehearse/core';
import { type Bounds, contains, distance } from '../geometry/shapes.js';
import type { Colour } from '../pictures/colours.js';
import { type Mention, readInstruction } from './read-instruction.js';
import { readColours } from './read-picture.js';
import type { Scene } from './read-scene.js';

type Place = Scene['zones'][number] | Scene['landmarks'][number];

/** What to do now. */
export interface Intent {
  /** `look` is for a colour that has not been seen yet, and `explore` for anything else that has not. */
  target: Point | Bounds | 'look' | 'explore';
  keepOff: Bounds[];
  apart?: number;
}

/** What the pictures and the way so far have shown. It may be empty. */
export interface Notes {
  colours: Map<string, Colour>;
  landmarksPassed: Set<string>;
}

const AT_LANDMARK_M = 0.3;

export function intentOf(scene: Scene, images: readonly string[], { colours, landmarksPassed }: Notes): Intent {
  const { zones, landmarks, entered, goal, pose } = scene;
  const namesOf = (places: readonly Place[]): string[] => places.map(({ name }) => name);
  const { stops, keepOff, apart } = readInstruction(scene.words, namesOf(zones), namesOf(landmarks));
  const isColour = (mention?: Mention): boolean =>
    mention?.kind === 'colour' || (mention?.kind === 'holder' && isColour(mention.of));
  const find = (mention: Mention | undefined): Place[] => {
    if (mention === undefined || mention.kind === 'others') return [];
    if (mention.kind === 'holder') {
      const held = find(mention.of).filter((place) => 'x' in place);
      return zones.filter((zone) => held.some((landmark) => contains(zone, landmark)));
    }
    const isLandmark = mention.kind === 'colour' ? mention.isPost : mention.kind === 'landmark';
    const places: Place[] = isLandmark ? landmarks : zones;
    if (mention.kind !== 'colour') return places.filter(({ name }) => name === mention.name);
    // With no picture, guess.
    return images.length === 0 ? places.slice(0, 1) : places.filter(({ name }) => colours.get(name) === mention.colour);
  };
  if ([...stops, ...keepOff].some((mention) => isColour(mention) && find(mention).length === 0))
    for (const [name, colour] of readColours(scene, images)) colours.set(name, colour);
  const wanted = stops.flatMap(find);
  const barred = keepOff.flatMap((mention) =>
    mention.kind === 'others' ? zones.filter((zone) => !wanted.includes(zone)) : find(mention),
  );
  const intent = { keepOff: zones.filter((zone) => barred.includes(zone) && !contains(zone, pose)), apart };

  for (const { name, ...at } of landmarks) if (distance(at, pose) < AT_LANDMARK_M) landmarksPassed.add(name);
  let made = 0;
  for (const [index, stop] of stops.entries()) {
    const [place] = find(stop);
    const isLast = index === stops.length - 1;
    // A goal with a position is the last place that the words name, whatever they call it.
    if (goal && isLast && (place === undefined || 'x' in place || contains(place, goal))) break;
    if (place === undefined) return { ...intent, target: isColour(stop) ? 'look' : 'explore' };
    if ('x' in place) {
      if (isLast || !landmarksPassed.has(place.name)) return { ...intent, target: place };
      continue;
    }
    const at = entered.indexOf(place.name, made);
    if (at < 0) return { ...intent, target: place };
    made = at + 1;
  }
  return { ...intent, target: goal ?? 'explore' };
}
