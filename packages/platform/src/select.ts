import { type Case, countOf, InputError, type Problem, suggest } from '@rehearse/core';
import { type Corpus, loadCorpus } from '@rehearse/corpus';
import { takeShard } from '@rehearse/runner';
import { readLastFailed } from './last-failed.js';
import { optionWarnings } from './option-warnings.js';
import { type Settings, suitePaths } from './settings.js';

export interface Selection {
  corpus: Corpus;
  /** The selected cases of all shards. */
  selected: Case[];
  /** The selected cases of this shard. */
  cases: Case[];
}

export async function loadSelection(settings: Settings): Promise<Selection> {
  const corpus = await loadCorpus(suitePaths(settings), settings.entries, settings.options);
  for (const warning of corpus.warnings) settings.onWarning?.(warning);
  const selected = select(corpus.cases, settings);
  const cases = settings.shard ? takeShard(selected, settings.shard) : selected;
  if (cases.length === 0) {
    throw new InputError({
      message: `no case is selected: this shard gets none of the ${countOf(selected.length, 'case')}`,
      remedy: 'use fewer shards',
    });
  }
  // Every domain may have a part in judging a log.
  const isLogs = settings.entries.some(({ streamsFiles }) => streamsFiles);
  const domains = new Set(
    isLogs ? settings.entries.map(({ manifest }) => manifest.name) : selected.map(({ domain }) => domain),
  );
  for (const warning of optionWarnings(settings, { domains, files: corpus.files })) settings.onWarning?.(warning);
  return { corpus, selected, cases };
}

/** Every name must match a case, or a misspelt name would silently skip cases. */
function select(cases: readonly Case[], settings: Settings): Case[] {
  const problems: Problem[] = [];
  const byName = (
    what: string,
    wanted: readonly string[] | undefined,
    namesOf: (testCase: Case) => readonly string[],
  ) => {
    if (!wanted?.length) return undefined;
    const known = new Set(cases.flatMap(namesOf));
    for (const name of wanted.filter((name) => !known.has(name))) {
      problems.push({ message: `no case has the ${what} "${name}"`, remedy: suggest(name, known) });
    }
    const names = new Set(wanted);
    return (testCase: Case): boolean => namesOf(testCase).some((name) => names.has(name));
  };

  const indices = new Set(settings.indices);
  const outside = [...indices].find((index) => cases[index] === undefined);
  if (outside !== undefined) {
    problems.push({
      message: `no case has the index ${outside}`,
      remedy: `they run from 0 to ${cases.length - 1}, and -l lists them`,
    });
  }
  const failed = settings.failed ? lastFailed(settings.outDir) : undefined;
  const filters = [
    indices.size > 0 && ((testCase: Case): boolean => indices.has(testCase.index)),
    failed && ((testCase: Case): boolean => failed.has(testCase.id)),
    byName('id', settings.ids, ({ id }) => [id]),
    byName('expected tool or category', settings.groups, ({ groups }) => groups),
    byName('tag', settings.tags, ({ tags }) => tags),
  ];
  if (problems.length > 0) throw new InputError(problems);

  const selected = cases.filter((testCase) => filters.every((filter) => !filter || filter(testCase)));
  if (selected.length > 0) return selected;
  throw new InputError(
    `no case is selected: none ${failed ? 'of them failed when it was last played' : 'meets all the filters together'}`,
  );
}

function lastFailed(outDir: string): Set<string> {
  const ids = readLastFailed(outDir);
  if (ids !== undefined) return ids;
  throw new InputError({
    message: `--failed finds no earlier run in ${outDir}`,
    remedy: 'run once without it, with the same --out-dir',
  });
}
