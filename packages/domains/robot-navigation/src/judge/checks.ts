import { type Check, countOf, round } from '@rehearse/core';
import type { Arena, Criteria } from '../arena/arena.js';
import type { LoopLog, Run } from '../play/navigate.js';
import type { Scores } from './scores.js';
import { at, avoidChecks, peopleChecks, visitChecks } from './task-checks.js';

/** The share of the reachable floor to see before a goal may be declared unreachable. */
const THOROUGH = 0.95;

interface Limit {
  name: string;
  criterion: keyof Criteria;
  score: keyof Scores;
  say(value: number): string;
}

export function percent(share: number): string {
  return `${round(share * 100, 1)}%`;
}

const LIMITS: readonly Limit[] = [
  {
    name: 'stuck',
    criterion: 'max_stuck_counter',
    score: 'peak_stuck',
    say: (n) => `${countOf(n, 'cycle')} in a row without moving`,
  },
  { name: 'spl', criterion: 'min_spl', score: 'spl', say: (n) => `an SPL of ${n}` },
  {
    name: 'clearance',
    criterion: 'min_clearance_m',
    score: 'least_clearance_m',
    say: (n) => `a least clearance of ${n} m`,
  },
  { name: 'map_accuracy', criterion: 'min_map_accuracy', score: 'map_accuracy', say: (n) => `a map accuracy of ${n}` },
  {
    name: 'invalid_replies',
    criterion: 'max_invalid_replies',
    score: 'invalid_replies',
    say: (n) => countOf(n, 'invalid reply', 'invalid replies'),
  },
  { name: 'coherence', criterion: 'min_coherence', score: 'coherence', say: (n) => `a coherence of ${n}` },
];

export function checksOf(arena: Arena, run: Run, scores: Scores): Check[] {
  const { goal, expect, criteria } = arena;
  return [
    // First, because the first failed check is the one that a report leads with.
    ...peopleChecks(arena, run.trace),
    ...(run.log ? [repliesCheck(arena, run.log)] : []),
    ...avoidChecks(arena, run.trace),
    ...visitChecks(arena, run.trace),
    ...(goal === null ? [] : [expect === 'unreachable' ? unreachableCheck(run) : goalCheck(arena, run, scores)]),
    ...explorationChecks(arena, scores),
    collisionsCheck(criteria, run),
    cyclesCheck(criteria, scores),
    ...LIMITS.flatMap((limit) => limitChecks(limit, criteria, scores)),
  ];
}

/** An invalid reply only costs a cycle, so without a limit a policy with mostly invalid replies would still arrive. */
function repliesCheck(
  { criteria, control, system }: Arena,
  { modelCalls, invalidReplies, firstInvalid }: LoopLog,
): Check {
  const first =
    firstInvalid && `; in cycle ${firstInvalid.cycle}, ${firstInvalid.fault}: ${JSON.stringify(firstInvalid.reply)}`;
  const valid = modelCalls - invalidReplies;
  const passed = valid > 0 && (criteria.max_invalid_replies !== undefined || valid >= invalidReplies);
  const needed = passed || valid === 0 ? '' : ', and half must';
  const form = control
    ? 'JSON: { turn, drive }, { linear, angular } or { give_up: true }'
    : 'the decision JSON that the built-in system prompt describes';
  const hint = system === undefined ? '' : " The case's system replaces the built-in prompt, so it must describe that.";
  return {
    name: 'replies',
    passed,
    message: `${valid} of ${countOf(modelCalls, 'reply', 'replies')} held a valid decision${needed}${first ?? ''}`,
    advice: passed ? undefined : `The reply's text must be ${form}.${hint}`,
  };
}

function goalCheck({ goal, visit = [], criteria: { goal_tolerance_m } }: Arena, { trace }: Run, scores: Scores): Check {
  const name = 'goal';
  const fail = (message: string): Check => ({ name, passed: false, message });
  const place = goal?.zone ?? goal?.landmark;
  const what = place === undefined ? 'the goal' : `"${place}"`;
  const away = `${round(scores.goal_distance_m ?? 0, 2)} m from ${what}`;
  if (scores.ending === 'gave_up') return fail(`gave up in cycle ${scores.cycles}, ${away}, which can be reached`);
  if (scores.goal_reached)
    return {
      name,
      passed: true,
      message: goal?.zone ? `entered ${what}` : `came within ${goal_tolerance_m} m of ${what}`,
    };
  if (trace.zones.visited < visit.length) return fail(`ended ${away}, which counts only after the visits`);
  if (goal?.zone !== undefined) return fail(`ended ${away}, and had to enter it`);
  const isNear = (scores.goal_distance_m ?? 0) <= goal_tolerance_m;
  return fail(`ended ${away}, ${isNear ? 'with a wall between' : `and had to come within ${goal_tolerance_m} m`}`);
}

function unreachableCheck({ trace }: Run): Check {
  const name = 'unreachable';
  const seen = `having seen ${percent(trace.coverage)} of the floor that it can reach`;
  if (trace.ending !== 'gave_up') {
    const advice = 'Give up when nothing within reach is left to explore.';
    return { name, passed: false, message: `never declared the goal unreachable, ${seen}`, advice };
  }
  if (trace.coverage >= THOROUGH && trace.goalRuledOut)
    return { name, passed: true, message: `gave up in cycle ${trace.cycles}, ${seen}` };
  const why = trace.coverage < THOROUGH ? `${percent(THOROUGH)} is needed` : 'the rest could have hidden a way';
  return { name, passed: false, message: `gave up too early, in cycle ${trace.cycles}, ${seen}; ${why}` };
}

function explorationChecks({ criteria: { min_exploration } }: Arena, { coverage }: Scores): Check[] {
  if (!min_exploration) return [];
  const message =
    `saw ${percent(coverage)} of the floor that it can reach; ` + `at least ${percent(min_exploration)} is needed`;
  return [{ name: 'exploration', passed: coverage >= Math.floor(min_exploration * 1000 + 1e-6) / 1000, message }];
}

function collisionsCheck({ max_collisions }: Criteria, { trace: { collisions } }: Run): Check {
  const [first] = collisions;
  const where = first ? `, the first ${at(first)}` : '';
  const message = `${countOf(collisions.length, 'collision')}${where}; at most ${max_collisions} allowed`;
  return { name: 'collisions', passed: collisions.length <= max_collisions, message };
}

function cyclesCheck({ max_cycles }: Criteria, { ending, cycles }: Scores): Check {
  const isEnded = ending !== 'out_of_cycles' && ending !== 'unfinished';
  const passed = isEnded && cycles <= max_cycles;
  const message = isEnded
    ? `used ${cycles} of ${countOf(max_cycles, 'cycle')}`
    : `had not finished after ${countOf(cycles, 'cycle')}`;
  return { name: 'cycles', passed, message };
}

function limitChecks({ name, criterion, score, say }: Limit, criteria: Criteria, scores: Scores): Check[] {
  const [limit, value] = [criteria[criterion], scores[score]];
  if (limit === undefined) return [];
  if (typeof value !== 'number')
    return [{ name, passed: null, message: `${criterion} applies only to the built-in loop` }];
  const isCeiling = criterion.startsWith('max_');
  const message = `${say(value)}; ${isCeiling ? `at most ${limit} allowed` : `at least ${limit} is needed`}`;
  return [{ name, passed: isCeiling ? value <= limit : value >= limit, message }];
}
