import { hash } from 'node:crypto';
import { basename } from 'node:path';
import {
  isObject,
  type JsonObject,
  type LoadContext,
  type Located,
  stableStringify,
  type Tool,
  truncate,
} from '@rehearse/core';
import { child, locate, readTools, sourceOf } from '@rehearse/corpus';
import { parsedIfJson, readMessages } from '@rehearse/corpus/logs';
import type { ImportedCase } from './imported-case.js';
import { type Converted, convert, isAboutCalls, nothingConverted } from './promptfoo-assertions.js';

const FILE = 'file://';
const VARIABLE = /\{\{\s*(\w+)\s*\}\}/g;
const TEMPLATE = /\{[{%]|^file:\/\//;

export function isPromptfooConfig(value: unknown): boolean {
  return (
    isObject(value) &&
    'tests' in value &&
    ['prompts', 'providers', 'targets', 'defaultTest'].some((key) => key in value)
  );
}

/** One case for each test and prompt. An assertion that cannot be converted is named, and marks its case for review. */
export function casesFromPromptfoo(
  config: Located,
  given: readonly Tool[] | undefined,
  context: LoadContext,
): ImportedCase[] {
  const open = (entry: Located): Located | undefined => {
    if (typeof entry.value !== 'string') return entry;
    if (/\.(?:ya?ml|jsonl?)$/.test(entry.value)) return context.read(entry.value.replace(FILE, ''), sourceOf(entry));
    context.warn({
      ...sourceOf(entry),
      message: `${entry.value} was not carried over, as only YAML and JSON files are read`,
    });
    return undefined;
  };
  const itemsOf = (entry: Located | undefined): Located[] => {
    if (entry?.value == null) return [];
    if (typeof entry.value === 'string') return itemsOf(open(entry));
    return Array.isArray(entry.value) ? entry.value.flatMap((_, index) => itemsOf(child(entry, index))) : [entry];
  };

  const providers = ['providers', 'targets'].flatMap((key) => eachOf(child(config, key)));
  const lists = providers.flatMap((provider) =>
    ['tools', 'functions'].map((key) => itemsOf(child(provider, 'config', key))),
  );
  const entries = lists.find((list) => list.length > 0)?.map(({ value }) => value);
  const tools = given ?? (entries && readTools(locate(entries, sourceOf(config, 'providers')), context)) ?? [];
  const prompts = eachOf(child(config, 'prompts')).map((entry) => promptOf(entry, context));
  const [defaults = locate({}, sourceOf(config))] = itemsOf(child(config, 'defaultTest'));
  if (child(config, 'scenarios').value != null)
    context.warn({ ...sourceOf(config, 'scenarios'), message: '"scenarios" were not carried over' });

  return itemsOf(child(config, 'tests')).flatMap((test) => {
    const assertions = [defaults, test].flatMap((holder) => itemsOf(child(holder, 'assert')));
    const transform = child(test, 'options', 'transform').value ?? child(defaults, 'options', 'transform').value;
    const vars = Object.assign(
      {},
      ...[defaults, test].flatMap((holder) => itemsOf(child(holder, 'vars')).map(({ value }) => value)),
    );
    return combinationsOf(vars).flatMap((values) =>
      (prompts.length > 0 ? prompts : ['{{prompt}}']).map((prompt) =>
        caseOf({ test, prompt, values, assertions, transform, tools }, context),
      ),
    );
  });
}

function eachOf(entry: Located): Located[] {
  if (entry.value == null) return [];
  return Array.isArray(entry.value) ? entry.value.map((_, index) => child(entry, index)) : [entry];
}

/** Text, or a list of messages. */
function promptOf(entry: Located, context: LoadContext): unknown {
  const given = isObject(entry.value) ? (entry.value.raw ?? entry.value.id) : entry.value;
  const path = typeof given === 'string' ? /^(?:file:\/\/)?(\S+\.(txt|md|j2|json|ya?ml))$/.exec(given) : null;
  if (!path?.[1]) return parsedIfJson(given);
  if (path[2]?.startsWith('y')) return context.read(path[1], sourceOf(entry))?.value;
  return parsedIfJson(context.readText(path[1], sourceOf(entry))?.text.trim());
}

/** promptfoo runs a test once for each item of a variable that is a list of texts. */
function combinationsOf(vars: JsonObject): JsonObject[] {
  let all: JsonObject[] = [{}];
  for (const [name, value] of Object.entries(vars)) {
    const options = Array.isArray(value) && typeof value[0] === 'string' ? value : [value];
    all = all.flatMap((own) => options.map((option) => Object.fromEntries([...Object.entries(own), [name, option]])));
  }
  return all;
}

function rendered(value: unknown, values: JsonObject): unknown {
  const fill = (whole: string, name: string): string =>
    Object.hasOwn(values, name) && typeof values[name] !== 'object' ? String(values[name]) : whole;
  if (typeof value === 'string') return value.replace(VARIABLE, fill);
  if (Array.isArray(value)) return value.map((item) => rendered(item, values));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, rendered(item, values)]));
}

