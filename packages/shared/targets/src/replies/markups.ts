import { isObject } from '@rehearse/core';
import type { RawCall } from '../models/provider.js';
import { callsInValue } from './call-shapes.js';
import type { LiteralReader } from './literal.js';

export interface Found {
  calls: RawCall[];
  /** The tool of a call that was begun and cannot be read. */
  broken?: string;
}

/** One way of writing a call into text. */
export interface Markup {
  /** Where such a call may begin. Its group `name`, if any, is the tool. */
  opening: RegExp;
  /** The format has no special tokens, so it counts as a call only when it is set apart from the prose. */
  isBare?: boolean;
  /** `reader` starts after the opening, and must be left after the call. */
  read(reader: LiteralReader, name: string, isTool: (name: string) => boolean): Found | undefined;
}

const NAME = String.raw`(?<name>[\w.:/-]{1,128})`;
const PLAIN_NAME = String.raw`(?<name>[A-Za-z_][\w.-]{0,127})`;
const PARAMETERS = [
  new RegExp(
    String.raw`\s*<(?:｜DSML｜)?(?:\w+:)?param(?:eter)?(?:=| name=)"?([^">\s]+)"?[^>]{0,40}>` +
      String.raw`(.*?)<\/(?:｜DSML｜)?(?:\w+:)?param(?:eter)?>`,
    'sy',
  ),
  /\s*<\w*arg_key>([^<]+)<\/\w*arg_key>\s*<\w*arg_value>(.*?)<\/\w*arg_value>/sy,
  /\s*<([\w-]+)>(.*?)<\/\1>/sy,
];
const CLOSING_TAG = /\s*<\/[^<>]{1,140}>/y;
const NAMED_IN_JSON =
  /(?=[^{]{0,20}\{[^}]{0,200}?["'](?:name|tool|tool_name|function)["']\s*:\s*["']([^"']{1,128})["']\s*,)/y;

function pattern(...parts: string[]): RegExp {
  return new RegExp(parts.join(''), 'gm');
}

function found(name: string, given: unknown): Found {
  return given === undefined ? { calls: [], broken: name } : { calls: [{ name, arguments: given }] };
}

function readObject(reader: LiteralReader, name: string): Found {
  reader.match(/\s*```(json)?/y);
  return found(name, reader.value());
}

/** A JSON object or a tag for each parameter, and then a closing tag. */
function readElement(reader: LiteralReader, name: string): Found {
  if (reader.match(/(?=\s*\{)/y)) {
    const given = reader.value();
    reader.match(CLOSING_TAG);
    return found(name, given);
  }
  const entries: [string, string][] = [];
  const next = (): RegExpExecArray | undefined =>
    PARAMETERS.reduce<RegExpExecArray | undefined>((match, each) => match ?? reader.match(each), undefined);
  for (let match = next(); match !== undefined; match = next()) {
    entries.push([match[1]?.trim() ?? '', match[2]?.trim() ?? '']);
  }
  return found(name, reader.match(CLOSING_TAG) && Object.fromEntries(entries));
}

function readJson(reader: LiteralReader, _name: string, isTool: (name: string) => boolean): Found | undefined {
  const named = reader.match(NAMED_IN_JSON)?.[1];
  const value = reader.value();
  if (value === undefined) return named === undefined ? undefined : found(named, undefined);
  const calls = callsInValue(value, isTool);
  return calls && { calls };
}

/** `f(a=1)` or `f({"a": 1})`, and the others of its list. */
function readPython(reader: LiteralReader, first: string): Found | undefined {
  const calls: RawCall[] = [];
  for (let name: string | undefined = first; name !== undefined; name = reader.match(/\s*,\s*([\w.-]+)\(/y)?.[1]) {
    const isObjectStyle = reader.match(/(?=\s*\{)/y) !== undefined;
    const given = isObjectStyle ? reader.value() : reader.fields('=', ')');
    if (!isObject(given) || (isObjectStyle && !reader.take(')'))) return undefined;
    calls.push({ name, arguments: given });
  }
  reader.match(/\)?(\s*\])?;?/y);
  return { calls };
}

export const MARKUPS: readonly Markup[] = [
  // Llama 3.1, Qwen3-Coder, Seed; then MiniMax, DeepSeek 3.2 and older Claude prompts.
  { opening: pattern('<function=', NAME, '>'), read: readElement },
  {
    opening: pattern(String.raw`<(?:｜DSML｜)?(?:\w+:)?(?:invoke|function|tool_call|tool) name="`, NAME, '">'),
    read: readElement,
  },
  // GLM
  {
    opening: pattern(String.raw`<\w*tool_call>\s*`, PLAIN_NAME, String.raw`(?=\s*(?:<\w*arg_key>|</\w*tool_call>|\{))`),
    read: readElement,
  },
  // Mistral
  {
    opening: pattern(String.raw`\[TOOL_CALLS\]\s*`, PLAIN_NAME, String.raw`(?:\[CALL_ID\]\w+)?(?:\[ARGS\]|(?=\s*\{))`),
    read: readObject,
  },
  // DeepSeek
  {
    opening: pattern('<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?', NAME, '(?:<｜tool▁sep｜>)?'),
    read: readObject,
  },
  // Kimi
  {
    opening: pattern(String.raw`<\|tool_call_begin\|>\s*`, NAME, String.raw`\s*<\|tool_call_argument_begin\|>`),
    read: readObject,
  },
  // gpt-oss
  {
    opening: pattern(
      String.raw`(?:<\|start\|>assistant ?)?(?:<\|channel\|>\w+ )?\bto=`,
      NAME,
      String.raw`[^{\n]{0,80}<\|message\|>`,
    ),
    read: readObject,
  },
  // Gemma
  { opening: pattern(String.raw`(?:<start_function_call>|<\|tool_call>)\s*call:`, PLAIN_NAME), read: readObject },
  // ReAct, Qwen-Agent, Functionary
  { opening: pattern('^(?:Action|✿FUNCTION✿): *', NAME, String.raw`\s*(?:Action Input|✿ARGS✿):`), read: readObject },
  { opening: pattern('^(?:>>>)?', PLAIN_NAME, String.raw`:?[ \n](?=\{)`), read: readObject, isBare: true },
  // A tag named after the tool
  { opening: pattern('<', PLAIN_NAME, '>'), read: readElement, isBare: true },
  // Hermes, Qwen, Granite, Phi, Command and others put plain JSON between their tokens.
  { opening: /(?=\[\s{0,40}\{|\{)/g, read: readJson, isBare: true },
  // Llama 3.2 and 4, LFM, Gemma 3
  {
    opening: pattern(String.raw`(?:\[\s{0,40}|print\(|(?<![\w.-]))`, PLAIN_NAME, String.raw`\(`),
    read: readPython,
    isBare: true,
  },
];
