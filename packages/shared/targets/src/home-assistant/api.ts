import { isObject, type JsonObject, TargetError, withTimeout } from '@rehearse/core';
import { httpRequest } from '../http/client.js';

export interface EntityState {
  entity_id: string;
  state: string;
  attributes: JsonObject;
  last_changed?: string;
}

export const REQUEST_TIMEOUT_MS = 30_000;

export function isEntityState(value: unknown): value is EntityState {
  return isObject(value) && typeof value.entity_id === 'string' && typeof value.state === 'string';
}

export function domainOf(id: string): string {
  return id.slice(0, id.indexOf('.'));
}

/** Home Assistant's HTTP interface. */
export class Api {
  constructor(
    readonly base: URL,
    readonly token: string,
  ) {}

  async states(): Promise<EntityState[]> {
    const states = await this.request('api/states');
    if (!Array.isArray(states) || !states.every(isEntityState)) {
      throw new TargetError('bad_reply', `${this.base.origin} did not give a list of states; is it Home Assistant?`);
    }
    return states.map((state) => ({ ...state, attributes: state.attributes ?? {} }));
  }

  /** `service` is `light.turn_on` and the like. */
  call(service: string, data: JsonObject, query: string = ''): Promise<unknown> {
    return this.request(`api/services/${service.replace('.', '/')}${query}`, data);
  }

  async request(path: string, body?: JsonObject, signal?: AbortSignal): Promise<unknown> {
    const ask = async (limited: AbortSignal): Promise<unknown> => {
      const headers = { authorization: `Bearer ${this.token}` };
      const options = { headers, body: body && JSON.stringify(body), signal: limited, isApp: true };
      return (await httpRequest(new URL(path, this.base), options)).json();
    };
    try {
      return await withTimeout(ask, signal === undefined ? { timeoutMs: REQUEST_TIMEOUT_MS } : { signal });
    } catch (error) {
      if (error instanceof TargetError && !signal?.aborted) {
        const what = error.kind === 'auth' ? 'refused the token' : `failed at /${path}`;
        error.message = `Home Assistant ${what}: ${error.message}`;
      }
      throw error;
    }
  }
}
