import { isObject, type JsonObject } from '@rehearse/core';
import type { TargetConfig } from '@rehearse/targets';
import type { Settings } from '../settings.js';

const MAX_TOKENS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens', 'num_predict', 'maxOutputTokens'];
/** These reach the model as the request's `response_schema`. */
const FORMATS = ['response_format', 'format', 'responseMimeType', 'responseSchema', 'responseJsonSchema'];
/** Keys whose values are nested objects of more settings. */
const GROUPS = ['options', 'generationConfig', 'text', 'output_config'];

function flattened(asked: JsonObject): JsonObject {
  const entries = Object.entries(asked).flatMap(([name, value]) =>
    GROUPS.includes(name) && isObject(value) ? Object.entries(value) : [[name, value]],
  );
  return Object.fromEntries(entries.filter(([, value]) => value != null));
}

/** `tool_choice` in the format of OpenAI's chat or Responses API. Undefined for the default choice. */
function toolChoiceOf(given: unknown, isChat: boolean): unknown {
  const kind = isObject(given) ? given.type : given;
  const name = isObject(given) ? (isObject(given.function) ? given.function.name : given.name) : undefined;
  if (typeof name === 'string') return isChat ? { type: 'function', function: { name } } : { type: 'function', name };
  return kind === 'any' ? 'required' : kind === 'auto' ? undefined : kind;
}

/**
 * Adds the app's settings to the model's config, and lists those that the model cannot take. The user's own settings
 * take priority. A failover chain has no config, so it takes none.
 */
export function applyAppSettings(
  config: TargetConfig | undefined,
  asked: JsonObject,
  { temperature, baseUrl, env }: Settings,
): { tuned?: TargetConfig; dropped: string[] } {
  const { model: _model, ...given } = flattened(asked);
  const isOpenAi = config?.target.startsWith('openai:') === true;
  const api = config?.api ?? ((config?.base_url ?? baseUrl ?? env.OPENAI_BASE_URL) ? 'chat' : 'responses');
  const tool_choice = toolChoiceOf(given.tool_choice, api === 'chat');
  const passed = [
    ...FORMATS,
    ...(config ? ['temperature', ...MAX_TOKENS] : []),
    ...(isOpenAi || tool_choice === undefined ? ['tool_choice'] : []),
  ];
  const dropped = Object.keys(given).filter((name) => !passed.includes(name));
  if (config === undefined) return { dropped };
  const numberAt = (names: readonly string[]): number | undefined =>
    names.map((name) => given[name]).find((value): value is number => typeof value === 'number' && value >= 0);
  const tuned = {
    ...config,
    temperature: config.temperature ?? temperature ?? numberAt(['temperature']),
    max_tokens: config.max_tokens ?? (numberAt(MAX_TOKENS) || undefined),
    ...(isOpenAi && tool_choice !== undefined && { api, extra_body: { tool_choice, ...config.extra_body } }),
  };
  return { tuned, dropped };
}
