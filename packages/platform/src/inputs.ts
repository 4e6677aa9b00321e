import { resolve } from 'node:path';
import type { Corpus } from '@rehearse/corpus';
import { type FilesByRole, isSameFile } from '@rehearse/files';
import { valueIn } from './options/values.js';
import { allTargets, namedFiles, programFiles, withImports } from './program-files.js';
import type { Settings } from './settings.js';

/** Path options that name outputs. The baseline is handled separately, because a passing run may replace it. */
const NOT_INPUTS = ['output', 'outDir', 'record', 'saveAudio', 'baseline'];

/**
 * Every file that a command with these settings reads, for `guardFiles`. Searching a folder for suites also opens other
 * files in it. Those listed in `passedOver` count as inputs only if a case comes from them.
 */
export async function inputsOf(
  settings: Settings,
  corpus?: Pick<Corpus, 'files' | 'cases'>,
  passedOver: readonly string[] = [],
): Promise<FilesByRole> {
  const { config, table } = settings;
  const targets = allTargets(settings);
  const paths = table.filter(({ type, name }) => type === 'path' && !NOT_INPUTS.includes(name));
  const given = paths.flatMap((option) => {
    const value = valueIn(option, settings);
    return typeof value === 'string' ? [[`the file of --${option.flag}`, value]] : [];
  });
  const read = corpus?.files.filter((file) => !passedOver.some((other) => isSameFile(file, other))) ?? [];
  return {
    ...Object.fromEntries(given),
    'a suite or its data': [...new Set([...read, ...(corpus?.cases.map(({ source }) => source.file) ?? [])])],
    "a target's program": [...targets.flatMap(namedFiles), ...(await programFiles(targets))],
    'a domain': await withImports(settings.modules.map((specifier) => resolve(config.folder, specifier))),
    'the config': config.file,
  };
}
