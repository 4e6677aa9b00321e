import type { OptionRow, OptionTypes, Reporter, Target } from '@rehearse/core';
import type { TargetSpec } from '@rehearse/targets';

/** `reference`, a name from the config, a spec such as `openai:MODEL`, or a target of your own. */
export type TargetChoice = TargetSpec | Target;

/** The types that only the platform's own options have, beside those that a domain may use. */
export interface ValueTypes extends OptionTypes {
  /** A flag takes these as separate words. */
  names: readonly string[];
  indices: readonly number[];
  targets: TargetChoice | readonly TargetChoice[];
  headers: Record<string, string>;
  prices: { input: number; output: number };
  shard: { index: number; count: number };
  reporters: readonly (string | Reporter)[];
}

/** A command takes whole groups, and `--help` lists them in this order. */
export const GROUP_TITLES = {
  cases: 'Choosing cases',
  part: 'Choosing cases',
  loading: 'Loading suites',
  scoring: 'Scoring',
  target: 'The target',
  serving: 'An app that runs its own loop',
  playing: 'Playing',
  reading: 'Reading replies',
  speech: 'Speech',
  results: 'Results',
} as const;

export type OptionGroup = keyof typeof GROUP_TITLES;

/** What a run is made of, for telling whether it has a use for an option. */
export interface RunParts {
  /**
   * Of every target and helper, such as `openai`, `module` or `reference`. Absent when nothing is known of what they do
   * with an option: in a replay, on a worker, or for a target that a program made.
   */
  schemes?: ReadonlySet<string>;
  hasReplies: boolean;
  /** The value of each option, by name. */
  values: Readonly<Record<string, unknown>>;
}

export interface Row extends OptionRow<keyof ValueTypes> {
  /** Where these do not follow from the name. */
  flag?: string;
  short?: string;
  key?: string;
  default?: unknown;
  /** A lower bound that the value may not equal. */
  above?: number;
  /** The files that may hold it. The default is both. */
  storedIn?: readonly ('config' | 'lane')[];
  /** Whether the command that repeats one case keeps it. The default is yes, but for choosing cases and for results. */
  isRepeated?: boolean;
  /** Its value is also handed to the domains, in `context.options`. */
  reachesDomains?: boolean;
  /** Why a run has no use for it, or why its value is probably a slip. */
  warning?(run: RunParts): string | false | undefined;
  /** It also warns of a value from the config. Most rows do not, since a config serves many runs. */
  warnsOfConfig?: boolean;
}

/** A row with all that follows from its name and its place in the table. */
export interface RunOption extends Row {
  name: string;
  flag: string;
  key: string;
  group: OptionGroup;
  storedIn: readonly ('config' | 'lane')[];
  isRepeated: boolean;
  /** The key of `run()`'s options under which its value is nested, if any. */
  within?: 'options' | 'speech';
  /** The domains that declare it. Absent for the platform's own. */
  domains?: readonly string[];
  alsoScoring?: boolean;
}

export type Rows = Readonly<Record<string, Row>>;
export type ValuesOf<Table extends Rows> = { -readonly [Name in keyof Table]?: ValueTypes[Table[Name]['type']] };
