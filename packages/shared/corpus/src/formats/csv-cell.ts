import { InputError, type Source } from '@rehearse/core';
import { forgetLines } from '../located.js';
import { processWide } from '../process-wide.js';
import { parseYaml } from './yaml.js';

const cellTexts = processWide('cellTexts', new WeakMap<object, string>());

/** The text that a list or an object was read from, for a column that turns out to hold text: "[noise]". */
export function cellTextOf(value: unknown): string | undefined {
  return typeof value === 'object' && value !== null ? cellTexts.get(value) : undefined;
}

/** The value that a cell's text stands for. Digits stay text where a number would lose something, as in 007. */
export function readCell(text: string, column: string, source: Source, delimiter: string): unknown {
  if (/^(null|true|false)$/i.test(text)) return JSON.parse(text.toLowerCase());
  // Files with semicolon delimiters use a decimal comma, and a dot as the thousands separator.
  const mark = /^-?[1-9]\d{0,2}([,.])\d{3}$/.exec(text)?.[1];
  if (mark === ',' || (mark === '.' && delimiter === ';')) {
    const decimal = text.replace(mark, '.');
    const remedy = `write ${text.replace(mark, '')} or ${delimiter === ';' ? `${decimal}0` : decimal}`;
    throw new InputError({ ...source, message: `"${text}" in the column "${column}" can be read in two ways`, remedy });
  }
  if (/^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text)) return Number(text);
  if (/^-?\d+,\d+$/.test(text)) return Number(text.replace(',', '.'));
  if (!text.startsWith('{') && !text.startsWith('[')) return text;

  const value = readStructure(text, source.file);
  if (value !== undefined) {
    cellTexts.set(value, text);
    return value;
  }
  if (!/^(\{|\[\s*["{])/.test(text)) return text;
  const remedy = 'write it as JSON, with the whole cell in double quotes and each quote inside it doubled';
  throw new InputError({
    ...source,
    message: `the column "${column}" holds broken JSON: ${text.slice(0, 80)}`,
    remedy,
  });
}

/** Parsed as YAML, which accepts JSON and looser forms. Curly quotes and no-break spaces from pasting are replaced. */
function readStructure(text: string, file: string): object | undefined {
  try {
    const spaced = text.replaceAll('\u00a0', ' ');
    const value = parseYaml(text.includes('"') ? spaced : spaced.replace(/[“”]/g, '"'), file);
    forgetLines(value);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
