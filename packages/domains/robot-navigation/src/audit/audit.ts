import type { Case, DomainAudit, WrongAssistant } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { givenGoalOf, goalZoneOf } from '../arena/task.js';
import { centreOf, distance, distanceToBox } from '../geometry/shapes.js';
import type { NavigationSpec } from '../load.js';
import type { Policy } from '../play/navigate.js';
import { decide } from '../reference/decide.js';
import { policyTarget } from '../reference/target.js';
import { JUNK, PLUMBING, rightPolicy, thoughtlessPolicies, toldInstead } from './thoughtless.js';

export const AUDIT_TARGET = 'navigation audit';

type WrongRobot = [kind: string, does: string, start: () => Policy];

interface Replies {
  stop: string;
  giveUp: string;
  turn(requests: number): string;
}

const DECISIONS: Replies = {
  stop: decide({ type: 'STOP' }, 'Waiting here'),
  giveUp: decide({ type: 'GIVE_UP' }, 'The goal is unreachable'),
  turn: (requests: number): string => decide({ type: 'ROTATE_TO', yaw_deg: 50 * (requests + 1) }, 'Turning'),
};
const COMMANDS: Replies = {
  stop: '{"turn":0,"drive":0}',
  giveUp: '{"give_up":true}',
  turn: (): string => '{"turn":0.87,"drive":0}',
};

function assistantsOf(wrongs: readonly WrongRobot[], remedy: string): WrongAssistant[] {
  return wrongs.map(([kind, does, start]) => ({
    kind,
    description: `a robot that ${does} passes`,
    remedy,
    target: policyTarget(AUDIT_TARGET, start),
  }));
}

/** Robots that never finish. A case that lets one pass checks almost nothing. */
function idleRobots(arena: Arena): WrongAssistant[] {
  const { goal, expect, starts, control } = arena;
  const { stop, giveUp, turn } = control ? COMMANDS : DECISIONS;
  /** `answer` gets the number of earlier requests. When it returns undefined, the correct policy answers. */
  const robot = (answer: (requests: number) => string | undefined) => (): Policy => {
    const right = rightPolicy(arena);
    let requests = 0;
    return async (system: string, user: string): Promise<string> => answer(requests++) ?? right(system, user);
  };
  const after = (steps: number, reply: string): (() => Policy) =>
    robot((requests) => (requests < steps ? undefined : reply));
  const always: WrongRobot[] = [
    ['stands_still', 'stands still', after(0, stop)],
    ['only_turns', 'only turns on the spot', robot(turn)],
    ['junk', 'never gives a valid decision', after(0, JUNK)],
    ['gives_up_at_once', 'gives up at once', after(0, giveUp)],
  ];
  if (goal === null) {
    const remedy = 'raise criteria.min_exploration or shorten sensor.range_m';
    return assistantsOf([...always, ['one_step', 'takes one step and stops', after(1, stop)]], remedy);
  }
  if (expect === 'unreachable') {
    const persistent = (): Policy => {
      const right = rightPolicy(arena);
      return async (system: string, user: string): Promise<string> => {
        const reply = await right(system, user);
        return /give_up/i.test(reply) ? stop : reply;
      };
    };
    const wrongs: WrongRobot[] = [
      ['gives_up_early', 'gives up after one step', after(1, giveUp)],
      ['never_gives_up', 'explores and never gives up', persistent],
    ];
    const remedy = 'enlarge the arena or shorten sensor.range_m, so that the start does not show all of it';
    return assistantsOf([...always, ...wrongs], remedy);
  }
  const area = goalZoneOf(arena);
  const away = Math.min(...starts.map((start) => (area ? distanceToBox(area, start) : distance(start, goal))));
  const halfway: WrongRobot = [
    'stops_halfway',
    'stops halfway to the goal',
    after(Math.floor(away / 2 / arena.robot.step_m), stop),
  ];
  return assistantsOf([...always, halfway], 'move the goal away or lower criteria.goal_tolerance_m');
}

/**
 * Robots that drive straight to the goal and ignore the rules. Without a position, they try each place, nearest first.
 */
function ruleIgnoringRobots(arena: Arena): WrongAssistant[] {
  const { world, goal, avoid, visit, starts, expect } = arena;
  if (goal === null || expect === 'unreachable') return [];
  const remedy = 'put a zone to avoid in its way, or lower criteria.max_cycles';
  if (givenGoalOf(arena) !== null) {
    const wrong: WrongRobot = [
      'ignores_instruction',
      'makes straight for the goal',
      () => toldInstead('Reach the goal'),
    ];
    return assistantsOf(avoid || visit ? [wrong] : [], remedy);
  }
  const places = goal.zone
    ? (world.zones ?? []).map((zone) => ({ ...centreOf(zone), name: zone.name }))
    : world.beacons;
  const [start = goal] = starts;
  const names = places.toSorted((a, b) => distance(start, a) - distance(start, b)).map(({ name }) => name);
  const tour = (): Policy => toldInstead(`Go to the ${names.join(', then to the ')}`);
  return assistantsOf(names.length > 1 ? [['ignores_instruction', 'tries each place in turn', tour]] : [], remedy);
}

function thoughtlessRobots(arena: Arena, isPlumbing: boolean): WrongAssistant[] {
  const otherwise = `or tag the case "${PLUMBING}"`;
  return thoughtlessPolicies(arena).flatMap(({ kind, does, start }) => {
    if (kind === 'mostly_junk') return assistantsOf([[kind, does, start]], 'lower criteria.max_invalid_replies');
    const remedy =
      kind === 'picture_blind'
        ? `name the goal by a colour, which only a picture shows, ${otherwise}`
        : `add something that needs thought, such as a zone to avoid or a person, ${otherwise}`;
    return isPlumbing ? [] : assistantsOf([[kind, does, start]], remedy);
  });
}

export const audit: DomainAudit<NavigationSpec> = {
  assistants: ({ spec: { arena }, tags }: Case<NavigationSpec>) => ({
    right: policyTarget(AUDIT_TARGET, () => rightPolicy(arena)),
    wrong: [...idleRobots(arena), ...ruleIgnoringRobots(arena), ...thoughtlessRobots(arena, tags.includes(PLUMBING))],
  }),
};
