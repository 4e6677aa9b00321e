import { InputError, type Problem, type Report, type Row, type RunInfo } from '@rehearse/core';
import type { StoredResults } from './read.js';

type SharedFields = Readonly<Record<string, (report: Report) => unknown>>;

/** What must be equal in all shards of one run. The keys are used in error messages. */
const SHARED: SharedFields = {
  'number of shards': ({ run }) => run.shard?.count ?? 1,
  corpus: ({ run }) => run.corpus_hash,
  target: ({ run }) => run.target,
  seed: ({ run }) => run.seed,
  'number of repeats': ({ run }) => run.repeat,
  'choice of settings': ({ run }) => run.settings_hash,
  temperature: ({ run }) => run.temperature,
  'use of --replay': ({ run }) => run.replayed_from !== undefined,
};

/** Gate options given to the merge. The shards may then differ in them. */
export interface OwnGates {
  minPassRate?: number;
  baseline?: string;
}

function sharedFields(shards: readonly StoredResults[], gates: OwnGates): SharedFields {
  const traits = { ...SHARED };
  if (gates.minPassRate === undefined) traits['minimum pass rate'] = ({ run }) => run.min_pass_rate;
  if (gates.baseline === undefined) traits.baseline = ({ comparison }) => comparison?.baseline.started_at;
  // Older results lack the hash.
  const known = shards.find(({ report }) => report.run.target_hash !== undefined)?.report.run.target_hash;
  traits["target's program"] = ({ run }) => run.target_hash ?? known;
  return traits;
}

/** Every `count`th case, so that slow neighbours spread out. `index` starts at 1. */
export function takeShard<Item>(items: readonly Item[], shard: { index: number; count: number }): Item[] {
  return items.filter((_, position) => position % shard.count === shard.index - 1);
}

/** Combines shards into one run and its rows. Throws if a shard is missing, repeated or from another run. */
export function mergeShards(
  shards: readonly StoredResults[],
  gates: OwnGates = {},
): { run: RunInfo; rows: Iterable<Row> } {
  const [first] = shards;
  if (first === undefined) throw new InputError('there is no results file to merge');
  const problems = shardProblems(first, shards, sharedFields(shards, gates));
  if (problems.length > 0) throw new InputError(problems);

  const runs = shards.map(({ report }) => report.run).sort((left, right) => indexOf(left) - indexOf(right));
  const stops = runs.flatMap(({ stopped }) => stopped ?? []);
  const lateFaults = runs.flatMap(({ late_faults }) => late_faults ?? []);
  const resumed = runs.flatMap(({ resumed_trials }) => resumed_trials ?? []);
  const run: RunInfo = {
    ...(runs[0] as RunInfo),
    started_at: runs.map(({ started_at }) => started_at).sort()[0] ?? '',
    finished_at: runs
      .map(({ finished_at }) => finished_at)
      .sort()
      .at(-1),
    shard: undefined,
    stopped: ['interrupted', 'fatal'].flatMap((worst) => stops.filter(({ kind }) => kind === worst))[0] ?? stops[0],
    late_faults: lateFaults.length > 0 ? lateFaults : undefined,
    resumed_trials: resumed.length > 0 ? resumed.reduce((sum, trials) => sum + trials) : undefined,
  };
  return { run, rows: { [Symbol.iterator]: (): Iterator<Row> => inCorpusOrder(shards) } };
}

function indexOf(run: RunInfo): number {
  return run.shard?.index ?? 1;
}

function shardProblems(first: StoredResults, shards: readonly StoredResults[], traits: SharedFields): Problem[] {
  const problems: Problem[] = [];
  const count = first.report.run.shard?.count ?? 1;
  const seen = new Map<number, string>();
  for (const { file, report } of shards) {
    const differing = Object.entries(traits).filter(([, of]) => of(report) !== of(first.report));
    const index = indexOf(report.run);
    if (differing.length > 0) {
      const message =
        `it is not from the same run as ${first.file}: ` +
        `the ${differing.map(([name]) => name).join(' and the ')} differs`;
      problems.push({ file, message });
    } else if (seen.has(index)) {
      problems.push({ file, message: `shard ${index}/${count} is given twice, here and in ${seen.get(index)}` });
    }
    seen.set(index, file);
  }
  const missing = Array.from({ length: count }, (_, position) => position + 1).filter((index) => !seen.has(index));
  for (const index of missing)
    problems.push({ message: `shard ${index}/${count} is missing`, remedy: 'give the results of every shard' });
  return problems;
}

function* inCorpusOrder(shards: readonly StoredResults[]): Generator<Row> {
  const queues = shards.map(({ rows }) => {
    const iterator = rows[Symbol.iterator]();
    return { iterator, next: iterator.next() };
  });
  for (;;) {
    const waiting = queues.filter(({ next }) => !next.done);
    if (waiting.length === 0) return;
    const earliest = waiting.reduce((best, queue) => (queue.next.value.index < best.next.value.index ? queue : best));
    yield earliest.next.value;
    earliest.next = earliest.iterator.next();
  }
}
