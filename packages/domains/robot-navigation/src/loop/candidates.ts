import { type Point, round } from '@rehearse/core';
import { distance, lengthOf, squareAround } from '../geometry/shapes.js';
import type { Course } from '../planning/driver.js';
import { frontiersFrom } from '../planning/frontiers.js';
import type { Planner, Route } from '../planning/planner.js';

export interface Candidate extends Point {
  id: string;
  type: 'subgoal' | 'frontier' | 'recovery';
  /** From 0 to 1, in hundredths. No two are equal. */
  score: number;
  note: string;
}

export interface PlannedCandidate extends Omit<Candidate, 'id'> {
  course: Course;
}

export interface Situation {
  here: Point;
  /** The goal and the way to it, while one is still thought possible. */
  way?: { goal: Point; route: Route };
  isStuck: boolean;
  /** Where the other robots are heading. */
  claims: readonly Point[];
}

const MOST_CANDIDATES = 5;
const APART_M = 0.5;
/** A frontier this near to another robot's target is left to that robot while there are others. */
const CLAIM_M = 1.5;
const ID_LETTERS = { subgoal: 'c', frontier: 'f', recovery: 'r' } as const;

/** The places on offer, best first, each with its id. */
export function candidatesFor(planner: Planner, situation: Situation): (PlannedCandidate & Candidate)[] {
  // First, because recoveries are picked from the floor that this search reaches.
  const edges = frontiers(planner, situation);
  const chosen: PlannedCandidate[] = [];
  const take = (offers: Iterable<PlannedCandidate>, most: number): void => {
    const limit = Math.min(MOST_CANDIDATES, chosen.length + most);
    for (const offer of offers) {
      if (chosen.length < limit && chosen.every((other) => distance(other, offer) >= APART_M)) chosen.push(offer);
      if (chosen.length >= limit) return;
    }
  };
  if (situation.isStuck) take(recoveries(planner, situation.here), 2);
  take(subgoals(planner, situation), situation.isStuck ? 1 : 3);
  // The last slot goes to the worst frontier, since a list of only good choices would let any policy pass.
  take(edges, Math.min(2, MOST_CANDIDATES - 1 - chosen.length));
  take(edges.toReversed(), 1);

  let ceiling = 1;
  return chosen
    .sort((a, b) => b.score - a.score)
    .map((offer, index) => {
      ceiling =
        Math.max(MOST_CANDIDATES - index, Math.min(Math.round(ceiling * 100) - 1, Math.round(offer.score * 100))) / 100;
      return { ...offer, id: `${ID_LETTERS[offer.type]}${index + 1}`, score: ceiling };
    });
}

function metres(value: number): string {
  return `${round(value, 1)} m`;
}

/**
 * One subgoal for each metre of the planned route, as far as it has been seen. The goal is offered once all of it has.
 */
function subgoals({ map }: Planner, { way }: Situation): PlannedCandidate[] {
  if (way === undefined) return [];
  const { goal, route } = way;
  const points = route.map((cell) => map.lattice.centreOf(cell));
  const total = lengthOf(points);
  const offers: PlannedCandidate[] = [];
  let along = 0;
  let isSeen = true;
  for (const [index, point] of points.entries()) {
    along += distance(points[index - 1] ?? point, point);
    isSeen &&= map.confidence[route[index] as number] !== 0;
    if (along < offers.length + 1 || offers.length === 3 || (!isSeen && offers.length > 0)) continue;
    const note = `${metres(along)} along the planned route, which leaves ${metres(total - along)}`;
    offers.push({
      ...point,
      type: 'subgoal',
      score: 0.72 + 0.05 * along,
      note,
      course: { route: route.slice(0, index + 1) },
    });
  }
  if (isSeen || offers.length === 0) {
    const note = `the goal, ${metres(total)} away by the planned route`;
    offers.push({ x: goal.x, y: goal.y, type: 'subgoal', score: 0.95, note, course: { route, end: goal } });
  }
  return offers.reverse();
}

/**
 * Best first: by the detour to the goal or, if there is no route to one, by the unseen area gained for the distance.
 */
function frontiers(planner: Planner, { here, way, claims }: Situation): PlannedCandidate[] {
  const offers = frontiersFrom(planner, here).map(({ at, edgeM, worth, route }): PlannedCandidate => {
    const drive = lengthOf(route.map((cell) => planner.map.lattice.centreOf(cell)));
    const directness = way && (distance(here, way.goal) + 0.1) / (drive + distance(at, way.goal) + 0.1);
    const score = directness === undefined ? 0.9 * worth : 0.65 * Math.min(1, directness);
    const note = `about ${metres(Math.max(0.1, edgeM))} of edge to unseen floor, ${metres(drive)} away`;
    const offer: PlannedCandidate = { ...at, type: 'frontier', score, note, course: { route } };
    const isClaimed = claims.some((claim) => distance(claim, at) < CLAIM_M);
    return isClaimed ? { ...offer, score: score / 5, note: `${note}; another robot is heading there` } : offer;
  });
  return offers.sort((a, b) => b.score - a.score);
}

/** Nearby floor with the most room, and then the fewest visits. */
function* recoveries(planner: Planner, here: Point): Generator<PlannedCandidate> {
  const { lattice, clearance, visits } = planner.map;
  const isNearby = (cell: number): boolean =>
    planner.hasReached(cell) &&
    planner.costOf(cell) <= 3 &&
    Math.abs(distance(here, lattice.centreOf(cell)) - 0.65) <= 0.35;
  const cells = lattice
    .cellsIn(squareAround(here, 1))
    .filter(isNearby)
    .sort(
      (a, b) =>
        (clearance[b] as number) - (clearance[a] as number) ||
        (visits[a] as number) - (visits[b] as number) ||
        planner.costOf(a) - planner.costOf(b),
    );
  for (const cell of cells) {
    const at = lattice.centreOf(cell);
    const note = `open floor ${metres(distance(here, at))} away, to get free`;
    yield { ...at, type: 'recovery', score: 0.99, note, course: { route: planner.pathTo(cell) } };
  }
}
