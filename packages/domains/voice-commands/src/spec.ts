import type { Fault, JsonObject, Message, StopReason, Tool, ToolCall } from '@rehearse/core';
import type { ExpectedCall, Matcher, Mismatch } from '@rehearse/matchers';

type Awaitable<Value> = Value | Promise<Value>;

export interface ToolContext {
  /** What the user said, as it was heard. */
  utterance: string;
  /** The same object for a whole conversation, and a new one for each: keep a tool's state here. */
  state: JsonObject;
  signal: AbortSignal;
}

/** A call that is made without asking the model, and perhaps what to say about it. */
export interface PreRouted extends Pick<ToolCall, 'name' | 'arguments'> {
  text?: string;
}

/** What a tools module exports, by name or as its default. */
export interface Toolbox {
  tools: Tool[];
  /** Cases, written as in a suite. A suite with `examples: true` runs them after its own. */
  examples?: readonly object[];
  /** Runs a call for real. Throwing, or giving `{ error }` or `{ success: false }`, is the tool's error. */
  execute?(call: ToolCall, context: ToolContext): unknown;
  preRoute?(utterance: string): Awaitable<PreRouted | null | undefined>;
  /** Returns the arguments of a model's call as the app would repair them. These are what is judged. */
  postProcess?(call: ToolCall, utterance: string): Awaitable<JsonObject>;
}

export interface LoadedToolbox extends Toolbox {
  /** The tools shown to the assistant, if they differ from the schemas that calls are validated against. */
  offered?: Tool[];
  /** A module's text, so that an edit changes the corpus's fingerprint. */
  code?: string;
}

export interface Script {
  result?: unknown;
  /** The call fails with this. If there is a `result` too, a retry gets it. */
  error?: string;
}

export type ScriptedCall = ExpectedCall & Script;

/** One thing that the user says, and all that should follow. */
export interface Turn {
  utterance: string;
  /** The path of a recording of the utterance. */
  audio?: string;
  /** Empty when no call is expected. */
  calls: readonly ScriptedCall[];
  /** For `any_of`: each acceptable list of calls. `calls` is the first. */
  choices?: readonly (readonly ScriptedCall[])[];
  /** Any call that fits its schema is accepted, and gets this script. */
  anyCall?: Script;
  ordered?: boolean;
  allow?: readonly string[];
  never?: readonly (string | ExpectedCall)[];
  stopReason?: StopReason;
  /** Each is matched against all the turn's text. */
  reply?: readonly Matcher[];
  /** Matched against the question with which the turn ends. */
  question?: Matcher;
  /** Expectations in words, for a model judge or a person. */
  says?: readonly string[];
  silent?: boolean;
  /** Said only if the assistant asks before it has made the expected calls. */
  answerIfAsked?: string;
}

/** What the assistant did in a turn, for a `Rule`. */
export interface TurnBehaviour {
  /** Every call, with `raw_arguments` where they came as text. */
  calls: readonly ToolCall[];
  text: string;
  /** As the target declared it. */
  stopReason?: StopReason;
  /** Milliseconds since 1970. */
  playedAt: number;
}

/** Another tool's rule for judging a single turn. It replaces all of Rehearse's checks. */
export interface Rule {
  name: string;
  /** Warn wherever it passes what our own checks would fail. */
  lenient?: boolean;
  check(behaviour: TurnBehaviour, turn: Turn, tools: readonly Tool[]): Mismatch[];
}

export interface VoiceCase {
  /** Absent when the target brings its own tools, and there is then no schema to check against. */
  toolbox?: LoadedToolbox;
  turns: readonly Turn[];
  /** Calls get results and the assistant continues. Otherwise the case is judged on its first calls alone. */
  converses?: boolean;
  /** The most rounds of calls in one turn. */
  maxRounds?: number;
  /** Messages before the first utterance, such as a system prompt. */
  opening?: readonly Message[];
  context?: JsonObject;
  /** The time at which the case takes place, in milliseconds since 1970. */
  now?: number;
  /** Why the case still needs a person to write its expectation. Until then it is not played and has no verdict. */
  review?: string;
  /** What a tool gives when the turn scripts nothing for it, by the tool's name. */
  results?: JsonObject;
  category?: string;
  rule?: Rule;
  compat?: string;
}

export interface Round {
  text: string;
  calls: ToolCall[];
  /** As the target declared it. */
  stopReason?: StopReason;
  /** Its index in the transcript's messages. */
  message: number;
  /** What each call got back, as text. Empty where the calls went unanswered. */
  results: string[];
  /** The indices of the calls that got an error. */
  failed: number[];
}

export interface PlayedTurn {
  rounds: Round[];
  /** The assistant was still making calls when the round limit was reached. */
  cutOff?: boolean;
  /** The last calls got no results, because they were wrong or already decided the case. */
  stopped?: boolean;
}

/** Plain data, which is stored and may be judged again. */
export interface Transcript {
  /** Up to and including the first turn that failed on facts. */
  turns: PlayedTurn[];
  messages: Message[];
  playedAt: number;
  /** What answered: `pre_route`, `model`, or a label from the target. */
  layer?: string;
  postProcessed?: boolean;
  /** An error that ended the case after a turn whose wording had already failed. */
  fault?: Fault;
}
