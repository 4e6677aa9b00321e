import { truncate } from '@rehearse/core';

const anyOf = (...alternatives: readonly string[]): RegExp => new RegExp(alternatives.join('|'), 'i');

const QUOTE = String.raw`\\?["']`;
const SERVICE = String.raw`[a-z_]{1,40}\.[a-z_]{1,40}`;
const NAME_KEY = '(?:name|tool|tool_name|function|function_name|action|command|recipient_name)';
const ARGUMENTS_KEY = '(?:arguments|parameters|args|params|input|action_input|tool_input)';

/** The markup of model families, and shapes that are a call whatever the tool. */
const ANY_CALL = anyOf(
  String.raw`</?(?:\w{1,20}:)?(?:tool_calls?|tool_use|tool_code|toolcall|function_?calls?)\b`,
  String.raw`<(?:\w{1,20}:)?(?:function|invoke|tool)(?:=|\s{1,9}name=)|<start_function_call>`,
  String.raw`<[|｜](?:python_tag|tool[_▁]call)|\[TOOL_(?:CALLS?|REQUEST)\]|\bfunctools\[|\bto=functions\.`,
  '```(?:tool_(?:code|call|use)|function_?call)',
  // A Home Assistant service call, in JSON or YAML.
  String.raw`\{\s{0,40}${QUOTE}(?:service|action)${QUOTE}\s{0,9}:\s{0,9}${QUOTE}${SERVICE}(?:\(\))?${QUOTE}`,
  String.raw`\b(?:service|action): {1,9}${SERVICE}\s{1,40}(?:target|entity_id|data):`,
  String.raw`${QUOTE}(?:tool_calls?|function_call)${QUOTE}\s{0,9}:\s{0,40}(?:\[\s{0,40})?\{`,
  String.raw`[{,]\s{0,40}(?:${QUOTE})?${NAME_KEY}(?:${QUOTE})?\s{0,9}:\s{0,9}${QUOTE}[\w.-]{1,99}${QUOTE}` +
    String.raw`\s{0,9},\s{0,40}(?:${QUOTE}(?:id|type)${QUOTE}:[^,]{1,80},\s{0,40})?(?:${QUOTE})?${ARGUMENTS_KEY}\b`,
  String.raw`${QUOTE}${ARGUMENTS_KEY}${QUOTE}\s{0,9}:\s{0,9}\{[^\n]{0,400}\}` +
    String.raw`\s{0,9},\s{0,40}${QUOTE}${NAME_KEY}${QUOTE}\s{0,9}:`,
  String.raw`^\s{0,9}\[?[a-z][\w.]{2,80}(?:\(\w{1,40} ?=|\{\w{1,40}:)`,
  String.raw`\bAction: {0,9}[\w.]{1,99}\s{1,9}Action Input:`,
);

const patternsByNames = new WeakMap<readonly string[], RegExp>();

/**
 * Finds a tool call that was written into the text instead of being made: JSON, a model's call markup, or `name(...)`
 * for one of `toolNames`. Merely naming a tool is not a leak. Returns the start of the call.
 */
export function findLeakedCall(text: string, toolNames: readonly string[] = []): string | undefined {
  // A reply that opens with a name such as `set_timer` and never becomes a sentence.
  const [opener = ''] = /^\w*(?:_|[a-z][A-Z])\w*(?![^\n]*[.!?]\s*$)/.exec(text.trim().slice(0, 400)) ?? [];
  if (toolNames.includes(opener)) return truncate(text.trim(), 80);
  if (!/[{<[(:=/]|```/.test(text)) return undefined;
  const match = ANY_CALL.exec(text) ?? (toolNames.length > 0 ? namedCall(toolNames).exec(text) : null);
  return match === null ? undefined : truncate(text.slice(match.index).trim(), 80);
}

function namedCall(toolNames: readonly string[]): RegExp {
  const known = patternsByNames.get(toolNames);
  if (known !== undefined) return known;
  const name = `(?:${toolNames.map((tool) => tool.replace(/[^\w]/g, '\\$&')).join('|')})`;
  const pattern = anyOf(
    // "reminder(s)" and "calculate (roughly)" are prose, and "def area(" is a definition.
    String.raw`(?<!def )\b${name}(?:\((?!(?:e?s|d|ish)\))| \(\w{1,40} ?=|` +
      String.raw`(?:${QUOTE}|\])?[:\s]{0,9}\{\s{0,40}(?:${QUOTE}|\}|\w{1,40}:))`,
    // A tool's name as a value in JSON, under whatever key.
    String.raw`(?:${QUOTE}\w{1,40}${QUOTE}|[{,]\s{0,40}\w{1,40})\s{0,9}:\s{0,9}${QUOTE}(?:\w{1,40}\.)?${name}${QUOTE}`,
    String.raw`<${name}[\s>/]|\b${name} \w{1,40}=\S`,
    String.raw`(?:^|\n|\[)\W?(?:tool|tool[ _]call|function|call|calling|action|service|intent|method|name)\W?: {0,9}` +
      String.raw`${name}(?: {0,9}(?:$|[\n\],({|])| with\b)`,
    String.raw`\[${name}(?:\](?!\()|[: ][^\]\n]{0,200}\](?!\())|^\s{0,9}/${name}\b`,
    String.raw`\b${name}\W? with (?:\w{1,20}:? ){0,2}(?:\{|\w{1,40} ?=)`,
  );
  patternsByNames.set(toolNames, pattern);
  return pattern;
}
