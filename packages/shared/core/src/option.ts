/** The value that each type of option gives to the code that reads it. */
export interface OptionTypes {
  switch: boolean;
  text: string;
  /** In a config, a relative path is resolved from the config's folder. */
  path: string;
  /** A target other than the assistant, for `openHelper`. The audit, which calls no model, leaves it out. */
  helper: string;
  number: number;
  integer: number;
  /** Lists, which a flag separates by commas. */
  texts: string[];
  numbers: number[];
}

/** A run option. One named `maxWords` gives the flag `--max-words`, and the config and lane key `max_words`. */
export interface OptionRow<Type extends string = keyof OptionTypes> {
  type: Type;
  /** One line, for `--help` and for editors. */
  help: string;
  /** The word for its value in `--help`. */
  placeholder?: string;
  choices?: readonly string[];
  min?: number;
  max?: number;
  /**
   * Runs that differ in such an option cannot be resumed or merged together. Defaults to true for a domain's option.
   */
  changesVerdict?: boolean;
  /** The option allows real devices to move, so it must be passed on each run and cannot be set in a file. */
  isPermission?: boolean;
}

export interface DomainOptionRow extends OptionRow {
  /** `validate` and `audit` also take a `loading` option, and only `score` takes a `scoring` one. */
  stage?: 'loading' | 'playing' | 'scoring';
  /** `score` and `import` take it too. */
  alsoScoring?: boolean;
}

/**
 * The values of the options that reach a domain: the rows of the manifests, and the config's `options`. A domain types
 * its own options by augmenting this interface.
 */
export interface DomainOptions extends ReleasedOptions {
  [name: string]: unknown;
  /** The target that serves as a model judge. */
  judge?: string;
  /** Utterances go through speech. */
  full?: boolean;
}

/** Kept so that programs can read these options with types, without importing the domains that declare them. */
interface ReleasedOptions {
  tools?: string;
  home?: string;
  compat?: string;
  rephrase?: boolean;
  allowMotion?: boolean;
}
