import { existsSync } from 'node:fs';
import { type DomainOptions, InputError, type Problem } from '@rehearse/core';
import { loadProject, type Project } from './config.js';
import { problemWith } from './options/problems.js';
import type { RunOptions } from './options/types.js';
import { optionsFrom, valueIn } from './options/values.js';
import { optionsOfStoredRun } from './reading/rejudge.js';

const DEFAULT_SUITES = 'corpora';

/** The merged settings: the caller's options override the config, which overrides the defaults. */
export interface Settings extends Omit<RunOptions, 'config'>, Project {
  /** What the caller gave, without the config. */
  explicit: RunOptions;
  targetFolder: string;
  options: DomainOptions;
  outDir: string;
  concurrency: number;
  repeat: number;
  seed: number;
  env: NonNullable<RunOptions['env']>;
}

function given<Options extends object>(options: Options | undefined): Partial<Options> {
  return Object.fromEntries(
    Object.entries(options ?? {}).filter(([, value]) => value !== undefined),
  ) as Partial<Options>;
}

export async function resolveSettings(options: RunOptions): Promise<Settings> {
  const project = await loadProject(options);
  const { table, config } = project;
  const { defaults } = config;
  const stored = options.rejudge === undefined ? {} : optionsOfStoredRun(options.rejudge, table, options);
  const merged = {
    ...optionsFrom(table, (option) => option.default),
    env: process.env,
    ...given(defaults),
    ...stored,
    ...given(options),
  };
  const shared = table.filter(({ reachesDomains }) => reachesDomains);
  const forDomains = Object.fromEntries(shared.map((option) => [option.name, valueIn(option, merged)]));
  const settings = {
    ...merged,
    ...project,
    explicit: options,
    targetFolder: options.target === undefined ? config.folder : (options.targetFolder ?? '.'),
    paths: options.paths?.length ? options.paths : defaults.paths,
    headers: (defaults.headers ?? options.headers) && { ...defaults.headers, ...options.headers },
    reporters: [...(defaults.reporters ?? []), ...(options.reporters ?? [])],
    speech: { ...given(defaults.speech), ...given(options.speech) },
    options: { ...given(defaults.options), ...stored.options, ...given(forDomains), ...given(options.options) },
  } as Settings;
  const problems = [...valueProblems(settings), ...usageProblems(settings)];
  if (problems.length > 0) throw new InputError(problems);
  return settings;
}

export function suitePaths(settings: Settings): readonly string[] {
  if (settings.paths?.length) return settings.paths;
  if (existsSync(DEFAULT_SUITES)) return [DEFAULT_SUITES];
  throw new InputError({
    message: 'no suite was named',
    remedy: 'give a file or a folder, or make one with "rehearse init DOMAIN"',
  });
}

function valueProblems(settings: Settings): Problem[] {
  return settings.table.flatMap((option) => {
    const value = valueIn(option, settings);
    return value === undefined ? [] : (problemWith(option, value) ?? []);
  });
}

function usageProblems(settings: Settings): Problem[] {
  const problems: Problem[] = [];
  if (settings.record !== undefined && settings.replay !== undefined) {
    problems.push({ message: '--record and --replay cannot be used together' });
  }
  if (settings.rejudge !== undefined && settings.record !== undefined) {
    problems.push({
      message: '--rejudge calls no target, so there is nothing to record',
      remedy: 'leave out --record',
    });
  }
  if (!settings.full && Object.keys(given(settings.explicit.speech)).length > 0) {
    problems.push({ message: 'speech options were given, but the run would use text', remedy: 'add --full' });
  }
  return problems;
}
