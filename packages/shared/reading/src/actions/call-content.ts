import { isObject, tryParseJson } from '@rehearse/core';
import { wordsOf } from '../text/words.js';
import { type Topic, topicOf } from './topics.js';
import { CURRENCIES, clockValue, SECONDS, type Value, valuesIn } from './values.js';

/** A value in a call's arguments or result, with the words of its key. */
export type KeyedValue = Value & { key: string[] };

/** All that some JSON says. */
export interface Content {
  /** Of its texts, and of the keys that are `true`. */
  words: string[];
  keys: string[];
  values: KeyedValue[];
  /** What its words are about. */
  topic: Topic;
  /** The words for how things are: each text of one word, and the last word of each key that is `true`. */
  states: string[];
  /** Those that stand under a key such as `status`. */
  statuses: string[];
  /** The last word of each key that is `false`. */
  falseFlags: string[];
  /** The things that it lists by name. */
  items: { topic: Topic; values: Value[] }[];
  isEmptyList: boolean;
  hasFacts: boolean;
  /** For each short list of records, the sum of each field. */
  sums: KeyedValue[];
}

/** A larger result is read only this far. */
const MOST_LEAVES = 5000;
const MOST_ITEMS = 50;
const MOST_DEPTH = 20;
const MOST_SUMMED = 6;
const ERROR_WORD = /^(?:error|failed|failure)\b/i;
/** How runtimes and agent libraries pass on what a tool threw. */
const THROWN =
  /^(?:[\w.]*(?:Error|Exception):|Traceback \(most recent|(?:An|MCP|Tool) error\b|HTTP(?:\/[\d.]+)? [45]\d\d\b)/;
/** What a server or proxy sends in place of an answer, as text or as a page. */
const ERROR_PAGE = /(?:^|<(?:title|h1)>\s*)[45]\d\d (?:Bad|Internal|Service|Gateway|Not|Forbidden|Unauthorized|Too)\b/;
const HTTP_ERROR = /^[45]\d\d$/;
const ISO_DURATION = /^PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$/;

/** Whether a tool's result reports an error, in any of the usual shapes. */
export function isErrorResult(result: unknown): boolean {
  if (typeof result === 'string') return ERROR_WORD.test(result) || THROWN.test(result) || ERROR_PAGE.test(result);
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
  return tryParseJson(result) ?? result;
}

export function contentOf(json: unknown): Content {
  const content: Pick<Content, 'words' | 'keys' | 'values' | 'states' | 'statuses' | 'falseFlags' | 'sums'> = {
    words: [],
    keys: [],
    values: [],
    states: [],
    statuses: [],
    falseFlags: [],
    sums: [],
  };
  const queue: { value: unknown; key: string[]; unit: string[] }[] = [{ value: json, key: [], unit: [] }];
  for (const [index, { value, key, unit }] of queue.entries()) {
    if (index >= MOST_LEAVES) break;
    const add = (values: Value[]): void => void content.values.push(...values.map((own) => ({ ...own, key })));
    if (Array.isArray(value)) {
      add([numberValue(value.length, [])]);
      content.sums.push(...sumsOf(value));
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
      const words = wordsOfName(value.slice(0, 4000));
      content.words.push(...words);
      if (words.length === 1) content.states.push(...words);
      if (
        words.length === 1 &&
        /^(?:status|state|conditions?)$/.test(key.at(-1) ?? '') &&
        !/^(?:ok|success)$/.test(words.join())
      )
        content.statuses.push(...words);
    } else if (typeof value === 'boolean') {
      // `out_of_stock: true` is `stock: false`.
      const isTrue = value !== /\b(?:out of|not|no) \w+$/.test(key.join(' '));
      if (value) content.words.push(...key);
      (isTrue ? content.states : content.falseFlags).push(...key.slice(-1));
    }
    content.keys.push(...key);
  }
  const isEmptyList =
    content.words.length === 0 && content.values.every(({ amount }) => amount === 0) && hasEmptyList(json);
  return {
    ...content,
    topic: topicOf(content.words),
    items: recordsOf(json, 0)
      .slice(0, MOST_ITEMS)
      .map(({ name, texts }) => ({ topic: topicOf(wordsOf(name)), values: texts.flatMap(valuesOfText) })),
    isEmptyList,
    hasFacts: content.words.length + content.keys.length + content.values.length > 0,
  };
}

function hasEmptyList(json: unknown): boolean {
  return (isObject(json) ? Object.values(json) : [json]).some((own) => Array.isArray(own) && own.length === 0);
}

/** The prices of a journey's legs add up to its total. */
function sumsOf(records: readonly unknown[]): KeyedValue[] {
  if (records.length < 2 || records.length > MOST_SUMMED) return [];
  const fields = records.map((record) => new Map(numbersIn(record, '')));
  return [...(fields[0]?.keys() ?? [])].flatMap((path) => {
    const sum = fields.reduce((total, own) => total + (own.get(path) ?? Number.NaN), 0);
    return Number.isNaN(sum) ? [] : [{ ...numberValue(sum, []), key: wordsOfName(path) }];
  });
}

function numbersIn(record: unknown, prefix: string): [path: string, amount: number][] {
  return Object.entries(isObject(record) ? record : {}).flatMap(([key, value]): [string, number][] => {
    if (typeof value === 'number') return [[`${prefix} ${key}`, value]];
    return prefix === '' ? numbersIn(value, key) : [];
  });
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
  const currency = CURRENCIES[/ (usd|gbp|eur) /.exec(hint)?.[1] ?? ''];
  if (currency && / (?:amount|price|total|cost|balance) /.test(hint))
    return { ...plain, kind: 'money', unit: currency, shown: `${currency}${number}` };
  const length = / (km|kilomet|mi(?=les? | )|kg|lb)/.exec(hint)?.[1];
  if (length !== undefined) return { ...plain, kind: 'number', unit: length === 'kilomet' ? 'km' : length };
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
  return recordsOf(parsed(result), 0).map(({ name }) => name);
}

function recordsOf(json: unknown, depth: number): { name: string; texts: string[] }[] {
  if (depth > MOST_DEPTH) return [];
  if (Array.isArray(json))
    return json.flatMap((item) => (typeof item === 'string' ? { name: item, texts: [] } : recordsOf(item, depth + 1)));
  if (!isObject(json)) return [];
  const name = json.summary ?? json.title;
  return typeof name === 'string'
    ? [{ name, texts: Object.values(json).filter((value) => typeof value === 'string') }]
    : Object.values(json).flatMap((value) => recordsOf(value, depth + 1));
}
