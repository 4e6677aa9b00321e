import { resolve } from 'node:path';
import type { Corpus } from '@rehearse/corpus';
import { type FilesByRole, isSameFile } from '@rehearse/files';
import { valueIn } from './options/values.js';
import { allTargets, namedFiles, programFiles, withImports } from './program-files.js';
import type { Settings } from './settings.js';

/** The options whose paths are written to. The baseline has a rule of its own: a green run may replace it. */
const NOT_INPUTS = ['output', 'outDir', 'record', 'saveAudio', 'baseline'];

/**
 * Every file that a command with these settings reads, for `guardFiles`. A search for suites also opens whatever else
 * lies in their folder; `passedOver` names such files, which are inputs only if a case comes from them.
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
