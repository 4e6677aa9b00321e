import OpenAI from 'openai';
import type { Settings } from '../settings.js';
import { chatProvider } from './openai-chat.js';
import { responsesProvider } from './openai-responses.js';
import type { Endpoint, Provider } from './provider.js';
import { clientFetch, NO_SDK_TIMEOUT_MS } from './sdk.js';

const OPENAI_URL = 'https://api.openai.com/v1';
const ROUTE = /(?:\/(chat\/completions|responses))?\/*$/;
/** Fields that only the chat API has. */
const CHAT_FIELDS = [
  ...['reasoning_effort', 'response_format', 'verbosity', 'seed', 'stop', 'n', 'logit_bias', 'logprobs'],
  ...['frequency_penalty', 'presence_penalty', 'max_tokens', 'max_completion_tokens'],
  ...['modalities', 'audio', 'prediction', 'web_search_options'],
];

export async function connect(endpoint: Endpoint, settings: Settings): Promise<Provider> {
  // Azure wants a query on every request.
  const [address = '', query] = (endpoint.baseUrl ?? OPENAI_URL).split('?');
  const client = new OpenAI({
    baseURL: address.replace(ROUTE, ''),
    defaultQuery: query === undefined ? undefined : Object.fromEntries(new URLSearchParams(query)),
    apiKey: endpoint.key ?? 'none',
    organization: settings.env.OPENAI_ORG_ID ?? null,
    project: settings.env.OPENAI_PROJECT_ID ?? null,
    defaultHeaders: { ...(endpoint.key === undefined && { authorization: null }), ...endpoint.headers },
    fetch: clientFetch,
    maxRetries: 0,
    timeout: NO_SDK_TIMEOUT_MS,
    logLevel: 'off',
  });
  const create = (settings.api ?? apiAt(address, settings)) === 'responses' ? responsesProvider : chatProvider;
  return create(client, endpoint, settings);
}

/** OpenAI's own models want Responses, and most compatible servers have only chat. */
function apiAt(address: string, { extra_body = {} }: Settings): Settings['api'] {
  const route = ROUTE.exec(address)?.[1];
  if (route !== undefined) return route === 'responses' ? 'responses' : 'chat';
  const isHosted = /(^|\.)api\.openai\.com$/.test(new URL(address).hostname);
  return isHosted && !Object.keys(extra_body).some((field) => CHAT_FIELDS.includes(field)) ? 'responses' : 'chat';
}