interface Test {
  test: Located;
  prompt: unknown;
  values: JsonObject;
  assertions: readonly Located[];
  transform: unknown;
  tools: readonly Tool[];
}

function caseOf({ test, prompt, values, assertions, transform, tools }: Test, context: LoadContext): ImportedCase {
  const filled = rendered(prompt, values);
  const messages = readMessages(Array.isArray(filled) ? filled : [{ role: 'user', content: filled }]);
  const utterance = messages.at(-1)?.content.trim() || 'What the user says';
  const source = sourceOf(test);
  const list = assertions.map(({ value }) => ({ transform, ...(rendered(value, values) as JsonObject) }) as JsonObject);
  const expectsCalls = list.some((own) => isAboutCalls(own) && !String(own.type).startsWith('not-'));
  const converted = nothingConverted();
  const lost = list.flatMap((assertion, index) => {
    if (
      !TEMPLATE.test(JSON.stringify(assertion.value ?? '').replace(/^"/, '')) &&
      convert(assertion, converted, expectsCalls)
    )
      return [];
    const name = [
      assertion.type ?? assertion.$ref,
      assertion.value !== undefined && truncate(JSON.stringify(assertion.value), 100),
    ]
      .filter(Boolean)
      .join(' ');
    const message = `the assertion ${name} was not carried over`;
    context.warn({ ...sourceOf(assertions[index] as Located), case: truncate(utterance, 60), message });
    return [name];
  });

  const expected = expectationOf(converted, tools);
  const reasons = [
    lost.length > 0 && `not carried over: ${lost.join('; ')}`,
    expected === undefined && 'the assertions do not say what is expected, or of which tool',
    (messages.at(-1)?.role !== 'user' || messages.some(({ content, unread }) => unread || TEMPLATE.test(content))) &&
      'its prompt could not be filled in',
  ].filter(Boolean);
  const history = messages
    .slice(0, -1)
    .filter(({ role }) => role !== 'system')
    .map(({ role, content }) => ({ role, content }));
  const key = hash('sha1', stableStringify([filled, list])).slice(0, 10);
  const description = child(test, 'description').value;
  return {
    key,
    given: {
      id: `promptfoo-${key}`,
      reason: `From promptfoo (${basename(source.file)}:${source.line ?? 1})${description ? `: ${description}` : '.'}`,
      system: messages.find(({ role }) => role === 'system')?.content,
      history: history.length > 0 ? history : undefined,
      utterance,
    },
    tools,
    expected: expected ?? {},
    unreviewed: expected ?? {},
    reviewReason: reasons.join('; ') || undefined,
    comment: [],
  };
}

function expectationOf(
  { calls, first, ordered, allowsOthers, anyCall, never, reply, says }: Converted,
  tools: readonly Tool[],
): JsonObject | undefined {
  const names = tools.map((tool) => tool.function.name);
  const candidates = calls.size > 0 ? [...calls.keys()] : names;
  const hasArguments = Object.keys(first.args).length > 0;
  const firstTool = first.tool ?? (hasArguments && candidates.length === 1 ? candidates[0] : undefined);
  if (hasArguments && firstTool === undefined) return undefined;
  if (firstTool !== undefined) calls.set(firstTool, { ...calls.get(firstTool), ...first.args });
  const listed = [...calls].map(([tool, args]) => ({ tool, ...(Object.keys(args).length > 0 && { args }) }));
  const others = allowsOthers ? names.filter((name) => !calls.has(name) && !never.includes(name)) : [];
  const expected = {
    ...(listed.length === 1 ? listed[0] : listed.length > 1 && { calls: listed, ...(ordered && { ordered }) }),
    ...(listed.length === 0 && anyCall && { stop_reason: 'tool_calls' }),
    ...(others.length > 0 && { allow: others }),
    ...(never.length > 0 && { never }),
    ...(reply.length > 0 && { reply: reply.length === 1 ? reply[0] : { all_of: reply } }),
    ...(says.length > 0 && { says }),
  };
  return Object.keys(expected).length > 0 ? expected : undefined;
}
