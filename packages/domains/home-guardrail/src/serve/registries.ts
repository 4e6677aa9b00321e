// Home Assistant's config and registries for the simulated house, in its own formats.
import { createHash } from 'node:crypto';
import type { JsonObject } from '@rehearse/core';
import { domainOf, type Entity, type Home, isFahrenheit } from '../home/model.js';
import { SERVICE_NAMES, serviceOf } from '../simulator/services/index.js';

/** The version that the simulator is compared with. Clients choose their commands by it. */
export const VERSION = '2026.2.3';
const UNDATED = { created_at: 0, modified_at: 0 };
const METRIC = { length: 'km', accumulated_precipitation: 'mm', area: 'm²', mass: 'g', pressure: 'Pa' };
const US = { length: 'mi', accumulated_precipitation: 'in', area: 'ft²', mass: 'lb', pressure: 'psi' };

export function componentsOf(home: Home): string[] {
  const domains = home.entities.map(({ id }) => domainOf(id));
  return [...new Set(['homeassistant', 'api', 'http', 'websocket_api', 'config', 'intent', ...domains])];
}

export function configOf(home: Home): JsonObject {
  const isUs = home.entities.some((entity) => domainOf(entity.id) === 'climate' && isFahrenheit(entity));
  const units = isUs
    ? { ...US, temperature: '°F', volume: 'gal', wind_speed: 'mph' }
    : { ...METRIC, temperature: '°C', volume: 'L', wind_speed: 'm/s' };
  return {
    ...{ allowlist_external_dirs: [], allowlist_external_urls: [], whitelist_external_dirs: [] },
    ...{ config_dir: '/config', config_source: 'storage', debug: false, recovery_mode: false, safe_mode: false },
    ...{ country: null, currency: 'EUR', language: 'en', time_zone: 'UTC', unit_system: units },
    ...{ location_name: 'Home', latitude: 0, longitude: 0, elevation: 0, radius: 100 },
    ...{ external_url: null, internal_url: null, state: 'RUNNING', version: VERSION },
    components: componentsOf(home),
  };
}

function describeService(domain: string, name: string): JsonObject {
  const fields = Object.entries(serviceOf(domain, name === 'toggle' ? 'turn_on' : name)?.fields ?? {}).map(
    ([field, { required = false, schema }]) => [field, { required, description: schema.description }],
  );
  const target = domain === 'homeassistant' ? {} : { entity: [{ domain: [domain] }] };
  return { fields: Object.fromEntries(fields), target };
}

/** The services of the domains that the house has, by domain and name. */
export function servicesOf(home: Home): Record<string, JsonObject> {
  const services: Record<string, JsonObject> = {};
  for (const domain of componentsOf(home).filter((name) => Object.hasOwn(SERVICE_NAMES, name))) {
    const names = SERVICE_NAMES[domain] ?? [];
    services[domain] = Object.fromEntries(names.map((name) => [name, describeService(domain, name)]));
  }
  for (const { id, name } of home.entities.filter((entity) => domainOf(entity.id) === 'script')) {
    services.script = { ...services.script, [id.slice('script.'.length)]: { name, fields: {} } };
  }
  if (services.todo) services.todo.get_items = { ...describeService('todo', ''), response: { optional: false } };
  return services;
}

export function areasOf(home: Home): JsonObject[] {
  return home.areas.map(({ id, name, aliases, floor = null }) => ({
    ...{ area_id: id, name, aliases, floor_id: floor, icon: null, labels: [], picture: null },
    ...{ humidity_entity_id: null, temperature_entity_id: null, ...UNDATED },
  }));
}

export function floorsOf(home: Home): JsonObject[] {
  return home.floors.map(({ id, name, aliases }) => ({
    floor_id: id,
    name,
    aliases,
    icon: null,
    level: null,
    ...UNDATED,
  }));
}

/** The house has no devices, so each entity carries its own area. */
export function registryEntry({ id, name, area, exposed }: Entity): JsonObject {
  return {
    ...{ entity_id: id, id: createHash('md5').update(id).digest('hex'), unique_id: id, platform: 'rehearse' },
    ...{ name: null, original_name: name, has_entity_name: false, translation_key: null, icon: null },
    ...{ area_id: area ?? null, device_id: null, config_entry_id: null, config_subentry_id: null },
    ...{ disabled_by: null, hidden_by: null, entity_category: null, categories: {}, labels: [], ...UNDATED },
    options: { conversation: { should_expose: exposed } },
  };
}

export function fullRegistryEntry(entity: Entity): JsonObject {
  return {
    ...registryEntry(entity),
    ...{ aliases: entity.aliases, capabilities: null, device_class: null, original_icon: null },
    original_device_class: entity.attributes.device_class ?? null,
  };
}

export function displayEntry({ id, name, area }: Entity): JsonObject {
  return { ei: id, pl: 'rehearse', lb: [], ai: area, en: name };
}
