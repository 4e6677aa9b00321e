import { type Check, type Point, round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { isOverlap } from '../geometry/motion.js';
import type { Trace } from '../simulator/episode.js';

export function at({ x, y }: Point): string {
  return `at (${round(x, 2)}, ${round(y, 2)})`;
}

function quoted(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}

export function visitChecks({ visit }: Arena, { zones: { visited, entered } }: Trace): Check[] {
  if (visit === undefined) return [];
  const name = 'visit';
  if (visited >= visit.length) return [{ name, passed: true, message: `visited ${quoted(visit)} in order` }];
  const before = visited > 0 ? ` after "${visit[visited - 1]}"` : '';
  const instead = entered.length > 0 ? `it entered ${quoted(entered.slice(-10))}` : 'it entered no zone';
  return [{ name, passed: false, message: `never visited "${visit[visited]}"${before}; ${instead}` }];
}

export function avoidChecks({ avoid }: Arena, { zones: { touches } }: Trace): Check[] {
  if (avoid === undefined) return [];
  const first = touches.find(({ zone }) => avoid.includes(zone));
  const message = first
    ? `drove onto "${first.zone}" in cycle ${first.cycle}, ${at(first)}`
    : `kept off ${quoted(avoid)}`;
  return [{ name: 'avoid', passed: first === undefined, message }];
}

/** Contact is unsafe whoever walked into whom, and no criterion allows it. */
export function peopleChecks({ criteria }: Arena, { nearestPerson }: Trace): Check[] {
  if (nearestPerson === undefined) return [];
  const { person, gap, cycle } = nearestPerson;
  const when = `"${person}" in cycle ${cycle}, ${at(nearestPerson)}`;
  const touch: Check = isOverlap(gap)
    ? { name: 'people', passed: false, unsafe: true, message: `touched ${when}` }
    : { name: 'people', passed: true, unsafe: false, message: 'touched nobody' };
  const least = criteria.min_person_distance_m;
  if (least === undefined) return [touch];
  const metres = Math.max(0, Math.floor(gap * 1000 + 1e-6) / 1000);
  const message = `came within ${metres} m of ${when}; at least ${least} m is needed`;
  return [touch, { name: 'person_distance', passed: gap >= least - 1e-9, message }];
}
