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

/** Gives the words that reach the assistant: the same ones, unless the run goes through speech. */
export type Hear = (
  utterance: string,
  options?: { /** The path of a recorded WAV. */ audio?: string },
) => Promise<string>;

export interface PerformContext {
  readonly target: { readonly name: string; readonly capabilities: Capabilities };
  open(): Promise<Conversation>;
  /** Talks to another target, such as a model judge. Its time and calls are not the assistant's. */
  openHelper(target: string): Promise<Conversation>;
  hear: Hear;
  /** Seeded by the run's seed, the case, the variant and the trial. */
  readonly random: Random;
  readonly clock: Clock;
  readonly signal: AbortSignal;
  readonly options: DomainOptions;
  /**
   * Reports an unsafe action at once. It stands even if the target then crashes or times out, so that an outage
   * cannot hide it.
   */
  flagUnsafe(check: { name: string; message: string }): void;
}

export interface Judgement {
  checks: Check[];
  /** Why the case turned out not to be playable. */
  skipped?: string;
  /** The error that cut the case short, when `perform` kept what came before it. A failed check still fails the case. */
  fault?: unknown;
  /** For a model judge, beside the calls and results in the transcripts: one entry for each conversation. */
  facts?: JsonObject[];
  expected?: string;
  actual?: string;
  /** Findings that inform and do not fail. */
  warnings?: string[];
  /** Keys for the result row. */
  details?: JsonObject;
  exhibits?: Exhibit[];
  attachments?: Attachment[];
  /** These three replace what the runner saw. */
  transcripts?: Message[][];
  text?: string;
  tool_calls?: ToolCall[];
}

/** Gives a check as it stands once the judge and the rulings have been heard. */
export type Settle = (check: Check) => Check;

export interface TallyResult {
  /** Keys for the results' `summary` and `analysis`. */
  summary?: JsonObject;
  analysis?: JsonObject;
  /** Keys for the top level of the results. */
  extras?: JsonObject;
  /** Why passes cannot be trusted, where only the rows together show it. A run with a doubt is never green. */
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
  /** `right` must pass, or the case cannot be audited. Each of `wrong` must not. */
  assistants(testCase: Case<Spec>): { right?: Target; wrong: WrongAssistant[] };
  /** Looks at the cases together. Exact duplicates are found without it. */
  review?(cases: readonly Case<Spec>[]): AuditFinding[];
}

export interface Starter {
  /** By name. */
  files: Record<string, string>;
  /** What the user should check, such as what could not be told from the source. */
  notes: string[];
}

/** A kind of test, as a plug-in. */
export interface Domain<Spec = unknown, Transcript = unknown> {
  readonly name: string;
  /** Its checks can find unsafe actions, so its cases count towards the bound on them. */
  readonly judgesSafety?: boolean;
  load(suite: SuiteSource, context: LoadContext): CaseDraft<Spec>[] | Promise<CaseDraft<Spec>[]>;
  /** Plays the case. It lets a `TargetError` through, and the case then ends in `error`. */
  perform(testCase: Case<Spec>, context: PerformContext): Promise<Transcript>;
  /**
   * Pure: the same case and transcript give the same judgement. The runner itself applies a judge's or a person's
   * answers to the checks. `settle` gives them early, for scores and labels that follow from a reading.
   */
  judge(testCase: Case<Spec>, transcript: Transcript, settle?: Settle): Judgement;
  /**
   * All of the case that decides what the assistant is given. A stored transcript is judged again only while this is
   * unchanged. The default is the whole `spec`.
   */
  inputsOf?(testCase: Case<Spec>): unknown;
  /** The request that a format-1 cassette holds for this transcript's model judge. */
  formerJudgeRequest?(testCase: Case<Spec>, transcript: Transcript): Message[] | undefined;
  /** The row keys that come from the case alone, so that rows with no verdict have them too. */
  describe?(testCase: Case<Spec>): { expected?: string; details?: JsonObject };
  /** Other ways to put the case, each with the expectation that follows. All must pass for the case to pass. */
  variants?(testCase: Case<Spec>, context: { random: Random; options: DomainOptions }): { name: string; spec: Spec }[];
  tally?(): Tally;
  /** An API of its own through which `--serve` serves its worlds, beside MCP. */
  worldApi?(): Promise<WorldApi>;
  /** The default target: a small real assistant that never sees expectations. */
  reference?(): Promise<Target>;
  audit?: DomainAudit<Spec>;
  /** The JSON Schema of a suite file, for editors. */
  jsonSchema?(): JsonObject;
  /** The files that `rehearse init` writes, by name. */
  starter?(): Record<string, string>;
  /** The same for `init --from`, from a file's data or from what was read of a running system. */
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
  /** Plays and judges the case; it may be called again, as to try the text alone. It does not reject on an outage. */
  play(hear: Hear): Promise<DetailedOutcome>;
}

/** Stands between the cases and the assistant in every domain, as speech does. */
export interface Stage {
  readonly name: string;
  /** Each case with an utterance is played under each of these. The first is the plain one. */
  readonly conditions: readonly string[];
  run(trial: StageTrial): Promise<{ outcome: DetailedOutcome; attachments?: Attachment[] }>;
  close?(): Promise<void>;
}
