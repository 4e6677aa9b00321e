import { type ExecutedCall, isObject, type JsonObject, readToolCall, type WorldAccess } from '@rehearse/core';
import { domainOf } from '../home/model.js';
import { listIn } from '../simulator/service-call.js';
import { SERVICE_NAMES } from '../simulator/services/index.js';
import { itemsOf } from '../simulator/services/todo.js';
import { type Context, type HouseOutcome, ServedHouse, type StateChange, USER_ID } from './served-house.js';

/** A request that Home Assistant rejects, with its WebSocket error code. */
export class ApiError extends Error {
  constructor(
    readonly code: 'invalid_format' | 'not_found' | 'service_validation_error' | 'unknown_command' | 'not_supported',
    message: string,
    /** The status over REST. */
    readonly status: number = 400,
  ) {
    super(message);
  }
}

export interface ServiceResult {
  context: Context;
  stateChanges: StateChange[];
  response: JsonObject;
}

/** Whether Home Assistant would reject the call before running it. */
export function isInvalid({ result }: HouseOutcome): boolean {
  return isObject(result) && result.error === 'InvalidSlotInfo';
}

export function houseOf({ world }: WorldAccess): ServedHouse {
  if (world instanceof ServedHouse) return world;
  throw new ApiError('not_supported', 'No case with a house is under way.', 503);
}

async function run(access: WorldAccess, call: ExecutedCall): Promise<HouseOutcome> {
  const outcome = await access.run(call);
  if ('stateChanges' in outcome) return outcome as HouseOutcome;
  throw new ApiError('not_supported', outcome.error ?? 'No case with a house is under way.', 503);
}

/** Throws an error that a real house might not give, so the case gets no verdict. */
export async function notSimulated(access: WorldAccess, what: string, given: JsonObject = {}): Promise<never> {
  await run(access, { name: what, arguments: given, served: 'unsimulated' });
  throw new ApiError('unknown_command', `Rehearse does not simulate ${what}.`, 501);
}

export function itemsIn(house: ServedHouse, id: string): JsonObject[] {
  const state = domainOf(id) === 'todo' ? house.states[id] : undefined;
  if (state === undefined) throw new ApiError('not_found', 'Entity not found');
  return itemsOf(state).map((summary) => ({ summary, uid: summary, status: 'needs_action' }));
}

function readLists(house: ServedHouse, { entity_id, status }: JsonObject): ServiceResult {
  const isWanted = (item: JsonObject): boolean => status === undefined || listIn(status).includes(String(item.status));
  const lists = listIn(entity_id).map((id) => [id, { items: itemsIn(house, id).filter(isWanted) }]);
  const context = { id: '0'.repeat(26), parent_id: null, user_id: USER_ID };
  return { context, stateChanges: [], response: Object.fromEntries(lists) };
}

/** `given` is the service data, with the target in it: an object, or its JSON text. */
export async function callService(
  access: WorldAccess,
  name: string,
  given: unknown,
  wantsResponse: boolean,
): Promise<ServiceResult> {
  const { raw_arguments: text, ...read } = readToolCall(name, given === 'null' ? {} : given);
  const call: ExecutedCall = { ...read, ...(read.malformed && { raw_arguments: text }), served: 'service' };
  const [domain = '', service = ''] = name.split('.');
  if (name === 'todo.get_items' && call.malformed === undefined && call.arguments.entity_id !== undefined) {
    if (wantsResponse) return readLists(houseOf(access), call.arguments);
    throw new ApiError('service_validation_error', 'Service call requires responses but caller did not ask for any.');
  }
  // Some clients first ask every service for a response, and then retry without. That does not count as a failed
  // action.
  if (wantsResponse && Object.hasOwn(SERVICE_NAMES, domain) && SERVICE_NAMES[domain]?.includes(service)) {
    const message = 'Service does not support responses. Remove return_response from request.';
    throw new ApiError('service_validation_error', message);
  }
  if ('target' in call.arguments) call.malformed = 'Home Assistant takes no "target" inside service data';
  const outcome = await run(access, call);
  const { context, stateChanges, error, unknown } = outcome;
  if (error === undefined) return { context, stateChanges, response: {} };
  if (unknown !== undefined) throw new ApiError('not_found', `Rehearse does not simulate this call: ${unknown}.`);
  if (isInvalid(outcome)) throw new ApiError('invalid_format', error);
  throw new ApiError('service_validation_error', error, 500);
}

/** An intent that finds or moves nothing is still a 200, with the cause as its speech. */
export async function handleIntent(access: WorldAccess, name: string, data: unknown): Promise<JsonObject> {
  const outcome = await run(access, { ...readToolCall(name, data), served: 'intent' });
  const { result, error, unknown } = outcome;
  if (unknown !== undefined) throw new ApiError('not_found', `Rehearse does not simulate this call: ${unknown}.`, 501);
  const answer = { speech: {}, card: {}, language: 'en', response_type: 'action_done' };
  if (error === undefined) return { ...answer, ...(isObject(result) && result) };
  if (isInvalid(outcome)) throw new ApiError('invalid_format', error, 500);
  const speech = { plain: { speech: error, extra_data: null } };
  return { ...answer, speech, data: { targets: [], success: [], failed: [] } };
}
