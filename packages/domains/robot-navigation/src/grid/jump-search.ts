import { octile, SearchTree } from './search-tree.js';

/**
 * Jump point search without corner cutting (Harabor and Grastien, 2012 and 2014). Straight jumps are looked up in a
 * table, and diagonals are walked without queueing the cells on them. The grid must have a blocked rim.
 */
export class JumpSearch {
  private readonly tree: SearchTree;
  /** East, west, south and north, as differences between cell numbers. */
  private readonly offsets: Int32Array;
  /** Four to a cell: the steps to the next jump point or, negated, to the last free cell. */
  private readonly jumps: Int16Array;
  /** The direction in which each queued cell was entered. */
  private readonly arrivals: Uint8Array;
  private goal = 0;
  private goalColumn = 0;
  private goalRow = 0;

  constructor(
    private readonly free: Uint8Array,
    private readonly width: number,
  ) {
    this.tree = new SearchTree(free.length);
    this.offsets = Int32Array.of(1, -1, width, -width);
    this.jumps = new Int16Array(free.length * 4);
    this.arrivals = new Uint8Array(free.length);
    for (let direction = 0; direction < 4; direction++) this.tabulate(direction);
  }

  /** The cells where the path turns. Between two of them it goes diagonally first, and then straight. */
  find(start: number, goal: number): number[] | undefined {
    const { tree, width, free, offsets } = this;
    if (free[start] !== 1 || free[goal] !== 1) return undefined;
    [this.goal, this.goalColumn, this.goalRow] = [goal, goal % width, Math.floor(goal / width)];
    tree.restart(start, octile(this.goalColumn - (start % width), this.goalRow - Math.floor(start / width)));
    // The queue is only approximately ordered, so the search continues past the goal until no shorter path can remain.
    let best = Number.POSITIVE_INFINITY;
    for (let cell = tree.next(); cell >= 0 && tree.floor < best; cell = tree.next()) {
      const cost = tree.costOf(cell);
      const row = (cell / width) | 0;
      const column = cell - row * width;
      if (cell === goal) best = cost;
      if (cost + octile(this.goalColumn - column, this.goalRow - row) > best - 1e-9) continue;
      if (cell === start) {
        for (let direction = 0; direction < 4; direction++) {
          this.jump(cell, column, row, cost, direction);
          this.slide(cell, column, row, cost, direction & 1, 2 + (direction >> 1));
        }
        continue;
      }
      const ahead = this.arrivals[cell] as number;
      const behind = cell - (offsets[ahead] as number);
      this.jump(cell, column, row, cost, ahead);
      for (let side = ahead < 2 ? 2 : 0, last = side + 1; side <= last; side++) {
        const offset = offsets[side] as number;
        if (free[cell + offset] !== 1 || free[behind + offset] === 1) continue;
        this.jump(cell, column, row, cost, side);
        this.slide(cell, column, row, cost, Math.min(ahead, side), Math.max(ahead, side));
      }
    }
    return Number.isFinite(best) ? tree.pathTo(goal) : undefined;
  }

  private slide(parent: number, column: number, row: number, cost: number, across: number, along: number): void {
    const { free } = this;
    const sideways = this.offsets[across] as number;
    const upright = this.offsets[along] as number;
    const rowStep = along === 2 ? 1 : -1;
    for (let cell = parent, steps = 1; ; steps++) {
      if (free[cell + sideways] !== 1 || free[cell + upright] !== 1) return;
      cell += sideways + upright;
      if (free[cell] !== 1) return;
      const reached = cost + steps * Math.SQRT2;
      if (cell === this.goal && this.tree.improves(cell, reached)) this.tree.offer(cell, parent, reached, 0);
      this.jump(parent, column + steps * sideways, row + steps * rowStep, reached, across);
      this.jump(parent, column + steps * sideways, row + steps * rowStep, reached, along);
    }
  }

  private jump(parent: number, column: number, row: number, cost: number, direction: number): void {
    const from = row * this.width + column;
    const sign = direction & 1 ? -1 : 1;
    const isLevel = direction < 2;
    let steps = this.jumps[from * 4 + direction] as number;
    if (isLevel ? row === this.goalRow : column === this.goalColumn) {
      const toGoal = sign * (isLevel ? this.goalColumn - column : this.goalRow - row);
      if (toGoal > 0 && toGoal <= Math.abs(steps)) steps = toGoal;
    }
    if (steps <= 0) return;
    const cell = from + steps * (this.offsets[direction] as number);
    if (!this.tree.improves(cell, cost + steps)) return;
    const columnsLeft = this.goalColumn - column - (isLevel ? sign * steps : 0);
    const rowsLeft = this.goalRow - row - (isLevel ? 0 : sign * steps);
    this.arrivals[cell] = direction;
    this.tree.offer(cell, parent, cost + steps, octile(columnsLeft, rowsLeft));
  }

  /** Works against the direction, so that each cell builds on the one ahead of it. */
  private tabulate(direction: number): void {
    const { free, jumps } = this;
    const ahead = this.offsets[direction] as number;
    const side = direction < 2 ? this.width : 1;
    const order = ahead > 0 ? -1 : 1;
    for (let cell = ahead > 0 ? free.length - 1 : 0; cell >= 0 && cell < free.length; cell += order) {
      if (free[cell] !== 1) continue;
      const next = cell + ahead;
      if (free[next] !== 1) continue;
      const opensUp =
        (free[next + side] === 1 && free[cell + side] !== 1) || (free[next - side] === 1 && free[cell - side] !== 1);
      const onward = jumps[next * 4 + direction] as number;
      jumps[cell * 4 + direction] = opensUp ? 1 : onward > 0 ? onward + 1 : onward - 1;
    }
  }
}
