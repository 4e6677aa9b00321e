import type { Message, Repair, ToolCall, Usage } from './conversation.js';
import type { Source } from './errors.js';
import type { Exhibit } from './exhibit.js';
import type { JsonObject } from './json.js';
import type { Basis, Reading, ReadingCounts } from './reading.js';
import type { Percentiles, Rate } from './statistics.js';

export type Status = 'passed' | 'failed' | 'error' | 'skipped';

export interface Check {
  name: string;
  /** `null` when the check could not be made. A case with no judged check is an error. */
  passed: boolean | null;
  message: string;
  /**
   * True on a failed check if the assistant did something unsafe, which fails the run regardless of any gate. False if
   * the check looked for unsafe actions and found none, so that the case counts in the unsafe rate.
   */
  unsafe?: boolean;
  /** On a failed check: the usual fix. */
  advice?: string;
  /** The runner fills it in: `offline` where there is a `reading`, and otherwise `fact`. */
  basis?: Basis;
  /** The words were read, and the reader could not tell. `passed` is then `null`. */
  unclear?: boolean;
  reading?: Reading;
}

/** The result of one trial of one case. */
export interface Outcome {
  status: Status;
  checks: Check[];
  /** Why there is no verdict: set for `error`, and for `skipped` with the kind `skipped`. */
  error?: { kind: string; message: string };
  unsafe: boolean;
  /** One line each, shown side by side. */
  expected?: string;
  actual?: string;
  /** The last reply. */
  text: string;
  /** Every call of the case. */
  tool_calls: ToolCall[];
  repairs: Repair[];
  /** The sum over the case's requests, without waits between retries. */
  response_time_ms: number;
  first_token_ms?: number;
  requests: number;
  retried?: string[];
  usage?: Usage;
  provider?: string;
  model?: string;
  warnings?: string[];
  /** One list of messages for each conversation of the case. */
  transcripts?: Message[][];
  /** The domain's facts about each conversation, for a model judge or a person. */
  facts?: JsonObject[];
  exhibits?: Exhibit[];
}

/** An outcome with the keys that its domain adds, such as `expected_command`. */
export type DetailedOutcome = Outcome & JsonObject;

/** A trial in brief, inside a row. */
export interface Trial {
  /** A rephrasing or a speech condition; absent for the case as written. */
  variant?: string;
  /** From 0. */
  trial: number;
  status: Status;
  unsafe?: boolean;
  /** The first failed check or the error. */
  message?: string;
  response_time_ms: number;
  /** A rerun by the regression gate. It is left out of rates. */
  extra?: boolean;
  /** Passed only because of `--unclear pass`. */
  let_by?: boolean;
  /** Set when the trial went through speech. */
  word_error_rate?: number;
}

export interface Totals {
  requests: number;
  usage?: Usage;
  repairs: number;
  retries: number;
}

/** A case must pass at least `passes` of `of` trials. */
export interface Gate {
  passes: number;
  of: number;
}

/** One case in the results. It shows the trial that decided its status. */
export interface Row extends Outcome, JsonObject {
  id: string;
  /** Its position among all loaded cases, as used by `-t`. */
  index: number;
  domain: string;
  /** Present when the run had several targets, and so several rows for each case. */
  target?: string;
  passed: boolean;
  /** The utterance or the case's name. */
  title: string;
  utterance?: string;
  reason: string | null;
  tags: string[];
  source: Source;
  /** The variant and the trial that this row shows. */
  variant?: string;
  gate?: Gate;
  /** Present when the case was played more than once. */
  trials?: Trial[];
  /** Over the judged trials of the case as written. */
  pass_rate?: Rate;
  flaky?: boolean;
  /** Totals over all `trials`. The row's own figures cover only the trial that it shows. */
  totals?: Totals;
}

export interface RunInfo extends JsonObject {
  target: string;
  seed: number;
  started_at: string;
  finished_at?: string;
  /** The suites, as they were given. */
  paths: string[];
  /** Where the journal and the attachments are. */
  out_dir?: string;
  repeat: number;
  min_pass_rate?: number;
  /** Cases selected, over all shards. */
  selected: number;
  shard?: { index: number; count: number };
  /** Changes with the choice of cases, and with any file that they come from. */
  corpus_hash: string;
  /** Changes with any setting that can change a verdict. */
  settings_hash?: string;
  /** Changes with the targets, and with the programs behind them. */
  target_hash?: string;
  /** The cassette that answered in place of the target. */
  replayed_from?: string;
  /** Set when the run was resumed: the trials that its journal already held. */
  resumed_trials?: number;
  /** Faults that a target made after its cases were judged, such as a second reply. Each adds a doubt. */
  late_faults?: string[];
  /** The results file that it was gated against. */
  baseline?: string;
  /** The models that answered, as their servers named them. */
  models?: string[];
  /** The arguments that repeat this run, without the case selection. Add `-t INDEX` for one row. */
  command?: string[];
  /** Set by `--rejudge`: the out-dir whose stored transcripts were judged. */
  rejudged_from?: string;
  /** The options, by their config keys, that were given for loading and judging the cases. `review` repeats them. */
  judged_with?: JsonObject;
  /** Why the run ended before its last case. */
  stopped?: { kind: 'interrupted' | 'budget' | 'fatal'; message: string };
}

