import type { OptionRow, OptionTypes, Reporter, Target } from '@rehearse/core';
import type { TargetSpec } from '@rehearse/targets';

/** `reference`, a name from the config, a spec such as `openai:MODEL`, or a target of your own. */
export type TargetChoice = TargetSpec | Target;

/** The types that only the platform's own options have, beside those that a domain may use. */
export interface ValueTypes extends OptionTypes {
  /** On the command line, these are separate words. */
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

/** The facts about a run that decide whether an option has any effect on it. */
export interface RunParts {
  /**
   * The scheme of every target and helper, such as `openai`, `module` or `reference`. Absent when they are unknown: in
   * a replay, on a worker, or for a target object.
   */
  schemes?: ReadonlySet<string>;
  hasReplies: boolean;
  /** The value of each option, by name. */
  values: Readonly<Record<string, unknown>>;
}

export interface Row extends OptionRow<keyof ValueTypes> {
  /** Set only where the spelling does not follow from the option's name. */
  flag?: string;
  short?: string;
  key?: string;
  default?: unknown;
  /** A lower bound that the value may not equal. */
  above?: number;
  /** The kinds of file that may set this option. The default is both. */
  storedIn?: readonly ('config' | 'lane')[];
  /**
   * Whether the repeat command includes it. Defaults to true, except for options that select cases or control results.
   */
  isRepeated?: boolean;
  /** Its value is also handed to the domains, in `context.options`. */
  reachesDomains?: boolean;
  /** Returns a warning if the option has no effect on this run, or its value is probably a mistake. */
  warning?(run: RunParts): string | false | undefined;
  /** Also warn when the value comes from the config. Off by default, since one config serves many kinds of run. */
  warnsOfConfig?: boolean;
}

/** A row with its derived fields, such as the flag and the config key, filled in. */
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
