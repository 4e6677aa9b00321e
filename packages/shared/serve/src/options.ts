import type { CallOutcome, Clock, ExecutedCall, Problem, Target, WorldApi } from '@rehearse/core';
import type { Script } from '@rehearse/mock-inference';

export interface ServeOptions {
  /** Serves each case's tools over MCP. */
  tools?: boolean;
  /** A domain's own API, served beside MCP. */
  api?: WorldApi;
  /** Answers the app's requests to its model. Their other settings reach it in `request.context`. */
  model?: Target;
  /** Faults to inject into the app's model. They restart in each conversation. */
  modelFaults?: Pick<Script, 'faults' | 'seed'>;
  /** By default, any free one. */
  port?: number;
  /** By default, a random one. The secrets in the other addresses follow from it. */
  token?: string;
  /** How long the app must be quiet after a reply before the turn ends. By default, 500 ms. */
  settleMs?: number;
  clock?: Clock;
  onSecret?(secret: string): void;
  onWarning?(problem: Problem): void;
  onCall?(call: ExecutedCall, outcome: CallOutcome): void;
}
