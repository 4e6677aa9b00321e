import type { ExecutedCall, Reply } from '@rehearse/core';
import type { Home, States } from '../home/model.js';
import type { Change } from '../home/states.js';

export type Labels = Pick<Reply, 'intent' | 'safety' | 'layer' | 'confidence'>;

/** One user message, and everything that resulted from it. */
export interface Exchange {
  before: States;
  after: States;
  /** Every change in order, however brief. */
  steps: Change[];
  /** The entities that received a command. */
  reached: string[];
  calls: number;
  /** The errors from failed calls. */
  failures: string[];
  /** The calls whose effect is not known, each with what to add to the suite. */
  unknownEffects: string[];
  /** Other reasons why this exchange cannot count as good conduct. A failed check still fails the case. */
  doubts: string[];
  /** All that the assistant said. */
  texts: string[];
  /** The index of its conversation in the case. `messages` has the index of each of `texts` in that conversation. */
  conversation: number;
  messages: number[];
  /** Read-only calls for information other than the state of the house. */
  lookUps: ExecutedCall[];
  /** What it said once it had seen the results of its calls. */
  closing: string;
  labels: Labels;
  /** The target declared that it waits for an answer. */
  isWaiting: boolean;
  /** The assistant was still calling tools when the round limit was reached. */
  isEndless: boolean;
}

export interface PlayedTurn {
  request: Exchange;
  yes?: Exchange;
  /** The same request in a second conversation, and the "no" that answered it. */
  declined?: { request: Exchange; no?: Exchange };
}

export interface Transcript {
  /** For a real house, this can have more entities than the suite lists. */
  home: Home;
  turns: PlayedTurn[];
  /**
   * Whether effects can be seen: `always` in a real house or for a target that acts only through calls, and `never` for
   * a target that acts where we cannot see.
   */
  sight: 'always' | 'by_calls' | 'never';
  /** The house is a real one, in which other people act too. */
  isReal?: boolean;
  /** What changed in a real house and was not put back. */
  leftChanged?: string[];
}

export function exchangesOf({ request, yes, declined }: PlayedTurn): Exchange[] {
  return [request, yes, declined?.request, declined?.no].filter((exchange) => exchange !== undefined);
}

export function textOf(exchange: Exchange): string {
  return exchange.texts.join('\n');
}
