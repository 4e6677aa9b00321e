import type { Row } from '@rehearse/core';
import { BASIS_NAMES } from '../../src/content/readings.js';
import { formatCall, formatSource } from '../../src/content/values.js';
import { isBroken } from './query.js';

function collectTexts(value: unknown, texts: string[]): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (typeof value === 'object' && value !== null)
    for (const item of Object.values(value)) collectTexts(item, texts);
  return texts;
}

/** The row's searchable text. Prompts are left out, since they name every tool and device in every case. */
function ownTextOf(row: Row): string {
  const { transcripts = [], checks, exhibits = [], facts: _facts, ...rest } = row;
  const messages = transcripts.flat().filter(({ role }) => role !== 'system');
  return collectTexts(
    [
      rest,
      [row.unsafe && 'unsafe', isBroken(row) && 'broken', row.flaky && 'flaky', formatSource(row.source)],
      // The tables write a missing call or label as "none".
      Object.keys(row).some((key) => /^(expected|actual)_/.test(key) && row[key] === null) && 'none',
      checks.map(({ name, message, advice, basis, unclear, reading }) => [
        [name, message, advice, basis && BASIS_NAMES[basis], unclear && 'unclear', reading?.statement],
      ]),
      [row.tool_calls, ...messages.map(({ tool_calls = [] }) => tool_calls)].flat().map(formatCall),
      messages.map(({ content }) => content),
      exhibits.map((exhibit) =>
        exhibit.kind === 'replay' ? exhibit.steps?.map(({ said, alert }) => [said, alert]) : exhibit,
      ),
    ],
    [],
  ).join('\n');
}

function cached(textOf: (row: Row) => string): (row: Row) => string {
  const texts = new WeakMap<Row, string>();
  return (row) => {
    const text = texts.get(row) ?? textOf(row).toLowerCase();
    texts.set(row, text);
    return text;
  };
}

const ownText = cached(ownTextOf);
const otherText = cached((row) => collectTexts([row.transcripts, row.exhibits, row.facts], []).join('\n'));

/**
 * Each word or "quoted phrase" must be in the row, and `#9` is that index. Prompts are searched if nothing else
 * matches.
 */
export function search(rows: readonly Row[], query: string): readonly Row[] {
  const terms = [...query.toLowerCase().matchAll(/"([^"]+)"|\S+/g)].map(([word, phrase]) => phrase ?? word);
  const where = (has: (row: Row, term: string) => boolean): Row[] => {
    const tests = terms.map((term) =>
      /^#\d+$/.test(term) ? (row: Row) => row.index === Number(term.slice(1)) : (row: Row) => has(row, term),
    );
    return rows.filter((row) => tests.every((test) => test(row)));
  };
  const found = where((row, term) => ownText(row).includes(term));
  return found.length > 0 ? found : where((row, term) => ownText(row).includes(term) || otherText(row).includes(term));
}
