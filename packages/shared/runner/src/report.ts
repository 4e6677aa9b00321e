import type {
  Comparison,
  Domain,
  Exhibit,
  JsonObject,
  Report,
  Row,
  RunInfo,
  Section,
  Summary,
  Tally,
} from '@rehearse/core';
import { SummaryTally } from './summary.js';
import { VerdictTally, verdictOf } from './verdict.js';

export interface ReportOptions {
  /** A row whose domain is missing here still counts in the totals. */
  domains: ReadonlyMap<string, Domain>;
  /** Tallies that see the rows of every domain, by the title of their section. */
  tallies?: Readonly<Record<string, () => Tally>>;
  comparison?: Comparison;
  /** Doubts from the original run, raised by domains that are missing from `domains`. */
  doubts?: readonly string[];
}

type TargetFigures = Pick<Report, 'summary' | 'analysis' | 'sections' | 'extras'>;
/** The exit code that a target would have had by itself. */
type ExitCodeOf = (target: string, tally: VerdictTally, summary: Summary) => number;

/** Derives every figure from the rows, in one pass, so a resumed or merged run gives what a plain one does. */
export function buildReport(run: RunInfo, rows: Iterable<Row>, options: ReportOptions): Report {
  const overall = new SummaryTally(run.repeat);
  const byTarget = new Map<string | undefined, TargetTally>();
  const models = new Set<string>();
  for (const row of rows) {
    const tally = byTarget.get(row.target) ?? new TargetTally(run.repeat, options);
    byTarget.set(row.target, tally);
    tally.add(row);
    if (row.target !== undefined) overall.add(row, options.domains.get(row.domain)?.judgesSafety === true);
    if (row.model !== undefined) models.add(row.model);
  }
  const { comparison } = options;
  const doubtsWith = ({ doubts = [] }: Summary): string[] => [
    ...new Set([...doubts, ...(options.doubts ?? []), ...(run.late_faults ?? [])]),
  ];
  const exitCodeOf: ExitCodeOf = (name, tally, own) =>
    verdictOf(run, new Map([[name, tally]]), doubtsWith(own), comparison).exit_code;
  const figures = byTarget.get(undefined)?.finish() ?? sideBySide(overall.finish(), byTarget, exitCodeOf);
  const summary = withDoubts(figures.summary, doubtsWith(figures.summary));
  const tallies = new Map([...byTarget].map(([name, { verdict }]) => [name, verdict]));
  return {
    format: 1,
    run: models.size === 0 ? run : { ...run, models: [...models].sort() },
    verdict: verdictOf(run, tallies, summary.doubts, comparison),
    ...figures,
    summary,
    analysis: { command_success_rates: {}, confusion_matrix: {}, ...figures.analysis },
    comparison,
  };
}

class TargetTally {
  readonly verdict = new VerdictTally();
  private readonly summary: SummaryTally;
  private readonly byDomain = new Map<string, { summary: SummaryTally; own?: Tally }>();
  private readonly shared: [title: string, tally: Tally][];

  constructor(
    private readonly repeat: number,
    private readonly options: ReportOptions,
  ) {
    this.summary = new SummaryTally(repeat);
    this.shared = Object.entries(options.tallies ?? {}).map(([title, create]) => [title, create()]);
  }

  add(row: Row): void {
    const domain = this.options.domains.get(row.domain);
    const tallies = this.byDomain.get(row.domain) ?? { summary: new SummaryTally(this.repeat), own: domain?.tally?.() };
    this.byDomain.set(row.domain, tallies);
    for (const summary of [this.summary, tallies.summary]) summary.add(row, domain?.judgesSafety === true);
    this.verdict.add(row);
    tallies.own?.add(row);
    for (const [, tally] of this.shared) tally.add(row);
  }

  finish(): TargetFigures {
    const own = [...this.byDomain].flatMap(([name, { own }]) => (own ? [[name, own] as const] : []));
    const parts = [
      ...own.map(([domain, tally]) => ({ heading: { title: domain, domain }, ...tally.finish() })),
      ...this.shared.map(([title, tally]) => ({ heading: { title }, ...tally.finish() })),
    ];
    const merged = (key: 'summary' | 'analysis' | 'extras'): JsonObject =>
      Object.assign({}, ...parts.map((part) => part[key]));
    const sections: Section[] = parts
      .filter((part) => part.exhibits.length > 0)
      .map(({ heading, exhibits }) => ({ ...heading, exhibits }));
    const domains = [...this.byDomain].map(([name, { summary }]) => [name, summary.finish()] as const);
    if (domains.length > 1)
      sections.push({ title: 'Domains', exhibits: [summaryTable('By domain', 'Domain', domains)] });
    const summary = withDoubts(
      this.summary.finish(),
      parts.flatMap(({ doubt }) => doubt ?? []),
    );
    const extras = merged('extras');
    return {
      // `summary` is assigned twice, so that its keys come first and no domain can overwrite them.
      summary: Object.assign({}, summary, merged('summary'), summary),
      analysis: { ...merged('analysis'), domains: Object.fromEntries(domains) },
      sections,
      extras: Object.keys(extras).length > 0 ? extras : undefined,
    };
  }
}

function withDoubts(summary: Summary, doubts: string[]): Summary {
  return doubts.length > 0 ? { ...summary, doubts } : summary;
}

function sideBySide(
  summary: Summary,
  byTarget: ReadonlyMap<string | undefined, TargetTally>,
  exitCodeOf: ExitCodeOf,
): TargetFigures {
  const targets = [...byTarget].map(([name = '', tally]) => ({ name, verdict: tally.verdict, ...tally.finish() }));
  const table = summaryTable(
    'Side by side',
    'Target',
    targets.map(({ name, summary }) => [name, summary] as const),
  );
  const sections = targets.flatMap(({ name, sections }) =>
    sections.map((section) => ({ ...section, title: `${section.title} (${name})` })),
  );
  const doubts = targets.flatMap(({ name, summary }) => (summary.doubts ?? []).map((doubt) => `${name}: ${doubt}`));
  return {
    summary: withDoubts(summary, doubts),
    analysis: {
      targets: Object.fromEntries(
        targets.map(({ name, verdict, summary, analysis }) => [
          name,
          { exit_code: exitCodeOf(name, verdict, summary), summary, analysis },
        ]),
      ),
    },
    sections: [...sections, { title: 'Targets', exhibits: [table] }],
  };
}

function summaryTable(title: string, heading: string, entries: readonly (readonly [string, Summary])[]): Exhibit {
  const columns: [string, (summary: Summary) => Summary['success_interval'] | number | undefined][] = [
    ['Pass rate', (summary) => summary.success_interval],
    ['Passed', (summary) => summary.passed],
    ['Failed', (summary) => summary.failed],
    ['Errors', (summary) => summary.errored],
    ['Skipped', (summary) => summary.skipped || undefined],
    ['Unsafe', (summary) => summary.unsafe_rate && summary.unsafe],
    ['Median ms', (summary) => summary.latency_ms?.p50],
    ['Tokens', ({ usage }) => usage && usage.input_tokens + usage.output_tokens],
    ['Cost', (summary) => summary.usage?.cost],
  ];
  const used = columns.filter(([, cell]) => entries.some(([, summary]) => cell(summary) !== undefined));
  return {
    kind: 'table',
    title,
    columns: [heading, ...used.map(([name]) => name)],
    rows: entries.map(([name, summary]) => [name, ...used.map(([, cell]) => cell(summary) ?? null)]),
    alerts: entries.flatMap(([, summary], position) => (summary.unsafe > 0 ? [position] : [])),
  };
}
