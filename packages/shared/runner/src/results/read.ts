import { readFileSync } from 'node:fs';
import { InputError, isObject, type JsonObject, messageOf, type Report, type Row } from '@rehearse/core';
import { decodeBytes } from '@rehearse/files/text';
import { scanResults } from './scan.js';

const FORMAT = 1;
const STATUSES: readonly unknown[] = ['passed', 'failed', 'error', 'skipped'];

export interface StoredResults {
  file: string;
  report: Report;
  /** Parsed lazily, on each iteration. */
  rows: Iterable<Row>;
}

/** Opens a results file that `run -o` or `merge` wrote. */
export function readResults(file: string): StoredResults {
  const refuse = (message: string, line?: number): InputError =>
    new InputError({ file, line, message, remedy: 'give a results file that "rehearse run -o" wrote' });
  const bytes = readUtf8(file);
  const layout = scanResults(bytes);
  const parse = (text: string, offset?: number): unknown => {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw refuse(`not valid JSON, or cut short (${messageOf(error)})`, offset && lineAt(bytes, offset));
    }
  };

  const head = parse(layout.head);
  if (!isObject(head) || typeof head.format !== 'number')
    throw refuse('this is not a results file: it has no "format"');
  if (head.format !== FORMAT)
    throw new InputError({ file, message: `this file has format ${head.format}, which needs a newer Rehearse` });
  if (!isObject(head.run) || !isObject(head.summary) || !Array.isArray(head.results)) {
    throw refuse('this is not a results file: it needs "run", "summary" and "results"');
  }
  if (head.summary.total !== layout.rows.length / 2) {
    throw refuse(`the summary counts ${head.summary.total} cases, but the file holds ${layout.rows.length / 2}`);
  }

  function* rows(): Generator<Row> {
    for (let at = 0; at < layout.rows.length; at += 2) {
      const start = layout.rows[at] ?? 0;
      const row = parse(bytes.toString('utf8', start, layout.rows[at + 1]), start);
      if (!isObject(row) || typeof row.id !== 'string' || !STATUSES.includes(row.status)) {
        throw refuse('this row has no "id" or no "status"', lineAt(bytes, start));
      }
      yield withDefaults(row, at / 2);
    }
  }
  const {
    format,
    run,
    verdict,
    summary,
    analysis = {},
    sections = [],
    comparison,
    trend,
    results: _rows,
    ...extras
  } = head;
  const report = { format, run, verdict, summary, analysis, sections, comparison, trend, extras } as Report;
  return { file, report, rows: { [Symbol.iterator]: rows } };
}

/** A row that another program wrote may have only the keys that matter to it. */
function withDefaults(row: JsonObject, index: number): Row {
  const defaults = {
    index,
    title: row.utterance ?? row.id,
    checks: [],
    tool_calls: [],
    repairs: [],
    tags: [],
    text: '',
    requests: 0,
    response_time_ms: 0,
    unsafe: false,
    source: { file: '' },
  };
  for (const [key, value] of Object.entries(defaults)) row[key] ??= value;
  return row as Row;
}

/** Results are written in UTF-8, but PowerShell's `>` saves them again as UTF-16. */
function readUtf8(file: string): Buffer {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError({
      file,
      message: isMissing ? 'there is no such file' : `cannot read it (${messageOf(error)})`,
    });
  }
  // Skip decoding (which copies) for a file as Rehearse wrote it, since it may be very large.
  return bytes[0] === '{'.charCodeAt(0) ? bytes : Buffer.from(decodeBytes(bytes) ?? '');
}

function lineAt(bytes: Buffer, offset: number): number {
  return bytes.subarray(0, offset).reduce((line, byte) => (byte === 0x0a ? line + 1 : line), 1);
}
