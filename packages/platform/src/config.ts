import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, isObject, type JsonObject, type Located } from '@rehearse/core';
import { type DomainEntry, parseOrThrow, readDocument, text, toJsonSchema } from '@rehearse/corpus';
import { pathWithin } from '@rehearse/files';
import { type TargetSpec, targetSpecSchema } from '@rehearse/targets';
import { z } from 'zod';
import { tableOf } from './options/assemble.js';
import type { RunOption } from './options/row.js';
import { storedOptions, storedShape } from './options/stored.js';
import type { CorpusOptions, RunOptions } from './options/types.js';
import { domainEntries } from './registry.js';

const FILE_NAMES = ['rehearse.config.yaml', 'rehearse.config.yml', 'rehearse.config.json'];

const domains = z.array(text).optional().describe('Modules or packages that export a domain of your own.');

function configSchema(table: readonly RunOption[]) {
  const defaults = z.strictObject({
    ...storedShape(table, 'config'),
    suites: z.array(text).optional().describe('What "rehearse run" runs when it is given no path.'),
    options: z.record(z.string(), z.unknown()).optional().describe('Passed to your own domains as context.options.'),
  });
  return defaults.extend({
    $schema: z.string().optional(),
    defaults: defaults.optional().describe('The same keys as at the top level, for those who like them grouped.'),
    targets: z.record(z.string(), targetSpecSchema).optional().describe('Names for --target.'),
    domains,
  });
}

export interface Config {
  file?: string;
  /** Relative paths in the config and in its targets are resolved from this folder. */
  folder: string;
  defaults: RunOptions;
  targets: ReadonlyMap<string, TargetSpec>;
}

/** The config, the domains named by it or by the caller, and the table of all their options. */
export interface Project {
  config: Config;
  entries: DomainEntry[];
  table: RunOption[];
  /** The config's `domains`, as they are written. */
  modules: readonly string[];
}

export type ProjectOptions = Pick<CorpusOptions, 'config' | 'domains'>;

export function configJsonSchema(table: readonly RunOption[]): JsonObject {
  return { ...toJsonSchema(configSchema(table)), title: 'The Rehearse config' };
}

/** Every run option, with those of the domains that the config names. */
export async function optionTable(options: ProjectOptions = {}): Promise<RunOption[]> {
  return (await loadProject(options)).table;
}

export async function loadProject(options: ProjectOptions): Promise<Project> {
  const file = options.config ?? FILE_NAMES.find((name) => existsSync(name));
  const read = file ? readDocument(file) : undefined;
  const document = read?.value === null ? undefined : read;
  // `domains` is parsed first, because each domain can add keys to the config's schema.
  const modules = document && parseOrThrow(z.looseObject({ domains }), document).domains;
  const entries = await domainEntries(options.domains ?? [], modules ?? [], file || undefined);
  const table = tableOf(entries.map(({ manifest }) => manifest));
  const config = document ? configIn(document, table) : { folder: '.', defaults: {}, targets: new Map() };
  return { config, entries, table, modules: modules ?? [] };
}

function configIn(document: Located, table: readonly RunOption[]): Config {
  const { file } = document;
  const { defaults: grouped = {}, targets = {}, ...top } = parseOrThrow(configSchema(table), document);
  const twice = Object.keys(grouped).find((key) => isObject(document.value) && key in document.value);
  if (twice !== undefined) {
    const message = `"${twice}" is also under "defaults"`;
    throw new InputError({ file, line: document.lineOf([twice]), message, remedy: 'keep one of them' });
  }
  const folder = dirname(file);
  const stored = { ...grouped, ...top };
  const defaults = storedOptions(table, stored, folder);
  const isPermission = (name: string): boolean => table.some((option) => option.name === name && option.isPermission);
  const free = Object.entries(stored.options ?? {}).filter(([name]) => !isPermission(name));
  return {
    file,
    folder,
    defaults: {
      ...defaults,
      paths: stored.suites?.map((path) => pathWithin(folder, path)),
      options: { ...Object.fromEntries(free), ...defaults.options },
    },
    targets: new Map(Object.entries(targets)),
  };
}
