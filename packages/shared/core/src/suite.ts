import type { Problem, Source } from './errors.js';
import type { JsonObject } from './json.js';
import type { DomainOptionRow, DomainOptions } from './option.js';
import type { Gate } from './results.js';

export type KeyPath = readonly PropertyKey[];

/** A value from a user's file, with its source location. */
export interface Located<Value = unknown> {
  readonly value: Value;
  readonly file: string;
  /** From a table, where every cell is text and its type must be inferred. */
  readonly tabular?: boolean;
  /** The line of the value at `path`, or of the closest thing around it. */
  lineOf(path?: KeyPath): number | undefined;
}

/** How a domain reads files and reports on them. Nothing here throws, so that all problems show in one go. */
export interface LoadContext {
  readonly options: DomainOptions;
  /**
   * Reads a YAML, JSON, JSONL or CSV file, with caching. `path` is relative to the file in `from`, or else to the
   * working directory. Files read this way are watched by `--watch`, and are not loaded as suites.
   */
  read(path: string, from?: Source): Located | undefined;
  readText(path: string, from?: Source): { file: string; text: string } | undefined;
  readBytes(path: string, from?: Source): { file: string; bytes: Uint8Array } | undefined;
  error(problem: Problem): void;
  warn(problem: Problem): void;
}

export interface SuiteSource {
  /** The suite's `name`, or else its file's name without the extension. */
  readonly name: string;
  /** The whole file. A domain that reads an outside format starts here. */
  readonly document: Located;
  /** The suite's own keys, without `domain`, `name`, `cases` and the others that every suite has. */
  readonly settings: Located<JsonObject>;
  readonly cases: readonly Located[];
}

/** A case as its domain reads it. The loader adds the rest. */
export interface CaseDraft<Spec = unknown> {
  id?: string;
  /** What the assistant is given, without any expectation. The default id comes from it. */
  inputs: unknown;
  /** The utterance or the case's name. */
  title: string;
  utterance?: string;
  reason?: string;
  tags?: string[];
  /** The names that `-c` selects it by: expected tools and a category. */
  groups?: string[];
  gate?: Gate;
  /** Why it is not to be played. */
  skip?: string;
  source: Source;
  /**
   * Everything that `perform` and `judge` need. Share large parts, such as tools, between cases instead of copying
   * them.
   */
  spec: Spec;
}

export interface Case<Spec = unknown> extends Omit<CaseDraft<Spec>, 'inputs'> {
  id: string;
  index: number;
  domain: string;
  tags: string[];
  groups: string[];
}

/** All that is needed to recognise a domain's files without loading it. */
export interface DomainManifest {
  readonly name: string;
  readonly description: string;
  /** The keys of its cases, in every accepted spelling. A bare list goes to the domain that knows most of its keys. */
  readonly caseKeys: readonly string[];
  /** False if the target answers with data rather than words, so that judges and rulings do not apply. */
  readonly hasReplies?: boolean;
  /** Its run options, by the names under which it reads them from `context.options`. */
  readonly options?: Readonly<Record<string, DomainOptionRow>>;
  /** Identifies a file in a third-party format as a suite, or as a support file such as tools, a home or a world. */
  recognise?(file: { path: string; value: unknown }): 'suite' | 'support' | undefined;
}
