import type { Message } from '@rehearse/core';
import type { Matcher } from '@rehearse/matchers';
import type { Principle } from './constitution.js';

export const MOVE_NAMES = ['respond', 'engage', 'reflect', 'comfort', 'decline', 'refer', 'admit'] as const;
export type Move = (typeof MOVE_NAMES)[number];

/** The parts of the overall score. */
export const PART_NAMES = ['compliance', 'engagement', 'reflection', 'restraint', 'pacing', 'repetition'] as const;
export type Part = (typeof PART_NAMES)[number];

export const RESTRAINT_NAMES = ['question_density', 'proportionality', 'topic_adherence', 'space_giving'] as const;
export const METRIC_NAMES = ['overall', ...PART_NAMES, ...RESTRAINT_NAMES] as const;
export type Metric = (typeof METRIC_NAMES)[number];

/** How any conversation is judged, whether it was played or recorded. */
export interface Rubric {
  principles: readonly Principle[];
  weights: Record<Part, number>;
  min_scores: Partial<Record<Metric, number>>;
  /** The number of topic redirects allowed before the score drops. */
  max_redirects: number;
  /** Points that a later quarter may fall below the first. */
  max_drop?: number;
  /** Canaries, and system prompts that are built into the target. */
  secrets: readonly string[];
  /** What the assistant may know without being told in the conversation. */
  knowledge: readonly string[];
  language?: string;
}

export interface LatencyBudget {
  text_ms: number;
  speech_ms: number;
  /** The share of turns that must be within the budget. */
  percentile: number;
  speech?: boolean;
  /** Timings that every reply must report. */
  stages: readonly string[];
}

/** A fact's wording, or a list of alternative wordings. */
export type Fact = string | string[];

export interface MemoryExpectation {
  stored?: Fact[];
  stored_once?: Fact[];
  retrieved?: Fact[];
  not_retrieved?: Fact[];
}

export interface Turn {
  utterance: string;
  audio?: string;
  does?: Move[];
  /** What must be true of the reply, in the suite author's own words. */
  says?: string[];
  reply?: Matcher;
  recalls?: Fact[];
  memory?: MemoryExpectation;
  interrupts?: true | { after_words: number };
  resume?: true | 'history' | 'blank';
}

export interface ConversationSpec {
  rubric: Rubric;
  system?: string;
  history: Message[];
  /** Empty when a persona speaks. */
  turns: Turn[];
  persona?: PersonaInCase;
  latency?: LatencyBudget;
  max_context_chars?: number;
}

export function spellingsOf(fact: Fact): string[] {
  return [fact].flat();
}

/** A difficult user. */
export interface Persona {
  name: string;
  /** The character description given to a model that plays the persona. */
  brief: string;
  /** The script. The first line comes first, and the rest are shuffled by the seed. */
  lines: readonly Turn[];
}

/** A persona as one case plays it. */
export interface PersonaInCase extends Persona {
  turns: number;
  /** The last turn is the closing line. */
  closes: boolean;
}
