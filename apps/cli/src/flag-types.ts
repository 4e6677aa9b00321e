import { InputError } from '@rehearse/core';
import type { RunOption } from '@rehearse/platform/options';
import { commaList, number, numberList, prices, repeated, shard } from './parse-values.js';

interface FlagType {
  /** Absent for a flag that takes no value. */
  placeholder?: string;
  /** The flag takes every word up to the next flag. */
  takesWords?: boolean;
  parse?(text: string, earlier?: never): unknown;
  /** Parses the value after commander has run. Used when commander's own error would quote a secret. */
  finish?(words: string[]): unknown;
}

/** How each type of option is written on the command line. */
export const FLAG_TYPES: Readonly<Record<RunOption['type'], FlagType>> = {
  switch: {},
  text: { placeholder: 'text' },
  path: { placeholder: 'file' },
  helper: { placeholder: 'target' },
  number: { placeholder: 'n', parse: number },
  integer: { placeholder: 'n', parse: number },
  texts: { placeholder: 'names', parse: commaList },
  numbers: { placeholder: 'numbers', parse: numberList },
  names: { placeholder: 'name', takesWords: true },
  indices: {
    placeholder: 'index',
    takesWords: true,
    finish: (words: string[]) => words.flatMap((word) => word.split(',')).flatMap(indicesOf),
  },
  targets: { placeholder: 'target', parse: repeated },
  headers: {
    placeholder: 'name:value',
    parse: repeated,
    finish: (headers: string[]) => Object.fromEntries(headers.map(headerOf)),
  },
  prices: { placeholder: 'in,out', parse: prices },
  shard: { placeholder: 'i/n', parse: shard },
  reporters: { placeholder: 'name[=file]', parse: commaList },
};

function indicesOf(word: string): number[] {
  const [, first, last = first] = word.match(/^(\d{1,7})(?:-(\d{1,7}))?$/) ?? [];
  const length = Number(last) - Number(first) + 1;
  if (length > 0) return Array.from({ length }, (_, offset) => Number(first) + offset);
  throw new InputError({ message: `-t is given "${word}"`, remedy: 'it takes indices from 0, such as 4 or 3-7' });
}

/** The error does not quote the text, which may be a key. */
function headerOf(text: string): [name: string, value: string] {
  const [, name, value = ''] = text.match(/^\s*([\w-]+)\s*:\s*(.*)$/) ?? [];
  if (name === undefined)
    throw new InputError({ message: 'a --header has no name', remedy: 'write it as "Name: value"' });
  return [name, value];
}
