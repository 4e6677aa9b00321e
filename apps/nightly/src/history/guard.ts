import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { InputError, isObject } from '@rehearse/core';
import { readDocument } from '@rehearse/corpus';
import { guardFiles, pathWithin, realPathOf } from '@rehearse/files';
import type { Config } from '../config/schema.js';
import { LaneHistory, SUMMARY, UNSENT } from './lane-history.js';

/** The nightly deletes files in a lane's folder, so no input may be inside one. */
export function guardHistory({ file, folder, history, lanes }: Config): void {
  const inputs = [
    file,
    ...lanes.flatMap((lane) => [lane.config || [], lane.suites.map((path) => pathWithin(folder, path))].flat()),
  ];
  const own = lanes.map(({ name }) => new LaneHistory(history, name).folder);
  guardFiles({
    reads: { 'a config or a suite': inputs },
    writes: { 'the history': [join(history, SUMMARY), join(history, UNSENT)], "a lane's history": own },
  });
  const problems = own.flatMap((place) =>
    inputs
      .filter((input) => realPathOf(input).startsWith(realPathOf(place) + sep))
      .map((input) => ({
        file: input,
        message: `it lies in ${place}, where the nightly writes and removes files`,
        remedy: 'give "history" a folder of its own',
      })),
  );
  if (problems.length > 0) throw new InputError(problems);
}

/** After a config was refused: removes the last night's reports, if the file still says where they are. */
export function clearAfterBadConfig(file: string, names: readonly string[] = []): void {
  const history = historyNamedIn(file);
  if (history === undefined || !existsSync(history)) return;
  const lanes = readdirSync(history)
    .filter((name) => names.length === 0 || names.includes(name))
    .map((name) => new LaneHistory(history, name))
    .filter((lane) => lane.exists());
  for (const lane of lanes) lane.clearLatest();
  if (lanes.length > 0) rmSync(join(history, SUMMARY), { force: true });
}

function historyNamedIn(file: string): string | undefined {
  try {
    const { value } = readDocument(file);
    return isObject(value) && typeof value.history === 'string' ? pathWithin(dirname(file), value.history) : undefined;
  } catch {
    return undefined;
  }
}
