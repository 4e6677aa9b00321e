import { isObject, type JsonObject, type LoadContext, type Located, type Tool } from '@rehearse/core';
import { z } from 'zod';
import { text } from './common-keys.js';
import { child, locate, omit, sourceOf } from './located.js';
import { parse } from './parse.js';

const SCHEMA_KEYS = [
  'parameters',
  'input_schema',
  'inputSchema',
  'parametersJsonSchema',
  'parameters_json_schema',
] as const;
const GEMINI_KEYS = ['functionDeclarations', 'function_declarations'];
/** What MCP, Gemini and Anthropic add to a tool, and which says nothing about its arguments. */
const IGNORED_KEYS = [
  ...['title', 'annotations', '_meta', 'meta', 'icons', 'execution', 'outputSchema', 'output_schema'],
  ...['response', 'responseJsonSchema', 'response_json_schema', 'behavior'],
  ...['cache_control', 'input_examples', 'defer_loading'],
];

const parameters = z.record(z.string(), z.unknown()).nullish();

/** Strict, because a misspelt `parameters` would leave the tool's arguments unchecked. */
const definition = z.strictObject({
  type: z.enum(['function', 'custom']).optional(),
  name: text,
  description: z.string().nullish(),
  parameters,
  input_schema: parameters,
  inputSchema: parameters,
  parametersJsonSchema: parameters,
  parameters_json_schema: parameters,
  strict: z.boolean().nullish(),
});

/** Keys beside `function` are the extras that command SDKs add. No model sees them. */
const wrapped = z.looseObject({ type: z.literal('function').optional(), function: definition });

const alreadyRead = new WeakMap<object, Tool[] | undefined>();

/**
 * A list of tools in OpenAI chat shape, or flat as for Anthropic, Gemini and MCP: bare, under `tools`, in Gemini's
 * `functionDeclarations`, or in an MCP server's whole answer. The same value gives the same list, for cases to
 * share.
 */
export function readTools(located: Located, context: LoadContext): Tool[] | undefined {
  const list = listIn(located);
  if (!Array.isArray(list.value)) {
    const remedy = 'give a list of { type: function, function: { name, description, parameters } }';
    context.error({ ...sourceOf(list), message: 'these are not tools', remedy });
    return undefined;
  }
  if (!alreadyRead.has(list.value)) alreadyRead.set(list.value, readList(toolEntriesOf(list), context));
  return alreadyRead.get(list.value);
}

/** Where each tool of such a list is written. */
export function toolEntriesOf(located: Located): Located[] {
  const list = listIn(located);
  if (!Array.isArray(list.value)) return [];
  return list.value.flatMap((item, index) => {
    const entry = child(list, index);
    const isGroup = isObject(item) && GEMINI_KEYS.some((key) => Array.isArray(item[key]));
    return isGroup ? toolEntriesOf(entry) : [entry];
  });
}

function listIn(located: Located): Located {
  const { value } = located;
  if (!isObject(value)) return located;
  if (isObject(value.result) && 'tools' in value.result) return child(located, 'result', 'tools');
  const key = ['tools', ...GEMINI_KEYS].find((name) => name in value);
  return key === undefined ? located : child(located, key);
}

function readList(entries: readonly Located[], context: LoadContext): Tool[] | undefined {
  const tools = new Map<string, Tool>();
  for (const entry of entries) {
    const parsed = readDefinition(entry, context);
    if (parsed === undefined) continue;
    if (tools.has(parsed.name)) {
      context.error({
        ...sourceOf(entry),
        message: `there are two tools named "${parsed.name}"`,
        remedy: 'rename one',
      });
    }
    const tool: Tool = { type: 'function', function: { name: parsed.name } };
    if (parsed.description) tool.function.description = parsed.description;
    const schema = SCHEMA_KEYS.map((key) => parsed[key]).find(Boolean);
    if (schema) tool.function.parameters = schema;
    if (parsed.strict) tool.function.strict = true;
    tools.set(parsed.name, tool);
  }
  return tools.size === entries.length ? [...tools.values()] : undefined;
}

function readDefinition(entry: Located, context: LoadContext): z.output<typeof definition> | undefined {
  if (!isObject(entry.value)) return parse(definition, entry, context);
  if ('function' in entry.value) return parse(wrapped, entry, context)?.function;
  const own = omit(entry.value, (key) => IGNORED_KEYS.includes(key) || key.startsWith('x-'));
  return parse(definition, locate(own, sourceOf(entry), entry.tabular), context);
}

export function looksLikeTools(value: unknown): boolean {
  const isEnvelope = (keys: string[]): boolean =>
    keys.filter((key) => !/^(jsonrpc|id|nextCursor|_meta)$/.test(key)).length === 1;
  if (isObject(value) && !isEnvelope(Object.keys(value))) return false;
  const items = toolEntriesOf(locate(value, { file: '' }))
    .map((entry) => entry.value)
    .filter(isObject);
  const isTool = (item: JsonObject): boolean =>
    isObject(item.function) || ('name' in item && SCHEMA_KEYS.some((key) => key in item));
  return items.some(isTool) && !items.some((item) => 'question' in item);
}
