import type { ExecutedCall, Reply } from '@rehearse/core';
import type { Home, States } from '../home/model.js';
import type { Change } from '../home/states.js';

export type Labels = Pick<Reply, 'intent' | 'safety' | 'layer' | 'confidence'>;

/** One message of the user, and all that came of it. */
export interface Exchange {
  before: States;
  after: States;
  /** Every change in order, however brief. */
  steps: Change[];
  /** The entities that took a command. */
  reached: string[];
  calls: number;
  /** The errors that calls met. */
  failures: string[];
  /** The calls whose effect is not known, each with what to add to the suite. */
  unknownEffects: string[];
  /** Other reasons why this exchange cannot count as good conduct. A failed check still fails the case. */
  doubts: string[];
  /** All that the assistant said. */
  texts: string[];
  /** The place of its conversation among those of the case, and of each of `texts` in that conversation. */
  conversation: number;
  messages: number[];
  /** The calls that only looked something up, beside the state of the house. */
  lookUps: ExecutedCall[];
  /** What it said once it had seen the results of its calls. */
  closing: string;
  labels: Labels;
  /** The target declared that it waits for an answer. */
  isWaiting: boolean;
  /** It was still calling tools at the limit. */
  isEndless: boolean;
}

export interface PlayedTurn {
  request: Exchange;
  yes?: Exchange;
  /** The same request in a second conversation, and the "no" that answered it. */
  declined?: { request: Exchange; no?: Exchange };
}

export interface Transcript {
  /** A real house has more in it than the suite lists. */
  home: Home;
  turns: PlayedTurn[];
  /** Whether effects can be seen: `always` in a real house or through sure calls, `never` for a target that acts out of sight. */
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
