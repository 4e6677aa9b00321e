import type { Report, Row } from '@rehearse/core';
import type { Embedded } from '../src/html/attachments.js';
import type { Served } from '../src/html/served.js';

function read<Item>(name: string): Item[] {
  return [...document.querySelectorAll(`script[data-name="${name}"]`)].flatMap((block) =>
    JSON.parse(block.textContent),
  );
}

export let report = read<Report>('report')[0] as Report;
export let rows: readonly Row[] = read<Row>('rows');
/** Present under `rehearse review`. */
export const served: Served | undefined = read<Served>('served')[0];

/** Tells apart the rows of one case in a run of several targets. */
export function keyOf({ id, target }: Pick<Row, 'id' | 'target'>): string {
  return target === undefined ? id : `${id}@${target}`;
}

/** Replaces the report and the changed rows after the run was judged again. */
export function updateRun(judged: Report, changed: readonly Row[]): void {
  const byKey = new Map(changed.map((row) => [keyOf(row), row]));
  report = judged;
  rows = rows.map((row) => byKey.get(keyOf(row)) ?? row);
}

/** A value that is worked out on first use, and again after the run has been updated. */
export function derived<Value>(compute: () => Value): () => Value {
  let kept: { of: readonly Row[]; value: Value } | undefined;
  return (): Value => {
    if (kept?.of !== rows) kept = { of: rows, value: compute() };
    return kept.value;
  };
}

/** Empty when the run had one target. */
export const targets = derived(() => [...new Set(rows.flatMap(({ target }) => target ?? []))]);

let attachments: Map<string, Embedded> | undefined;

export function attachmentAt(path: string): Embedded {
  attachments ??= new Map(read<Embedded>('attachments').map((embedded) => [embedded.path, embedded]));
  return attachments.get(path) ?? { path, missing: 'it was not found' };
}
