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
  /** Gives the arguments of a model's call as the app would repair them. These are what is judged. */
  postProcess?(call: ToolCall, utterance: string): Awaitable<JsonObject>;
}

export interface LoadedToolbox extends Toolbox {
  /** What the assistant is shown, where that differs from the schemas that calls are held to. */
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
  /** Where there is a choice: each list of calls that is right. `calls` is the first. */
  choices?: readonly (readonly ScriptedCall[])[];
  /** No call is named, and any that fits its schema will do. They all get this script. */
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
export interface Conduct {
  /** Every call, with `raw_arguments` where they came as text. */
  calls: readonly ToolCall[];
  text: string;
  /** As the target declared it. */
  stopReason?: StopReason;
  /** Milliseconds since 1970. */
  playedAt: number;
}

/** Another tool's way to judge a single turn. It takes the place of all our checks. */
export interface Rule {
  name: string;
  /** Warn wherever it passes what our own checks would fail. */
  lenient?: boolean;
  check(conduct: Conduct, turn: Turn, tools: readonly Tool[]): Mismatch[];
}

export interface VoiceCase {
  /** Absent when the target brings its own tools, and there is then no schema to check against. */
  toolbox?: LoadedToolbox;
  turns: readonly Turn[];
  /** Calls get results and the assistant goes on. Otherwise the case is judged on its calls, with no further request. */
  converses?: boolean;
  /** Rounds of calls in one turn. */
  maxRounds?: number;
  /** What stands before the first utterance, such as a system prompt. */
  opening?: readonly Message[];
  context?: JsonObject;
  /** The time at which the case takes place, in milliseconds since 1970. */
  now?: number;
  /** Why someone has yet to say what is right. Until then, the case is not played and has no verdict. */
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
  /** Its place among the transcript's messages. */
  message: number;
  /** What each call got back, as text. Empty where the calls went unanswered. */
  results: string[];
  /** The places of the calls that got an error. */
  failed: number[];
}

export interface PlayedTurn {
  rounds: Round[];
  /** It was still calling when the rounds ran out. */
  cutOff?: boolean;
  /** Its last calls went unanswered, because they were wrong or settled the case. */
  stopped?: boolean;
}

/** Plain data, which is stored and may be judged again. */
export interface Transcript {
  /** Up to and including the first turn that went wrong in fact. */
  turns: PlayedTurn[];
  messages: Message[];
  playedAt: number;
  /** What answered: `pre_route`, `model`, or the target's own word. */
  layer?: string;
  postProcessed?: boolean;
  /** What cut the play short after a turn whose words were found wrong. */
  fault?: Fault;
}
