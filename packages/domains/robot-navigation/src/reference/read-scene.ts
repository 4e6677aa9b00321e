import type { Point, Pose } from '@rehearse/core';
import type { Outline } from '../geometry/footprint.js';
import { type Bounds, type Disc, norm, toRadians, type Wall } from '../geometry/shapes.js';
import type { Scan } from '../simulator/scan.js';

export interface Walker extends Disc {
  velocity: Point;
}

/** All that a user message says. */
export interface Scene {
  cycle: number;
  words: string;
  goal?: Point;
  pose: Pose;
  body: Outline;
  step: number;
  bounds: Bounds;
  zones: (Bounds & { name: string })[];
  entered: string[];
  landmarks: (Point & { name: string })[];
  people: Walker[];
  team: Point[];
  /** The caption of each picture. */
  pictures: string[];
  /** Under direct control. */
  scan?: Scan;
  walls: Wall[];
  obstacles: Disc[];
  /** In the built-in loop: a letter for each cell, row by row from the least y. */
  grid?: { origin: Point; cell: number; width: number; height: number; letters: string };
}

function linesOf(message: string, title: string): string[] {
  const body = new RegExp(`^${title}:((?:\\n {2}.*)+)`, 'm').exec(message)?.[1] ?? '';
  return body.split('\n  ').slice(1);
}

/** A missing one is 0. */
function numbersIn(text: string = ''): [number, number, number, number, number] {
  const [a = 0, b = 0, c = 0, d = 0, e = 0] = (text.match(/-?\d+(?:\.\d+)?/g) ?? []).map(Number);
  return [a, b, c, d, e];
}

function pointIn(text: string | undefined): Point {
  const [x, y] = numbersIn(text);
  return { x, y };
}

export function boundsIn(text: string | undefined): Bounds {
  const [min_x, min_y, max_x, max_y] = numbersIn(text);
  return { min_x, max_x, min_y, max_y };
}

/** A name may hold anything, so a line is split at the last separator. */
function split(line: string, separator: string): [name: string, rest: string] {
  const at = line.lastIndexOf(separator);
  return [line.slice(0, at), line.slice(at)];
}

/** Undefined for a plain prompt, which has only candidates to choose from. */
export function readScene(message: string): Scene | undefined {
  const [body, step, arena] = linesOf(message, 'ROBOT');
  if (body === undefined) return undefined;
  const [, words = '', goal] = /^GOAL: (.*)(?:\n {2}at (.*))?/m.exec(message) ?? [];
  const state = (key: string): string => linesOf(message, 'STATE').find((line) => line.startsWith(key)) ?? '';
  const [heading] = numbersIn(state('heading'));
  const [length, width] = numbersIn(body);
  const placed = (title: string): [string, string][] =>
    linesOf(message, title).flatMap((line) => (line.includes(' at (') ? [split(line, ' at (')] : []));
  const map = linesOf(message, 'MAP');
  return {
    cycle: numbersIn(/CYCLE \d+/.exec(message)?.[0])[0],
    words,
    goal: goal === undefined ? undefined : pointIn(goal),
    pose: { ...pointIn(state('position')), rotation: state('heading').endsWith('°') ? toRadians(heading) : heading },
    body: width === 0 ? { radius_m: length } : { radius_m: norm(length, width) / 2, length_m: length, width_m: width },
    step: numbersIn(step)[0],
    bounds: boundsIn(arena),
    zones: linesOf(message, 'ZONES')
      .map((line) => split(line, ': from'))
      .map(([name, rest]) => ({ name, ...boundsIn(rest) })),
    entered: linesOf(message, 'ZONES ENTERED').flatMap((line) => (line === 'none yet' ? [] : line.split(' > '))),
    landmarks: placed('OBJECTS').map(([name, rest]) => ({ name: name.replace('beacon ', ''), ...pointIn(rest) })),
    people: placed('PEOPLE').map(([, rest]) => {
      const [x, y, radius, dx, dy] = numbersIn(rest);
      return { x, y, radius, velocity: { x: dx, y: dy } };
    }),
    team: placed('TEAM').map(([, rest]) => pointIn(rest)),
    pictures: linesOf(message, 'PICTURES'),
    scan: scanOf(linesOf(message, 'RANGES')),
    walls: map
      .filter((line) => line.startsWith('wall'))
      .map(numbersIn)
      .map(([x1, y1, x2, y2]) => ({ x1, y1, x2, y2 })),
    obstacles: map
      .filter((line) => line.startsWith('obstacle'))
      .map(numbersIn)
      .map(([x, y, radius]) => ({ x, y, radius })),
    grid: gridOf(linesOf(message, 'WORLD MODEL')),
  };
}

function scanOf([legend, ...rows]: string[]): Scan | undefined {
  if (legend === undefined) return undefined;
  const [range] = numbersIn(legend);
  const readings = rows.flatMap((row) => split(row, ': ')[1].slice(2).split(' '));
  const fov = toRadians(2 * readings.length);
  const beams = readings.map((reading, index) => ({
    bearing: ((index + 0.5) / readings.length - 0.5) * fov,
    distance: reading === '-' ? range : Number(reading),
    hit: reading !== '-',
  }));
  return { fov, range, beams };
}

function gridOf([size, occupancy = '']: string[]): Scene['grid'] {
  if (size === undefined) return undefined;
  const [width, height, cell, x, y] = numbersIn(size);
  const runs = [...occupancy.matchAll(/(\w):(\d+)/g)];
  const letters = runs.map(([, letter = '', count]) => letter.repeat(Number(count))).join('');
  return { origin: { x, y }, cell, width, height, letters };
}
