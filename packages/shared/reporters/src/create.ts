import { extname } from 'node:path';
import { InputError, type Report, type Reporter, type Row, suggest } from '@rehearse/core';
import { prepareFile, writeAtomically } from '@rehearse/files';
import type { Served } from './html/served.js';
import type { ReporterOptions } from './options.js';

export const REPORTER_NAMES = ['terminal', 'json', 'junit', 'markdown', 'github', 'html'] as const;
export type ReporterName = (typeof REPORTER_NAMES)[number];

interface FileFormat {
  name: ReporterName;
  fileName: string;
  extensions: readonly string[];
  /** Matches the start of every file of this format that Rehearse wrote, in any release. */
  opening: RegExp;
  /** The renderer yields the file in pieces, because all of it may not fit in one string. */
  load(): Promise<(report: Report, rows: Iterable<Row>) => Iterable<string>>;
}

const FILE_FORMATS: readonly FileFormat[] = [
  {
    name: 'json',
    fileName: 'results.json',
    extensions: ['.json'],
    opening: /^\{\s*"format":\s*\d+,\s*("run":|"verdict":|"cases":\s*\d)/,
    load: async () => (await import('./json.js')).renderJson,
  },
  {
    name: 'junit',
    fileName: 'junit.xml',
    extensions: ['.xml'],
    opening: /^<\?xml .*\s*<testsuites name="rehearse /,
    load: async () => (await import('./junit.js')).renderJunit,
  },
  {
    name: 'markdown',
    fileName: 'report.md',
    extensions: ['.md', '.markdown'],
    opening: /^# (PASS|FAIL|STOPPED|NO VERDICT|INTERRUPTED): /,
    load: async () => (await import('./markdown/report.js')).renderMarkdown,
  },
  {
    name: 'html',
    fileName: 'report.html',
    extensions: ['.html', '.htm'],
    opening: /^<!doctype html>.* · Rehearse<\/title>/s,
    load: async () => (await import('./html/page.js')).renderHtml,
  },
];

/** Rejects with an `InputError` for an unknown name or a file that cannot be written, before any case is paid for. */
export async function createReporter(name: string, options: ReporterOptions = {}): Promise<Reporter> {
  const { file, stream = process.stdout, env = process.env, verbose = false } = options;
  if (name === 'terminal') return (await import('./terminal/reporter.js')).terminalReporter(stream, env, verbose);
  if (name === 'github') return (await import('./github.js')).githubReporter(stream, env);

  const format = FILE_FORMATS.find((candidate) => candidate.name === name);
  if (format === undefined) {
    throw new InputError({ message: `there is no reporter "${name}"`, remedy: suggest(name, REPORTER_NAMES) });
  }
  if (file !== undefined) prepareFile(file, 'the report');
  const render = await format.load();
  return {
    onRunEnd(report: Report, rows: Iterable<Row>): void {
      if (file !== undefined) writeAtomically(file, render(report, rows), 'the report');
      else for (const piece of render(report, rows)) stream.write(piece);
    },
  };
}

/** The HTML report, in pieces, for a server that takes rulings from it. */
export async function renderServedPage(report: Report, rows: Iterable<Row>, served: Served): Promise<Iterable<string>> {
  return (await import('./html/page.js')).renderHtml(report, rows, served);
}

/** Undefined for a reporter that writes no file. */
export function defaultFileName(name: string): string | undefined {
  return FILE_FORMATS.find((format) => format.name === name)?.fileName;
}

/** The format of a report that starts with this text. Undefined for a file that is not one of our reports. */
export function reporterForContent(start: string): ReporterName | undefined {
  return FILE_FORMATS.find(({ opening }) => opening.test(start))?.name;
}

export function reporterForFile(path: string): ReporterName {
  const format = FILE_FORMATS.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));
  if (format !== undefined) return format.name;
  throw new InputError({
    file: path,
    message: 'the extension names no report format',
    remedy: `use one of: ${FILE_FORMATS.map(({ name, extensions }) => `${extensions[0]} (${name})`).join(', ')}`,
  });
}
