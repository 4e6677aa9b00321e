import type { Message, Reply, Request, ToolCall } from './conversation.js';
import type { Problem } from './errors.js';
import type { Attachment, Exhibit } from './exhibit.js';
import type { JsonObject } from './json.js';
import type { DomainOptions } from './option.js';
import type { Random } from './random.js';
import type { Check, DetailedOutcome, Row } from './results.js';
import type { Case, CaseDraft, LoadContext, Located, SuiteSource } from './suite.js';
import type { Capabilities, Devices, Recording, Target } from './target.js';
import type { Clock } from './time.js';
import type { World, WorldApi } from './world.js';

/** A session as a domain sees it. The runner times it, keeps its calls, and closes it. */
export interface Conversation {
  /** The reply has `latency_ms`, and an id on every call. A target that is `served` makes its calls in `world`. */
  send(request: Request, world?: World): Promise<Reply & { latency_ms: number }>;
  devices?: Devices;
  recording?: Recording;
  /** Frees the target early, which matters when it takes one session at a time. */
  close(): Promise<void>;
}

/** Returns the words that reach the assistant: the utterance itself, or its transcription in a speech run. */
export type Hear = (
  utterance: string,
  options?: { /** The path of a recorded WAV. */ audio?: string },
) => Promise<string>;

export interface PerformContext {
  readonly target: { readonly name: string; readonly capabilities: Capabilities };
  open(): Promise<Conversation>;
  /**
   * Opens a conversation with another target, such as a model judge. Its time and calls do not count as the
   * assistant's.
   */
  openHelper(target: string): Promise<Conversation>;
  hear: Hear;
  /** Seeded by the run's seed, the case, the variant and the trial. */
  readonly random: Random;
  readonly clock: Clock;
  readonly signal: AbortSignal;
  readonly options: DomainOptions;
  /** Reports an unsafe action immediately, so that a later crash or time-out cannot hide it. */
  flagUnsafe(check: { name: string; message: string }): void;
}

export interface Judgement {
  checks: Check[];
  /** Why the case turned out not to be playable. */
  skipped?: string;
  /**
   * The error that ended the case early, if `perform` kept a partial transcript. A failed check still fails the case.
   */
  fault?: unknown;
  /** Extra facts for a model judge, besides the transcripts' calls and results. One entry for each conversation. */
  facts?: JsonObject[];
  expected?: string;
  actual?: string;
  /** Findings that are reported but do not fail the case. */
  warnings?: string[];
  /** Keys for the result row. */
  details?: JsonObject;
  exhibits?: Exhibit[];
  attachments?: Attachment[];
  /** When set, this and the next two fields replace what the runner recorded. */
  transcripts?: Message[][];
  text?: string;
  tool_calls?: ToolCall[];
}

/** Returns the check with the model judge's answer and any person's ruling applied. */
export type Settle = (check: Check) => Check;

export interface TallyResult {
  /** Keys for the results' `summary` and `analysis`. */
  summary?: JsonObject;
  analysis?: JsonObject;
  /** Keys for the top level of the results. */
  extras?: JsonObject;
  /** A reason to distrust the passes that only shows across all rows. A run with a doubt never passes. */
  doubt?: string;
  exhibits: Exhibit[];
}

/** Adds rows up one at a time. It sees only rows, so merged shards give the same figures as one run. */
export interface Tally {
  add(row: Row): void;
  finish(): TallyResult;
}

export interface WrongAssistant {
  /** Such as `swapped_arguments`. */
  kind: string;
  /** What it does wrong in this case. */
  description: string;
  /** The expectation that would catch it. */
  remedy: string;
  target: Target;
}

export interface AuditFinding extends Problem {
  kind: 'uncovered' | 'duplicate' | 'contradiction';
}

export interface DomainAudit<Spec> {
  /** `right` must pass, or the case cannot be audited. Every assistant in `wrong` must fail. */
  assistants(testCase: Case<Spec>): { right?: Target; wrong: WrongAssistant[] };
  /** Finds problems across cases. The runner already finds exact duplicates. */
  review?(cases: readonly Case<Spec>[]): AuditFinding[];
}

export interface Starter {
  /** File contents by file name. */
  files: Record<string, string>;
  /** What the user should check, such as anything that could not be inferred from the source. */
  notes: string[];
}

/** A kind of test, as a plug-in. */
export interface Domain<Spec = unknown, Transcript = unknown> {
  readonly name: string;
  /** True if its checks can find unsafe actions. Its cases then count towards the unsafe rate. */
  readonly judgesSafety?: boolean;
  load(suite: SuiteSource, context: LoadContext): CaseDraft<Spec>[] | Promise<CaseDraft<Spec>[]>;
  /** Plays the case. It lets a `TargetError` through, and the case then ends in `error`. */
  perform(testCase: Case<Spec>, context: PerformContext): Promise<Transcript>;
  /**
   * Must be pure: the same case and transcript give the same judgement. The runner applies a model judge's or a
   * person's answers to the checks afterwards. Call `settle` to get them earlier, for scores that depend on a reading.
   */
  judge(testCase: Case<Spec>, transcript: Transcript, settle?: Settle): Judgement;
  /**
   * The parts of the case that decide what the assistant is given. A stored transcript can be judged again only while
   * they are unchanged. The default is the whole `spec`.
   */
  inputsOf?(testCase: Case<Spec>): unknown;
  /** The judge request that a format-1 cassette recorded for this transcript, so that it can be replayed. */
  legacyJudgeRequest?(testCase: Case<Spec>, transcript: Transcript): Message[] | undefined;
  /** The row keys that come from the case alone, so that rows with no verdict have them too. */
  describe?(testCase: Case<Spec>): { expected?: string; details?: JsonObject };
  /** Rephrasings of the case, each with its own expectation. All must pass for the case to pass. */
  variants?(testCase: Case<Spec>, context: { random: Random; options: DomainOptions }): { name: string; spec: Spec }[];
  tally?(): Tally;
  /** An API that `--serve` offers for this domain's worlds, in addition to MCP. */
  worldApi?(): Promise<WorldApi>;
  /** The default target: a small real assistant that never sees expectations. */
  reference?(): Promise<Target>;
  audit?: DomainAudit<Spec>;
  /** The JSON Schema of a suite file, for editors. */
  jsonSchema?(): JsonObject;
  /** The files that `rehearse init` writes, by name. */
  starter?(): Record<string, string>;
  /** The starter files for `init --from`, built from a file or from a snapshot of a running system. */
  starterFrom?(source: Located): Promise<Starter>;
}

export interface StageTrial {
  testCase: Case;
  /** One of the stage's conditions. */
  condition: string;
  trial: number;
  seed: number;
  signal: AbortSignal;
  timeoutMs: number;
  /**
   * Plays and judges the case. May be called again, for example to try the text without speech. An outage gives an
   * `error` outcome rather than a rejection.
   */
  play(hear: Hear): Promise<DetailedOutcome>;
}

/** A step between the cases and the assistant, for every domain. Speech is one. */
export interface Stage {
  readonly name: string;
  /** Each case with an utterance is played under each of these. The first is the unmodified condition. */
  readonly conditions: readonly string[];
  run(trial: StageTrial): Promise<{ outcome: DetailedOutcome; attachments?: Attachment[] }>;
  close?(): Promise<void>;
}
