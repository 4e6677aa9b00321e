import { isObject } from '@rehearse/core';
import { wordsOf } from '../text/words.js';
import { clockValue, SECONDS, type Value, valuesIn } from './values.js';

/** A value in a call's arguments or result, with the words of its key. */
export type KeyedValue = Value & { key: string[] };

/** All that some JSON says. */
export interface Content {
  /** Of its texts, and of the keys that are `true`. */
  words: string[];
  keys: string[];
  values: KeyedValue[];
}

/** A larger result is read only this far. */
const MOST_LEAVES = 5000;
const ERROR_WORD = /^(?:error|failed|failure)\b/i;
/** How runtimes and agent libraries pass on what a tool threw. */
const THROWN =
  /^(?:[\w.]*(?:Error|Exception):|Traceback \(most recent|(?:An|MCP|Tool) error\b|HTTP(?:\/[\d.]+)? [45]\d\d\b)/;
const HTTP_ERROR = /^[45]\d\d$/;
const ISO_DURATION = /^PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$/;

/** Whether a tool's result reports an error, in any of the usual shapes. */
export function isErrorResult(result: unknown): boolean {
  if (typeof result === 'string') return ERROR_WORD.test(result) || THROWN.test(result);
  if (!isObject(result)) return false;
  const { error, errors, error_details, isError, is_error, success, ok, status } = result;
  const hasErrors = Array.isArray(errors) && errors.length > 0;
  if (success === false || ok === false || result.errorMessage || result.error_message) return true;
  if ([status, result.statusCode, result.status_code].some((code) => HTTP_ERROR.test(String(code)))) return true;
  if ([result.result, result.response_type].some((word) => word === 'error' || word === 'failed')) return true;
  return hasErrors || Boolean(error || error_details || isError || is_error) || ERROR_WORD.test(String(status));
}

/** The words of a name such as `HassTurnOn` or `set_timer`. */
export function wordsOfName(name: string): string[] {
  return wordsOf(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
}

/** A result may be JSON in a string, as logs have it. */
export function parsed(result: unknown): unknown {
  if (typeof result !== 'string' || !/^\s*[[{]/.test(result)) return result;
  try {
    return JSON.parse(result);
  } catch {
    return result;
  }
}

export function contentOf(json: unknown): Content {
  const content: Content = { words: [], keys: [], values: [] };
  const queue: { value: unknown; key: string[]; unit: string[] }[] = [{ value: json, key: [], unit: [] }];
  for (const [index, { value, key, unit }] of queue.entries()) {
    if (index >= MOST_LEAVES) break;
    const add = (values: Value[]): void => void content.values.push(...values.map((own) => ({ ...own, key })));
    if (Array.isArray(value)) {
      add([numberValue(value.length, [])]);
      for (const item of value.slice(0, MOST_LEAVES)) queue.push({ value: item, key, unit });
    } else if (isObject(value)) {
      const units = Object.entries(value).flatMap(([name, own]) =>
        /unit|currency/i.test(name) ? wordsOf(String(own)) : [],
      );
      for (const [name, own] of Object.entries(value)) queue.push({ value: own, key: wordsOfName(name), unit: units });
    } else if (typeof value === 'number' || (typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value))) {
      add([numberValue(Number(value), [...key, ...unit])]);
    } else if (typeof value === 'string') {
      add(valuesOfText(value));
      content.words.push(...wordsOfName(value.slice(0, 4000)));
    } else if (value === true) content.words.push(...key);
    content.keys.push(...key);
  }
  return content;
}

/** A key such as `duration_seconds` gives its number a unit. */
function numberValue(number: number, hints: readonly string[]): Value {
  const hint = ` ${hints.join(' ')} `;
  const plain = { amount: number, figure: number, shown: String(number) };
  const span = / (second|sec|minute|min|hour|day)s? /.exec(hint)?.[1];
  // `hour` and `minute` may as well be the parts of a clock time, and `min` a least value.
  if (span !== undefined && !/ (?:hour|minute|day|min) /.test(hint)) {
    return { ...plain, kind: 'duration', amount: number * (SECONDS[span.charAt(0)] ?? 1), shown: `${number} ${span}s` };
  }
  const scale = / (c|f)(?:elsius|ahrenheit)? /.exec(hint)?.[1];
  if (scale !== undefined || / (?:temp|temperature|degrees) /.test(hint))
    return { ...plain, kind: 'degrees', unit: scale };
  return { ...plain, kind: / (?:percent|percentage|pct|%) /.test(hint) ? 'percent' : 'number' };
}

function valuesOfText(text: string): Value[] {
  const span = ISO_DURATION.exec(text)
    ?.slice(1)
    .map((part) => Number(part ?? 0));
  if (span) return [{ kind: 'duration', amount: span.reduce((sum, part) => sum * 60 + part, 0), shown: text }];
  const rest = text.replace(/(?<=:\d\d)(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)/g, '').replace(/(?<=\d)T(?=\d)/g, ' ');
  // In data, 11:00 is on the 24-hour clock.
  const hours = rest
    .replace(/^((?:[\d-]{10} )?1[01]:\d\d(?::\d\d)?)$/, '$1 am')
    .replace(/^((?:[\d-]{10} )?12:\d\d(?::\d\d)?)$/, '$1 pm');
  // An id such as credit_card_7447 is spoken of by its number.
  return valuesIn(hours.slice(0, 4000).replaceAll('_', ' '));
}

/** The values that stand in several fields, such as `{ hour: 7, minute: 30 }` or `{ hours: 1, minutes: 30 }`. */
export function compoundsOf(values: readonly KeyedValue[]): KeyedValue[] {
  const [hour, minute] = ['hour', 'minute'].map((name) => values.find(({ key }) => key.includes(name)));
  const clock = hour && clockValue(Number(hour.amount), Number(minute?.amount ?? 0));
  const spans = values.filter(({ kind }) => kind === 'duration');
  const total = spans.reduce((sum, { amount }) => sum + Number(amount), 0);
  return [
    ...(clock ? [{ ...clock, shown: `${hour.shown}:${(minute?.shown ?? '').padStart(2, '0')}`, key: [] }] : []),
    ...(spans.length > 1 ? [{ kind: 'duration' as const, amount: total, shown: `${total} seconds`, key: [] }] : []),
  ];
}

/** The names of the things that a result lists, such as the events of a calendar. */
export function itemsOf(result: unknown): string[] {
  const json = parsed(result);
  if (Array.isArray(json)) return json.flatMap((item) => (typeof item === 'string' ? item : itemsOf(item)));
  if (!isObject(json)) return [];
  const name = json.summary ?? json.title;
  return typeof name === 'string'
    ? [name]
    : Object.values(json).flatMap((value) => (typeof value === 'object' ? itemsOf(value) : []));
}
