import { InputError, isObject, type JsonObject, messageOf, type Problem } from '@rehearse/core';
import { parse } from 'csv-parse/sync';
import { LIMITS } from '../limits.js';
import { rememberLines, rememberSpelling, setEntry } from '../located.js';
import { readCell } from './csv-cell.js';
import { duplicateKey, tooDeep } from './problems.js';

const DELIMITERS = [',', ';', '\t', '|'];
/** Titles and notes may stand above the header. */
const HEADER_WITHIN = 20;

interface CsvRow {
  cells: string[];
  line: number;
}

/**
 * One object for each row. A column named `args.label` nests, and an empty cell is an absent key. `knownKeys` helps to
 * find the header. Bad rows are added to `problems`, and the rest are still read.
 */
export function parseCsv(text: string, file: string, knownKeys: readonly string[], problems: Problem[]): unknown[] {
  const keys = new Map(knownKeys.map((key) => [normaliseName(key), key]));
  const { delimiter, headerAt } = findHeader(text, keys);
  const all = readRows(text, delimiter, file);
  const [header, ...rows] = all.slice(headerAt);
  if (header === undefined) return [];
  checkTitles(all.slice(0, headerAt), header, file);
  const columns = header.cells.map((cell) => columnPath(cell, keys));
  checkColumns(columns, file, header.line);

  const values: JsonObject[] = [];
  const lines: number[] = [];
  for (const row of rows) {
    if (row.cells.every((cell, index) => cell === header.cells[index])) continue;
    if (row.cells[0]?.startsWith('# ') && filled(row) === 1) continue;
    try {
      values.push(readRow(row, columns, file, delimiter));
      lines.push(row.line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  }
  rememberLines(values, lines);
  return values;
}

function readRows(text: string, delimiter: string, file: string, limit?: number): CsvRow[] {
  const rows: CsvRow[] = [];
  let line = 1;
  const keep = (record: string[], context: { lines: number }): null => {
    const cells = record.map((cell) => cell.trim());
    if (cells.some((cell) => cell !== '')) rows.push({ cells, line });
    line = context.lines + 1;
    return null;
  };
  const options = { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' };
  try {
    parse(text, { ...options, record_delimiter: '\n', to_line: limit, on_record: keep });
  } catch (error) {
    if (limit !== undefined) return rows;
    const isUnclosed = (error as { code?: string }).code === 'CSV_QUOTE_NOT_CLOSED';
    const message = isUnclosed
      ? 'a quote that opens in this row is never closed'
      : `not valid CSV: ${messageOf(error)}`;
    throw new InputError({ file, line, message, remedy: 'close it, and double each quote inside a quoted cell' });
  }
  return rows;
}

/** The first row, under any delimiter, that names the most known keys, or else the widest. */
function findHeader(text: string, keys: ReadonlyMap<string, string>): { delimiter: string; headerAt: number } {
  let best = { delimiter: ',', headerAt: 0, score: -1 };
  for (const delimiter of DELIMITERS) {
    const rows = readRows(text.slice(0, 100_000), delimiter, '', HEADER_WITHIN * 5).slice(0, HEADER_WITHIN);
    rows.forEach((row, headerAt) => {
      const known = row.cells.filter((cell) => keys.has(normaliseName(cell.split('.')[0] ?? ''))).length;
      const named = row.cells.filter((cell) => /^\p{L}[\p{L}\d_. -]*$/u.test(cell)).length;
      const score = known * 1000 + (known > 0 || named === filled(row) ? named : 0);
      if (score > best.score) best = { delimiter, headerAt, score };
    });
  }
  return best;
}

/** Refuses data rows above the header, which appear when a sheet is sorted together with its header. */
function checkTitles(above: readonly CsvRow[], header: CsvRow, file: string): void {
  const row = above.find((candidate) => !isTitle(candidate));
  if (row === undefined) return;
  throw new InputError({
    file,
    line: row.line,
    message: `this row stands above the header on line ${header.line}, and would not be read`,
    remedy: 'move the header to the top, or start a note with "#"',
  });
}

/** One cell, a comment, or a label with its value: "Author:" and a name, or "Exported" and a date. */
function isTitle(row: CsvRow): boolean {
  const [label = '', value = '', ...more] = row.cells.filter((cell) => cell !== '');
  if (value === '' || label.startsWith('#')) return true;
  return more.length === 0 && (label.endsWith(':') || /^\d{1,4}[-./]\d\d?[-./]\d{1,4}/.test(value));
}

function filled(row: CsvRow): number {
  return row.cells.filter((cell) => cell !== '').length;
}

function normaliseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}

/** "Expected Command" is `expected_command`. A camelCase argument name keeps its case. */
function columnPath(heading: string, keys: ReadonlyMap<string, string>): string[] {
  if (heading === '') return [];
  const [first = '', ...rest] = heading.split('.').map((part) => {
    const name = part.trim().replace(/\s+/g, '_');
    return /\p{Ll}\p{Lu}/u.test(name) ? name : name.toLowerCase();
  });
  return [keys.get(normaliseName(first)) ?? first, ...rest];
}

function checkColumns(columns: readonly string[][], file: string, line: number): void {
  if (columns.some((path) => path.length > LIMITS.depth)) throw tooDeep({ file, line });
  const names = columns.map((path) => path.join('.')).filter((name) => name !== '');
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice !== undefined) throw new InputError(duplicateKey(twice, { file, line }));
}

function readRow(row: CsvRow, columns: readonly string[][], file: string, delimiter: string): JsonObject {
  const source = { file, line: row.line };
  const stray = row.cells.find((cell, index) => cell !== '' && !columns[index]?.length);
  if (stray !== undefined) {
    const remedy = 'put a cell that holds commas or JSON in double quotes, with each quote inside it doubled';
    throw new InputError({ ...source, message: `the cell "${stray.slice(0, 60)}" is under no heading`, remedy });
  }
  const object: JsonObject = {};
  row.cells.forEach((cell, index) => {
    const path = columns[index] ?? [];
    if (cell !== '' && !place(object, path, readCell(cell, path.join('.'), source, delimiter), cell)) {
      throw new InputError(duplicateKey(path.join('.'), source));
    }
  });
  return object;
}

/** False when another column has already filled that place. */
function place(object: JsonObject, [key = '', ...rest]: readonly string[], value: unknown, written: string): boolean {
  const isTaken = Object.hasOwn(object, key);
  if (!isTaken) setEntry(object, key, rest.length === 0 ? value : {});
  if (rest.length === 0) {
    rememberSpelling(object, key, value, written);
    return !isTaken;
  }
  const inner = object[key];
  return isObject(inner) && place(inner, rest, value, written);
}
