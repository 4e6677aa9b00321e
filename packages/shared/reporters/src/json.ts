import type { JsonObject, Report, Row } from '@rehearse/core';

/** The results file, with one row a line. */
export function* renderJson(report: Report, rows: Iterable<Row>): Iterable<string> {
  const { format, run, verdict, summary, extras = {}, ...rest } = report;
  const { results: _results, ...head }: JsonObject = { format, run, verdict, summary, ...rest };
  yield '{\n';
  for (const [key, value] of Object.entries(head)) yield* member(key, value);
  for (const [key, value] of Object.entries(extras)) {
    // Another tool's keys must not overwrite Rehearse's.
    if (key !== 'results' && !Object.hasOwn(head, key)) yield* member(key, value);
  }
  yield '  "results": ';
  yield* list(rows);
  yield '\n}\n';
}

function* member(key: string, value: unknown): Iterable<string> {
  if (value === undefined) return;
  yield `  ${JSON.stringify(key)}: `;
  if (Array.isArray(value)) yield* list(value);
  else yield JSON.stringify(value, null, 2).replaceAll('\n', '\n  ');
  yield ',\n';
}

function* list(items: Iterable<unknown>): Iterable<string> {
  let isEmpty = true;
  for (const item of items) {
    yield `${isEmpty ? '[' : ','}\n    ${JSON.stringify(item) ?? 'null'}`;
    isEmpty = false;
  }
  yield isEmpty ? '[]' : '\n  ]';
}
