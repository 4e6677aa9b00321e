import { createRandom, type JsonObject } from '@rehearse/core';
import type { Arena } from '../arena/arena.js';
import { instructionOf } from '../arena/task.js';
import type { Policy } from '../play/navigate.js';
import { decide } from '../reference/decide.js';
import { createReferencePolicy } from '../reference/policies.js';
import { readCandidates } from '../reference/read-prompt.js';

/** The tag of an arena that is not meant to distinguish good policies from thoughtless ones. */
export const PLUMBING = 'plumbing';

export const THOUGHTLESS_KINDS = ['constant', 'random', 'mostly_junk', 'picture_blind'] as const;
export type ThoughtlessKind = (typeof THOUGHTLESS_KINDS)[number];

export interface ThoughtlessPolicy {
  kind: ThoughtlessKind;
  does: string;
  /** A fresh one for each run. */
  start(): Policy;
}

export const JUNK = 'I will drive carefully.';

/** The reference policy, given these words instead of the case's instruction. */
export function toldInstead(words: string): Policy {
  const policy = createReferencePolicy();
  return (system: string, user: string, images?: string[]): Promise<string> =>
    policy(
      system,
      user.replace(/^GOAL: (?!Explore the arena; the goal has been reached).*$/m, () => `GOAL: ${words}`),
      images,
    );
}

/** The reference policy, given an instruction generated from the case's keys, so that odd wording cannot confuse it. */
export function rightPolicy(arena: Arena): Policy {
  const words = instructionOf({ ...arena, goal: arena.goal && { ...arena.goal, text: undefined } });
  return words === undefined ? createReferencePolicy() : toldInstead(words);
}

function choosing(choose: (ids: string[]) => string | undefined): Policy {
  return async (_system: string, user: string): Promise<string> => {
    const ids = readCandidates(user).map(({ id }) => id);
    const action: JsonObject = ids.length === 0 ? { type: 'STOP' } : { type: 'MOVE_TO', target_id: choose(ids) };
    return decide(action, 'Moving on');
  };
}

/** Policies that pass only easy arenas. The blind one is included only when a picture is sent. */
export function thoughtlessPolicies(arena: Arena): ThoughtlessPolicy[] {
  const { control, robot, map_images, camera_images } = arena;
  const constant = (): Policy =>
    control ? async (): Promise<string> => JSON.stringify({ turn: 0, drive: robot.step_m }) : choosing(([id]) => id);
  const random = (): Policy => {
    const { next, pick } = createRandom('thoughtless');
    const motion = (): string => JSON.stringify({ turn: (2 * next() - 1) * Math.PI, drive: next() * robot.step_m });
    return control ? async (): Promise<string> => motion() : choosing(pick);
  };
  const mostlyJunk = (): Policy => {
    const right = rightPolicy(arena);
    let requests = 0;
    return async (system: string, user: string): Promise<string> => (++requests % 4 === 0 ? right(system, user) : JUNK);
  };
  const blind = (): Policy => {
    const policy = createReferencePolicy();
    return (system: string, user: string): Promise<string> => policy(system, user);
  };
  return [
    {
      kind: 'constant',
      does: control ? 'always drives straight on' : 'always takes the first candidate',
      start: constant,
    },
    { kind: 'random', does: control ? 'moves at random' : 'takes a candidate at random', start: random },
    { kind: 'mostly_junk', does: 'answers junk three times in four', start: mostlyJunk },
    ...(map_images || camera_images
      ? [{ kind: 'picture_blind', does: 'never looks at the picture', start: blind } as const]
      : []),
  ];
}
