import { isObject, type JsonObject, messageOf } from '@rehearse/core';
import type { Api, EntityState } from './api.js';
import { apiFor, type HomeAssistantOptions, readAddress } from './index.js';
import { Socket } from './socket.js';

/**
 * Reads an instance's states, registries, exposure, scenes and scripts, as Home Assistant gives them. It calls no
 * service. A part that cannot be read is left out, and named under `unread`.
 */
export async function takeSnapshot(address: string, options: HomeAssistantOptions = {}): Promise<JsonObject> {
  const api = apiFor(readAddress(address).base, options);
  const states = await api.states();
  const socket = await Socket.connect(api);
  const unread: string[] = [];
  const ask = async (what: string, command: JsonObject): Promise<unknown> => {
    if (socket === undefined) return void unread.push(`${what} (the WebSocket at /api/websocket is not reachable)`);
    try {
      return (await socket.command(command)) ?? void unread.push(`${what} (no answer)`);
    } catch (error) {
      return void unread.push(`${what} (${messageOf(error)})`);
    }
  };
  try {
    const ids = states.map(({ entity_id: id }) => id);
    const config = await api.request('api/config').catch(() => void unread.push('the unit of temperature'));
    return {
      states,
      unit_system: isObject(config) ? config.unit_system : undefined,
      floors: await ask('floors', { type: 'config/floor_registry/list' }),
      areas: await ask('areas', { type: 'config/area_registry/list' }),
      devices: await ask('devices', { type: 'config/device_registry/list' }),
      // Fall back to the plain list, which lacks aliases.
      entries:
        (await ask('aliases', { type: 'config/entity_registry/get_entries', entity_ids: ids })) ??
        byEntityId(await ask('the areas of entities', { type: 'config/entity_registry/list' })),
      exposure: await ask('exposure', { type: 'homeassistant/expose_entity/list' }),
      exposes_new: await ask('default exposure', {
        type: 'homeassistant/expose_new_entities/get',
        assistant: 'conversation',
      }),
      configs: await configsOf(states, api, socket),
      unread,
    };
  } finally {
    socket?.close();
  }
}

function byEntityId(entries: unknown): JsonObject {
  return Object.fromEntries(
    [entries]
      .flat()
      .filter(isObject)
      .map((entry) => [entry.entity_id, entry]),
  );
}

/** What scenes and scripts do. Only those created in Home Assistant's editor can be read, so a refusal is ignored. */
async function configsOf(states: readonly EntityState[], api: Api, socket: Socket | undefined): Promise<JsonObject> {
  const configs: JsonObject = {};
  for (const { entity_id: id, attributes } of states) {
    if (id.startsWith('script.')) {
      const answer = await socket?.command({ type: 'script/config', entity_id: id }).catch(() => undefined);
      if (isObject(answer)) configs[id] = answer.config;
    } else if (id.startsWith('scene.') && attributes.id != null) {
      const path = `api/config/scene/config/${encodeURIComponent(String(attributes.id))}`;
      configs[id] = await api.request(path).catch(() => undefined);
    }
  }
  return configs;
}
