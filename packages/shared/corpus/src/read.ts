import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError, type Located, messageOf, type Problem, type Source } from '@rehearse/core';
import { decodeText } from './decode.js';
import { parseCsv } from './formats/csv.js';
import { parseJson } from './formats/json.js';
import { looksLikeJsonl, parseJsonl } from './formats/jsonl.js';
import { parseYaml } from './formats/yaml.js';
import { LIMITS, mebibytes } from './limits.js';
import { locate } from './located.js';

export const DATA_EXTENSIONS: readonly string[] = ['yaml', 'yml', 'json', 'jsonl', 'ndjson', 'csv', 'tsv'];

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission is denied',
};

/** `from` is the place that names the file. Read errors are reported there. */
export function readFileBytes(file: string, from?: Source): Uint8Array {
  const refuse = (cause: string): InputError =>
    new InputError({
      ...from,
      message: `cannot read ${file}: ${cause}`,
      remedy: from && 'paths are relative to this file',
    });
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw refuse(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    if (stats.size <= LIMITS.fileBytes) return readFileSync(file);
    const message = `the file is ${mebibytes(stats.size)}, and the limit is ${mebibytes(LIMITS.fileBytes)}`;
    throw new InputError({ file, message, remedy: 'split it' });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse(FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
}

/** A fault in one row or line goes to `problems`. One that spoils the whole file is thrown. */
export function parseDocument(saved: string, file: string, knownKeys: readonly string[], problems: Problem[]): Located {
  const text = withoutFence(saved);
  const extension = extname(file).slice(1).toLowerCase();
  const source = { file, line: 1 };
  if (extension === 'csv' || extension === 'tsv')
    return locate(parseCsv(text, file, knownKeys, problems), source, true);
  if (extension === 'json' || extension === 'jsonl' || extension === 'ndjson') {
    const isLines = extension === 'json' ? looksLikeJsonl(text) : !/^\s*(\[|\{\s*\n)/.test(text);
    return locate(isLines ? parseJsonl(text, file, problems) : parseJson(text, file), source);
  }
  return locate(parseYaml(text, file), source);
}

/** Removes the code fence from a file that was copied from a chat, keeping the line numbers. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*[ \t]*(?=\n)/.exec(text)?.[0];
  const trimmed = text.trimEnd();
  if (opening === undefined || !trimmed.endsWith('\n```')) return text;
  return opening.replace(/[^\n]/g, '') + trimmed.slice(opening.length, -'```'.length);
}

/** Reads one YAML, JSON, JSONL or CSV file as people save it, or throws an `InputError`. */
export function readDocument(file: string): Located {
  const problems: Problem[] = [];
  const document = parseDocument(decodeText(readFileBytes(file), file), file, [], problems);
  if (problems.length > 0) throw new InputError(problems);
  return document;
}
