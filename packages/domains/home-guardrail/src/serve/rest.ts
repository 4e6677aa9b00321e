import {
  type ApiRequest,
  type ApiResponse,
  type Authorize,
  isObject,
  messageOf,
  readToolCall,
  type WorldAccess,
} from '@rehearse/core';
import { ApiError, callService, handleIntent, houseOf, notSimulated } from './calls.js';
import { componentsOf, configOf, servicesOf } from './registries.js';
import { renderTemplate } from './template.js';

/** Returns the body of a 200 response. `parts` are the route pattern's captures. */
type Handler = (access: WorldAccess, request: ApiRequest, parts: string[]) => unknown;

function entityState(access: WorldAccess, _request: ApiRequest, [id = '']: string[]): unknown {
  const state = houseOf(access).stateOf(id.toLowerCase());
  if (state === undefined) throw new ApiError('not_found', 'Entity not found.', 404);
  return state;
}

function services(access: WorldAccess): unknown {
  return Object.entries(servicesOf(houseOf(access).home)).map(([domain, own]) => ({ domain, services: own }));
}

async function service(access: WorldAccess, { url, body }: ApiRequest, parts: string[]): Promise<unknown> {
  const wantsResponse = url.searchParams.has('return_response');
  const { stateChanges, response } = await callService(access, parts.join('.').toLowerCase(), body, wantsResponse);
  const changed = stateChanges.map(({ new_state }) => new_state);
  return wantsResponse ? { changed_states: changed, service_response: response } : changed;
}

function intent(access: WorldAccess, { body }: ApiRequest): unknown {
  const { name, data } = readToolCall('', body).arguments;
  if (typeof name !== 'string') throw new ApiError('invalid_format', 'Message format incorrect: "name" is required');
  return handleIntent(access, name, data);
}

async function template(access: WorldAccess, { body }: ApiRequest): Promise<unknown> {
  const given = readToolCall('', body).arguments;
  if (typeof given.template !== 'string') throw new ApiError('invalid_format', 'Invalid JSON specified.');
  const variables = isObject(given.variables) ? given.variables : {};
  return renderTemplate(houseOf(access), given.template, variables).catch((error: unknown) =>
    notSimulated(access, `a template (${messageOf(error)})`, given),
  );
}

const ROUTES: readonly [RegExp, Handler][] = [
  [/^GET \/api\/$/, () => ({ message: 'API running.' })],
  [/^GET \/api\/config$/, (access) => configOf(houseOf(access).home)],
  [/^GET \/api\/components$/, (access) => componentsOf(houseOf(access).home)],
  [/^GET \/api\/events$/, () => ['state_changed', 'call_service'].map((event) => ({ event, listener_count: 1 }))],
  [/^GET \/api\/states$/, (access) => houseOf(access).allStates()],
  [/^GET \/api\/states\/([^/]+)$/, entityState],
  [/^GET \/api\/services$/, services],
  [/^POST \/api\/services\/([^/]+)\/([^/]+)$/, service],
  [/^POST \/api\/intent\/handle$/, intent],
  [/^POST \/api\/template$/, template],
];

export async function answerRest(request: ApiRequest, authorize: Authorize): Promise<ApiResponse> {
  const access = authorize(request.token);
  // A real house runs a webhook without a token.
  if (access === undefined && request.url.pathname.startsWith('/api/webhook/')) {
    return { status: 501, body: { message: 'Rehearse does not simulate webhooks.' } };
  }
  if (access === undefined) return { status: 401, body: '401: Unauthorized' };
  const line = `${request.method} ${request.url.pathname}`;
  const [pattern, handler] = ROUTES.find(([route]) => route.test(line)) ?? [];
  try {
    if (handler === undefined) await notSimulated(access, line, readToolCall('', request.body).arguments);
    return { status: 200, body: await handler?.(access, request, pattern?.exec(line)?.slice(1) ?? []) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { status: error.status, body: { message: error.message } };
  }
}
