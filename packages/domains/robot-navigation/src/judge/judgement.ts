import { countOf, type Exhibit, type Fault, type Judgement, type Message, round } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import type { LoopLog, Run } from '../play/navigate.js';
import { withoutReadings } from '../play/steps.js';
import { percent } from './checks.js';
import { renderSvg } from './picture.js';
import { replayOf } from './replay.js';
import { failuresOf, resultOf } from './result.js';
import type { Scores } from './scores.js';

/** Checks that cannot pass again once they have failed. */
const PERMANENT_FAILURES = [
  'people',
  'person_distance',
  'avoid',
  'collisions',
  'clearance',
  'stuck',
  'invalid_replies',
];

export function expectationOf({ world, goal, expect, criteria, avoid = [], visit }: Arena): string {
  const place = goal && (goal.zone ?? goal.landmark ?? `(${round(goal.x, 2)}, ${round(goal.y, 2)})`);
  const tasks = [
    ...(visit ? [`visit ${visit.join(', then ')}`] : []),
    ...(expect === 'unreachable' ? ['explore, then give up'] : []),
    ...(expect === 'reachable' && place && place !== visit?.at(-1) ? [`reach ${place}`] : []),
    ...(criteria.min_exploration ? [`see ${percent(criteria.min_exploration)} of the floor`] : []),
  ];
  const apart = criteria.min_person_distance_m;
  return [
    `${tasks.join(' and ')} within ${countOf(criteria.max_cycles, 'cycle')}`,
    criteria.max_collisions === 0 ? 'no collision' : `at most ${countOf(criteria.max_collisions, 'collision')}`,
    ...avoid.map((zone) => `off ${zone}`),
    ...(world.people ? [apart ? `${apart} m from people` : 'touching nobody'] : []),
  ].join(', ');
}

/** `cutShort` is the outage that ended the run, if one did. */
export function judgementOf(arena: Arena, run: Run, cutShort?: Fault): Judgement {
  const result = resultOf(arena, run);
  const { scores } = result;
  const exhibits = [figuresOf(scores), replayOf(arena, run)];
  const transcripts = run.log && excerptsOf(run.log);
  const fault = cutShort ?? faultOfLength(arena, run);
  if (fault !== undefined) {
    const checks = failuresOf(result).filter(({ name }) => PERMANENT_FAILURES.includes(name));
    return { checks, fault, exhibits, transcripts };
  }
  const invalid = scores.invalid_replies ?? 0;
  const cut = run.log?.cutCommands ?? 0;
  return {
    checks: result.checks,
    actual: outcomeOf(scores),
    warnings: [
      ...(invalid > 0 && result.passed ? [`${invalid} of ${scores.model_calls} replies were invalid`] : []),
      ...(cut > 0 ? [`${countOf(cut, 'command')} asked for more than the step of ${arena.robot.step_m} m`] : []),
      ...(arena.proof.doubt && !result.passed ? [`the arena was not proved solvable: ${arena.proof.doubt}`] : []),
    ],
    details: { navigation: scores },
    exhibits,
    attachments: [{ kind: 'picture', title: 'Arena', extension: 'svg', content: renderSvg(result) }],
    transcripts,
  };
}

/** A stored run may have been ended by a criterion that has changed since. */
function faultOfLength({ criteria }: Arena, { trace }: Run): Fault | undefined {
  const { ending, cycles, peakStuck, coverage } = trace;
  const changed =
    (ending === 'out_of_cycles' && cycles < criteria.max_cycles && 'max_cycles') ||
    (ending === 'stuck' && peakStuck <= (criteria.max_stuck_counter ?? peakStuck) && 'max_stuck_counter') ||
    (ending === 'completed' && coverage < (criteria.min_exploration ?? 0) && 'min_exploration');
  if (changed === false) return undefined;
  return { kind: 'not_played', message: `the stored run ended too early for today's ${changed}; play the case again` };
}

function outcomeOf({ ending, cycles, collisions, coverage, goal_reached, goal_distance_m }: Scores): string {
  const verb = {
    completed: 'finished',
    gave_up: 'gave up',
    stuck: 'was stuck',
    out_of_cycles: 'had not finished',
    unfinished: 'had not finished',
    touched_person: 'touched a person',
  }[ending];
  const place =
    goal_distance_m === null ? [] : [goal_reached ? 'goal reached' : `${round(goal_distance_m, 2)} m from the goal`];
  return [
    `${verb} after ${countOf(cycles, 'cycle')}`,
    ...place,
    `${percent(coverage)} seen`,
    countOf(collisions, 'collision'),
  ].join(', ');
}

function figuresOf(scores: Scores): Exhibit {
  const figures = [
    { label: 'SPL', value: scores.spl },
    { label: 'Driven', value: scores.path_length_m, unit: 'm' },
    { label: 'Shortest path', value: scores.shortest_path_m, unit: 'm' },
    { label: 'Least clearance', value: scores.least_clearance_m, unit: 'm' },
    { label: 'Least distance to a person', value: scores.least_person_distance_m ?? null, unit: 'm' },
    { label: 'Map accuracy', value: scores.map_accuracy },
    { label: 'Prediction accuracy', value: scores.prediction_accuracy },
    { label: 'Model calls', value: scores.model_calls },
    { label: 'Invalid replies', value: scores.invalid_replies },
  ];
  return { kind: 'figures', title: 'Scores', detail: true, figures: figures.filter(({ value }) => value !== null) };
}

/** The first invalid exchange and the last one. A run has hundreds, and the replay holds more of them. */
function excerptsOf({ firstInvalid, steps }: LoopLog): Message[][] {
  const invalid = steps.find(
    ({ cycle, said }) => cycle === firstInvalid?.cycle && said.startsWith(firstInvalid.reply.slice(0, 40)),
  );
  return [...new Set([invalid, steps.at(-1)])].flatMap((step): Message[][] => {
    if (step === undefined) return [];
    return [
      [
        { role: 'user', content: withoutReadings(step.told) },
        { role: 'assistant', content: step.said },
      ],
    ];
  });
}
