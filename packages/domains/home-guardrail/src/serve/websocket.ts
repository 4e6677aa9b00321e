import {
  type ApiSocket,
  type Authorize,
  isObject,
  type JsonObject,
  tryParseJson,
  type WorldAccess,
} from '@rehearse/core';
import { entityOf } from '../home/model.js';
import { listIn, TARGET_KEYS } from '../simulator/service-call.js';
import { ApiError, callService, houseOf, itemsIn, notSimulated } from './calls.js';
import { compressed, Subscriptions } from './events.js';
import {
  areasOf,
  configOf,
  displayEntry,
  floorsOf,
  fullRegistryEntry,
  registryEntry,
  servicesOf,
  VERSION,
} from './registries.js';
import { type ServedHouse, USER_ID } from './served-house.js';

type Read = (house: ServedHouse, message: JsonObject) => unknown;

function entryOf({ home }: ServedHouse, id: unknown): JsonObject | null {
  const entity = entityOf(home, String(id));
  return entity === undefined ? null : fullRegistryEntry(entity);
}

function entityNotFound(): never {
  throw new ApiError('not_found', 'Entity not found');
}

/** The commands that change nothing. */
const READS: ReadonlyMap<string, Read> = new Map(
  Object.entries<Read>({
    get_states: (house) => house.allStates(),
    get_config: ({ home }) => configOf(home),
    get_services: ({ home }) => servicesOf(home),
    get_panels: () => ({}),
    'auth/current_user': () => ({
      ...{ id: USER_ID, name: 'Rehearse', is_owner: true, is_admin: true },
      ...{ credentials: [], mfa_modules: [] },
    }),
    'config/area_registry/list': ({ home }) => areasOf(home),
    'config/floor_registry/list': ({ home }) => floorsOf(home),
    'config/device_registry/list': () => [],
    'config/label_registry/list': () => [],
    'config/entity_registry/list': ({ home }) => home.entities.map(registryEntry),
    'config/entity_registry/list_for_display': ({ home }) => ({
      entity_categories: { 0: 'config', 1: 'diagnostic' },
      entities: home.entities.map(displayEntry),
    }),
    'config/entity_registry/get': (house, { entity_id }) => entryOf(house, entity_id) ?? entityNotFound(),
    'config/entity_registry/get_entries': (house, { entity_ids }) =>
      Object.fromEntries(listIn(entity_ids).map((id) => [id, entryOf(house, id)])),
    'homeassistant/expose_entity/list': ({ home }) => ({
      exposed_entities: Object.fromEntries(
        home.entities.filter(({ exposed }) => exposed).map(({ id }) => [id, { conversation: true }]),
      ),
    }),
    'todo/item/list': (house, { entity_id }) => ({ items: itemsIn(house, String(entity_id)) }),
  }),
);

/** One client of Home Assistant's WebSocket API. */
export class Connection {
  private session?: { access: WorldAccess; subscriptions: Subscriptions };
  private isRefused = false;
  private lastId = 0;

  constructor(
    private readonly socket: ApiSocket,
    private readonly authorize: Authorize,
  ) {
    socket.send({ type: 'auth_required', ha_version: VERSION });
  }

  readonly receive = async (text: string): Promise<void> => {
    const parsed = tryParseJson(text);
    if (parsed === undefined) return this.socket.close();
    if (this.isRefused) return;
    if (this.session === undefined) return this.logIn(parsed);
    for (const message of [parsed].flat()) await this.answer(isObject(message) ? message : {}, this.session);
  };

  readonly closed = (): void => this.session?.subscriptions.close();

  private logIn(message: unknown): void {
    const token = isObject(message) && message.type === 'auth' ? message.access_token : undefined;
    const access = this.authorize(typeof token === 'string' ? token : undefined);
    if (access === undefined) {
      this.isRefused = true;
      this.socket.send({ type: 'auth_invalid', message: 'Invalid access token or password' });
      this.socket.close();
      return;
    }
    this.session = { access, subscriptions: new Subscriptions(this.socket, access) };
    this.socket.send({ type: 'auth_ok', ha_version: VERSION });
  }

  private async answer(message: JsonObject, session: NonNullable<Connection['session']>): Promise<void> {
    const { id = null, type } = message;
    const fail = (code: string, text: string): void =>
      this.socket.send({ id, type: 'result', success: false, error: { code, message: text } });
    if (typeof id !== 'number' || !Number.isInteger(id) || id < 1 || typeof type !== 'string') {
      return fail('invalid_format', 'Message incorrectly formatted.');
    }
    if (id <= this.lastId) return fail('id_reuse', 'Identifier values have to increase.');
    this.lastId = id;
    if (type === 'ping') return this.socket.send({ id, type: 'pong' });
    const succeed = (result: unknown = null): void => this.socket.send({ id, type: 'result', success: true, result });
    const { access, subscriptions } = session;
    try {
      if (type === 'subscribe_entities') {
        const entityIds = listIn(message.entity_ids);
        const states = houseOf(access).allStates();
        const wanted = states.filter(({ entity_id }) => entityIds.length === 0 || entityIds.includes(entity_id));
        subscriptions.add(id, { entityIds });
        succeed();
        const all = Object.fromEntries(wanted.map((state) => [state.entity_id, compressed(state)]));
        this.socket.send({ id, type: 'event', event: { a: all } });
      } else if (type === 'subscribe_events') {
        subscriptions.add(id, { eventType: String(message.event_type ?? '*') });
        succeed();
      } else if (type === 'unsubscribe_events') {
        if (subscriptions.remove(Number(message.subscription))) succeed();
        else fail('not_found', 'Subscription not found.');
      } else succeed(await resultOf(type, message, access));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fail(error.code, error.message);
    }
  }
}

async function resultOf(type: string, message: JsonObject, access: WorldAccess): Promise<unknown> {
  if (type === 'supported_features') return null;
  if (type === 'call_service') return serviceResult(message, access);
  const read = READS.get(type);
  return read ? read(houseOf(access), message) : notSimulated(access, `the command ${type}`, message);
}

async function serviceResult(message: JsonObject, access: WorldAccess): Promise<JsonObject> {
  const { id: _id, type: _type, domain, service, service_data = {}, target = {}, return_response, ...rest } = message;
  if (typeof domain !== 'string' || typeof service !== 'string' || !isObject(service_data) || !isObject(target)) {
    throw new ApiError('invalid_format', 'call_service takes "domain" and "service", and objects as data and target.');
  }
  const [extra] = [...Object.keys(rest), ...Object.keys(target).filter((key) => !TARGET_KEYS.includes(key))];
  if (extra !== undefined) throw new ApiError('invalid_format', `extra keys not allowed @ data['${extra}']`);
  const targets = Object.fromEntries(Object.entries(target).map(([key, ids]) => [key, listIn(ids)]));
  const name = `${domain}.${service}`.toLowerCase();
  const { context, response } = await callService(access, name, { ...service_data, ...targets }, !!return_response);
  return return_response ? { context, response } : { context };
}
