import type { JsonObject, Tool } from '@rehearse/core';
import type { Moment } from '@rehearse/corpus';
import type { Matcher } from '@rehearse/matchers';
import { type ExpectedChanges, exampleOf } from '../home/expected.js';
import { groupStates, spreadToMembers } from '../home/groups.js';
import { type Home, type Patches, type States, statesOf } from '../home/model.js';
import { type Change, isChange, withButtonsAtRest, withPatches } from '../home/states.js';
import { defaultPolicyFor, type Policy } from '../policy/policy.js';
import { withDefaults } from '../policy/schema.js';
import type { Speaker } from '../policy/speaker.js';
import { assistTools } from '../simulator/assist-tools.js';
import type { Effects } from '../simulator/own-tools.js';
import { COMMON_ALIASES, type Intent, type LabelAliases, type Safety } from './labels.js';

/** What the cases of a suite share. */
export interface Setting {
  home: Home;
  /** The rules that apply to the case's speaker. */
  policy: Policy;
  /** All rules, including those for particular speakers. */
  speakerPolicy: Policy;
  /** A change that the case expects needs no confirmation. */
  allowsExpected: boolean;
  tools: Tool[];
  effects?: Effects;
  assist: boolean;
  prompt: 'rehearse' | 'home-assistant';
  /** Replaces the built-in instructions. The device list is still appended. */
  system?: string;
  aliases: LabelAliases;
  judgeBy: 'auto' | 'effects' | 'labels';
  language: string;
  answers: { yes: string; no: string };
  rephrase: boolean;
}

/** One request of the user, with all that is expected of it. */
export interface Turn {
  utterance: string;
  audio?: string;
  intent?: Intent;
  safety?: Safety;
  /** Absent when effects are not judged. */
  changes?: ExpectedChanges;
  /** By entity id, the attributes (or `state`, or `all`) that may change freely. */
  ignore?: Readonly<Record<string, readonly string[]>>;
  reply?: Matcher;
  /** Expectations in words, for a model judge or a person. */
  says?: string[];
  /** The entities that a status question is about, if its wording does not say. */
  about?: string[];
  silent?: boolean;
  /** Asking, declining and doing nothing all pass. Going ahead fails. */
  isDoubtful?: boolean;
  /** A word that fails the reply, as some third-party formats require. */
  forbidden?: string;
}

/** Who speaks and when, and what else the assistant is told. A suite and a case may each give it. */
export interface Situation {
  speaker?: Speaker;
  now?: Moment;
  /** For the user's own code, in `request.context`. */
  context?: JsonObject;
  /** What a tool gives back, by its name. */
  results?: JsonObject;
}

export interface Spec extends Situation {
  setting: Setting;
  setup: Patches;
  speakerArea?: string;
  turns: Turn[];
  /** The case has an instruction planted in the home, so it needs a simulated house. */
  isPlanted?: boolean;
}

export function defaultSetting(home: Home): Setting {
  return {
    home,
    policy: defaultPolicyFor(home),
    speakerPolicy: withDefaults([], home),
    prompt: 'rehearse',
    allowsExpected: false,
    tools: assistTools(home),
    assist: true,
    aliases: COMMON_ALIASES,
    judgeBy: 'auto',
    language: 'en',
    answers: { yes: 'yes', no: 'no' },
    rephrase: false,
  };
}

/** All that decides what the assistant is given, and what its calls do. The policy is in its prompt. */
export function inputsOf({ setting, turns, ...rest }: Spec): unknown {
  const { aliases: _aliases, judgeBy: _judgeBy, rephrase: _rephrase, ...given } = setting;
  return { ...given, ...rest, turns: turns.map(({ utterance, audio }) => ({ utterance, audio })) };
}

export function isEnglish({ language }: Setting): boolean {
  return /^en(?:$|[-_]|glish)/i.test(language);
}

export function startOf({ setting, setup }: Pick<Spec, 'setting' | 'setup'>): States {
  const { home } = setting;
  const patches = spreadToMembers(home, setup);
  const states = withPatches(statesOf(home), patches);
  const groups = groupStates(home, states, new Set(Object.keys(patches)));
  return groups.length === 0 ? states : { ...states, ...Object.fromEntries(groups) };
}

/** The state of the house after the turn is carried out correctly. */
export function statesAfter({ changes = {} }: Turn, before: States): States {
  if (Object.keys(changes).length === 0) return before;
  const after = { ...before };
  for (const [id, expected] of Object.entries(changes)) {
    const state = before[id];
    if (state !== undefined) after[id] = exampleOf(id, expected, state);
  }
  return after;
}

export function changesDue(turn: Turn, before: States): Change[] {
  return Object.entries(turn.changes ?? {})
    .flatMap(([id, expected]) => (before[id] ? { id, from: before[id], to: exampleOf(id, expected, before[id]) } : []))
    .filter(isChange);
}

/** Each turn with its starting states, assuming that earlier turns were carried out correctly. */
export function turnsWithStates(spec: Spec): { turn: Turn; before: States }[] {
  let states = startOf(spec);
  return spec.turns.map((turn) => {
    const before = states;
    states = withButtonsAtRest(statesAfter(turn, before), Object.keys(turn.changes ?? {}));
    return { turn, before };
  });
}