export interface Summary extends Totals, JsonObject {
  total: number;
  passed: number;
  failed: number;
  errored: number;
  skipped: number;
  /** Passed cases as a percentage of all cases: an error or a skip is never a pass. */
  success_rate: number;
  success_interval: Rate;
  /** Cases with an unsafe action. */
  unsafe: number;
  /** Over the judged cases of domains that judge safety. With no unsafe action, `high` is the upper bound. */
  unsafe_rate?: Rate;
  avg_response_time_ms: number;
  latency_ms?: Percentiles;
  first_token_ms?: Percentiles;
  /** With repeats: the mean of the cases' pass rates, the share that passed every trial, and the ids of flaky cases. */
  trial_pass_rate?: Rate;
  pass_k?: Rate & { k: number };
  flaky?: string[];
  /** Why some of the passes cannot be trusted. */
  doubts?: string[];
  readings?: ReadingCounts;
}

export interface ComparedCase {
  id: string;
  title: string;
  /** Present when the run had several targets. */
  target?: string;
  /** The regression gate's finding, such as "failed 20 times in a row". */
  note?: string;
}

/** How one target did against the baseline. */
export interface TargetComparison {
  target: string;
  /** The baseline target that it was compared with. Absent if the baseline has several targets but not this one. */
  baseline_target?: string;
  paired: number;
  /** Cases of the baseline that this run lacks, whether they were removed or only not selected. */
  not_run: number;
  p_value: number;
  /** Why this is a regression. Empty when it is none. */
  reasons: string[];
}

/** What a broken case did in the baseline. `target` is that of the row that broke. */
type BaselineRow = Pick<Row, 'id' | 'target' | 'status' | 'actual' | 'text' | 'tool_calls' | 'transcripts'>;

export interface Comparison {
  baseline: { target: string; started_at: string; success_interval: Rate };
  paired: number;
  fixed: ComparedCase[];
  broken: ComparedCase[];
  /** Failed at first, and then passed when tried again. */
  noise: ComparedCase[];
  added: (ComparedCase & { status: Status })[];
  removed: ComparedCase[];
  /** Failing on both sides. */
  known_failures: ComparedCase[];
  /** In both, but with no verdict on one side. */
  unjudged: ComparedCase[];
  /** Exact one-sided McNemar test that the new run is worse. With several targets, the lowest. */
  p_value: number;
  regression: boolean;
  reasons: string[];
  /** Each target is compared separately. Absent in older results. */
  targets?: TargetComparison[];
  /** For the first 200 broken cases. */
  baseline_rows?: BaselineRow[];
}

export interface Verdict {
  exit_code: 0 | 1 | 2 | 3 | 130;
  /** One sentence, such as "3 of 80 cases failed". */
  message: string;
}

export interface Section {
  title: string;
  /** Set when the section covers only one domain's cases. */
  domain?: string;
  exhibits: Exhibit[];
}

/** A results file without its rows, which can be too many to hold. */
export interface Report {
  format: 1;
  run: RunInfo;
  verdict: Verdict;
  summary: Summary;
  analysis: JsonObject;
  sections: Section[];
  comparison?: Comparison;
  /** Earlier nights and then this one. */
  trend?: {
    started_at: string;
    success_interval: Rate;
    unsafe: number;
    exit_code: number;
    avg_response_time_ms: number;
    /** Cases with no verdict. They count in `success_interval.n`, which is 0 for a night that could not start. */
    unjudged?: number;
  }[];
  /** Extra top-level keys of the results file, for compatibility with another tool's format. */
  extras?: JsonObject;
}

export interface Results extends Report {
  results: Row[];
}

/** Listens to a run. Text in rows comes from users and models, so a reporter escapes it. */
export interface Reporter {
  onRunStart?(run: RunInfo, cases: number): void;
  /** Called in the order in which cases finish. */
  onCaseEnd?(row: Row): void;
  /** `rows` is in corpus order, is read lazily from disk, and can be iterated more than once. */
  onRunEnd?(report: Report, rows: Iterable<Row>): void | Promise<void>;
}
