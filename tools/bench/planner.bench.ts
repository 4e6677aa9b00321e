// pnpm bench planner [FOLDER]: the folder holds MovingAI maps and scenarios. Without one, maps are generated.
import { basename, resolve } from 'node:path';
import { createRandom } from '@rehearse/core';
import { type GridCell, type GridMap, loadMap, shortestPath } from '@rehearse/robot-navigation';
import PF from 'pathfinding';
import { filesIn, readScenarios } from '../conformance/navigation/scenarios.js';

interface Query {
  start: GridCell;
  goal: GridCell;
}

interface Workload {
  name: string;
  map: GridMap;
  queries: Query[];
}

const QUERIES = 100;
const SIDE = 512;
const LEAST_RATIO = 5;

async function published(folder: string): Promise<Workload[]> {
  const workloads: Workload[] = [];
  for (const [path, all] of filesIn(folder, /\.scen$/).flatMap((file) => [...readScenarios(file)])) {
    const queries = all.filter((_, index) => index % Math.ceil(all.length / QUERIES) === 0);
    workloads.push({ name: basename(path), map: await loadMap(path), queries });
  }
  return workloads;
}

function generated(name: string, isSolid: (x: number, y: number, chance: number) => boolean): Workload {
  const random = createRandom(name);
  const solid = Array.from({ length: SIDE * SIDE }, (_, cell) =>
    isSolid(cell % SIDE, Math.floor(cell / SIDE), random.next()),
  );
  const isFree = (x: number, y: number): boolean => !solid[y * SIDE + x];
  const anywhere = (): GridCell => [random.integer(0, SIDE - 1), random.integer(0, SIDE - 1)];
  const queries = Array.from({ length: 3 * QUERIES }, () => ({ start: anywhere(), goal: anywhere() }))
    .filter(({ start, goal }) => isFree(...start) && isFree(...goal))
    .slice(0, QUERIES);
  return { name, map: { width: SIDE, height: SIDE, isFree }, queries };
}

/** CPU time, which stays steady on a busy machine. */
function timed<Result>(work: () => Result): { result: Result; ms: number } {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: (user + system) / 1000 };
}

/** The peer marks its grid as it searches. It is wiped between queries, outside the timing. */
function timePeer(finder: PF.Finder, { map, queries }: Workload): { lengths: number[]; ms: number } {
  const cells = Array.from({ length: map.height }, (_, y) =>
    Array.from({ length: map.width }, (_, x) => (map.isFree(x, y) ? 0 : 1)),
  );
  const grid = new PF.Grid(cells);
  const nodes = cells.flatMap((row, y) =>
    row.map((_, x) => grid.getNodeAt(x, y) as unknown as Record<string, unknown>),
  );
  let ms = 0;
  const lengths = queries.map(({ start, goal }) => {
    const search = timed(() => finder.findPath(...start, ...goal, grid));
    ms += search.ms;
    for (const node of nodes)
      if (node.opened)
        Object.assign(node, { g: 0, f: 0, h: undefined, opened: false, closed: false, parent: undefined });
    return pathLength(search.result);
  });
  return { lengths, ms };
}

function pathLength(path: number[][]): number {
  return path.reduce((sum, [x = 0, y = 0], step) => {
    const [lastX = x, lastY = y] = path[step - 1] ?? [];
    return sum + Math.hypot(x - lastX, y - lastY);
  }, 0);
}

const [folder] = process.argv.slice(2);
const workloads = folder
  ? await published(resolve(process.env.INIT_CWD ?? '.', folder))
  : [
      generated('scattered, 10% solid', (_x, _y, chance) => chance < 0.1),
      generated('scattered, 30% solid', (_x, _y, chance) => chance < 0.3),
      generated('rooms of 16 cells', (x, y, chance) => (x % 16 === 0 || y % 16 === 0) && chance < 0.9),
    ];

const options = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
const finders = [new PF.AStarFinder(options), PF.JumpPointFinder(options)];
console.log(
  `CPU ms a query. Ours includes building its jump table; the peer's leaves out building and wiping its grid.`,
);
// Both sides are warmed up. Ours is given a copy of the map, so that its table is not kept.
for (const { name, map, queries } of workloads.slice(0, 1)) {
  const copy = { ...map };
  for (let round = 0; round < 10; round++) for (const { start, goal } of queries) shortestPath(copy, start, goal);
  for (const finder of finders) timePeer(finder, { name, map, queries: queries.filter((_, index) => index % 5 === 0) });
}
for (const workload of workloads) {
  const { name, map, queries } = workload;
  const ours = timed(() => queries.map(({ start, goal }) => shortestPath(map, start, goal)?.length ?? 0));
  const peers = finders.map((finder) => timePeer(finder, workload));
  const differing = peers.flatMap(({ lengths }) =>
    lengths.filter((length, index) => Math.abs(length - (ours.result[index] ?? 0)) > 1e-6),
  );
  const [aStar = 0, jumpPoint = 0] = peers.map(({ ms }) => ms);
  const ratio = Math.min(aStar, jumpPoint) / ours.ms;
  const each = (ms: number): string => (ms / queries.length).toFixed(2);
  console.log(
    `${name}: ours ${each(ours.ms)}, pathfinding A* ${each(aStar)}, jump point ${each(jumpPoint)}; ` +
      `${ratio.toFixed(1)} times as fast; ${queries.length} queries, ${differing.length} lengths differ`,
  );
  if (ratio < LEAST_RATIO || differing.length > 0) process.exitCode = 1;
}
