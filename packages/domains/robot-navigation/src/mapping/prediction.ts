import type { Point } from '@rehearse/core';
import { squareAround } from '../geometry/shapes.js';
import type { RobotMap } from './robot-map.js';

export type Guess = 'free' | 'obstacle';

/** A line of similar cells must be this long before it is extrapolated. */
const EVIDENCE_M = 0.3;
/** Beams strike a far wall some way apart, so the cells this near to a hit count as wall too. */
const HIT_REACH_M = 0.08;
const WALL_M = 0.5;
const CORRIDOR_M = 0.5;
const OPEN_FLOOR_M = 0.2;
/** Floor with walls this near on both sides is a corridor. */
const CORRIDOR_HALF_WIDTH_M = 0.6;

/**
 * Predicts unseen cells by extending walls, corridors and open floor, and scores each prediction once the cell is seen.
 */
export class Predictor {
  readonly guesses = new Map<number, Guess>();
  checked = 0;
  right = 0;

  constructor(private readonly map: RobotMap) {}

  update(around: Point, reach: number): void {
    const { map, guesses } = this;
    for (const [cell, guess] of guesses) {
      if (map.confidence[cell] === 0) continue;
      guesses.delete(cell);
      this.checked++;
      if (guess === 'obstacle' ? this.isOnWall(cell) : map.solid[cell] === 0) this.right++;
    }
    const { width } = map.lattice;
    for (const cell of map.lattice.cellsIn(squareAround(around, reach))) {
      const seen = this.seenAt(cell);
      if (seen === undefined) continue;
      for (const ahead of [1, -1, width, -width])
        if (map.confidence[cell + ahead] === 0) this.extend(cell, ahead, seen);
    }
  }

  private extend(edge: number, ahead: number, seen: Guess): void {
    const { map, guesses } = this;
    const behind = this.cellsFrom(edge, -ahead, EVIDENCE_M);
    if (!behind.every((cell) => (seen === 'obstacle' ? this.isOnWall(cell) : this.seenAt(cell) === seen))) return;
    const side = Math.abs(ahead) === 1 ? map.lattice.width : 1;
    const isWalled = (offset: number): boolean =>
      this.cellsFrom(edge, offset, CORRIDOR_HALF_WIDTH_M).some((cell) => map.solid[cell] === 1);
    const metres = seen === 'obstacle' ? WALL_M : isWalled(side) && isWalled(-side) ? CORRIDOR_M : OPEN_FLOOR_M;
    for (const cell of this.cellsFrom(edge, ahead, metres)) {
      if (map.confidence[cell] !== 0 || map.lattice.isRim(cell)) return;
      if (seen === 'obstacle' || !guesses.has(cell)) guesses.set(cell, seen);
    }
  }

  private cellsFrom(cell: number, offset: number, metres: number): number[] {
    const length = Math.max(1, Math.round(metres / this.map.lattice.step));
    return Array.from({ length }, (_, index) => cell + (index + 1) * offset);
  }

  private isOnWall(cell: number): boolean {
    return (this.map.clearance[cell] ?? Number.POSITIVE_INFINITY) <= HIT_REACH_M;
  }

  private seenAt(cell: number): Guess | undefined {
    if (!this.map.confidence[cell]) return undefined;
    return this.map.solid[cell] === 1 ? 'obstacle' : 'free';
  }
}
