import type { Point } from '@rehearse/core';
import { contains, distance } from '../geometry/shapes.js';
import type { RobotMap } from '../mapping/robot-map.js';
import type { Planner, Route } from './planner.js';

/** A stretch of the edge between seen and unseen floor. */
export interface Frontier {
  /** Its nearest point. */
  at: Point;
  edgeM: number;
  /** From 0 to 1: the unseen area that it reveals, discounted by the distance. */
  worth: number;
  route: Route;
}

const CLUSTER_M = 1;
/** Unseen floor is counted in a square that reaches this far, at this many samples each way. */
const GAIN_M = 1.5;
const GAIN_SAMPLES = 5;
/** A frontier this far away is worth half as much. */
const HALVING_M = 2;

export function frontiersFrom(planner: Planner, here: Point): Frontier[] {
  const { lattice } = planner.map;
  const clusters: { cell: number; at: Point; edgeM: number }[] = [];
  for (const cell of planner.spread(here)) {
    const at = lattice.centreOf(cell);
    const cluster = clusters.find((known) => distance(known.at, at) < CLUSTER_M);
    if (cluster === undefined) clusters.push({ cell, at, edgeM: lattice.step });
    else cluster.edgeM += lattice.step;
  }
  return clusters.map(({ cell, at, edgeM }) => {
    const gain = Math.sqrt(Math.min(1, edgeM / CLUSTER_M)) * Math.min(1, 0.05 + 2 * unseenAround(planner.map, at));
    return { at, edgeM, worth: gain / (1 + planner.costOf(cell) / HALVING_M), route: planner.pathTo(cell) };
  });
}

function unseenAround({ lattice, confidence }: RobotMap, { x, y }: Point): number {
  const spacing = GAIN_M / GAIN_SAMPLES;
  let unseen = 0;
  for (let row = -GAIN_SAMPLES; row <= GAIN_SAMPLES; row++) {
    for (let column = -GAIN_SAMPLES; column <= GAIN_SAMPLES; column++) {
      const sample = { x: x + column * spacing, y: y + row * spacing };
      if (contains(lattice.bounds, sample) && confidence[lattice.cellAt(sample)] === 0) unseen++;
    }
  }
  return unseen / (2 * GAIN_SAMPLES + 1) ** 2;
}
