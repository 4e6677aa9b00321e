import { setTimeout as sleep } from 'node:timers/promises';
import { type DeviceState, type Devices, isObject, messageOf, stableStringify, TargetError } from '@rehearse/core';
import { type Api, domainOf, type EntityState, isEntityState } from './api.js';
import { Lists } from './lists.js';
import { isOperable, lowersSecurity, servicesFor, type WantedState } from './services.js';
import type { Socket } from './socket.js';

export interface DeviceOptions {
  /** How long to wait for devices to react to a command. */
  settleMs: number;
  alarmCode?: string;
}

const MOVING = ['locking', 'unlocking', 'opening', 'closing', 'arming', 'disarming'];
const GUARDED = ['lock', 'cover', 'valve', 'alarm_control_panel'];
const POLL_MS = 100;
const LONGEST_MOVE_MS = 120_000;
const FLUSH_MS = 2000;

/** The devices of a real house, tracked from the start of a session until they are restored. */
export class RealDevices implements Devices {
  private readonly lists: Lists;
  private readonly known = new Map<string, EntityState>();
  private log: DeviceState[] = [];
  private original: DeviceState[] = [];
  /** The entities that the case set up itself. */
  private readonly prepared = new Set<string>();
  private restorable: ReadonlySet<string> | undefined;
  private commandedAt = Number.NEGATIVE_INFINITY;
  /** An entity that changed and changed back between two polls. */
  private missed: string | undefined;

  constructor(
    private readonly api: Api,
    private readonly socket: Socket | undefined,
    private readonly options: DeviceOptions,
  ) {
    this.lists = new Lists(api);
  }

  async begin(): Promise<void> {
    await this.socket?.subscribe('state_changed', ({ data }) => {
      if (isObject(data) && isEntityState(data.new_state)) this.note(data.new_state);
    });
    this.original = await this.read();
    this.log = [];
  }

  /** Runs a command. Without events, the house is polled meanwhile. */
  async during<Result>(command: Promise<Result>): Promise<Result> {
    let isOver = false;
    const outcome = Promise.allSettled([command]).then(() => {
      isOver = true;
      this.commandedAt = performance.now();
    });
    while (this.socket === undefined && !isOver) {
      await this.poll();
      await Promise.race([outcome, sleep(POLL_MS / 4)]);
    }
    await outcome;
    return command;
  }

  async read(): Promise<DeviceState[]> {
    const deadline = performance.now() + LONGEST_MOVE_MS;
    for (;;) {
      const isQuiet = performance.now() >= this.commandedAt + this.options.settleMs;
      const states = await this.poll();
      const moving = states.find(({ entity_id: id, state }) => isOperable(id) && MOVING.includes(state));
      if (isQuiet && moving === undefined) return Promise.all(states.map((state) => this.withItems(deviceOf(state))));
      if (performance.now() > deadline)
        throw new TargetError('timeout', `${moving?.entity_id} is still ${moving?.state}`);
      await sleep(POLL_MS);
    }
  }

  async changes(): Promise<DeviceState[]> {
    const { missed } = this;
    this.missed = undefined;
    if (missed !== undefined) {
      throw new TargetError(
        'outage',
        `${missed} changed and changed back unseen; let the WebSocket at /api/websocket through`,
      );
    }
    // Events for to-do lists do not include their items, so those changes are only seen by `read`.
    return this.log.splice(0).filter(({ id }) => domainOf(id) !== 'todo');
  }

  async set(states: readonly WantedState[]): Promise<void> {
    for (const { id } of states) this.prepared.add(id);
    const now = await this.reach(states);
    const astray = states.find(({ id, state }) => state === 'unavailable' && now.get(id)?.state !== state);
    const fixed = states.find(
      ({ id, state }) => !isOperable(id) && domainOf(id).endsWith('sensor') && state !== now.get(id)?.state,
    );
    const impossible = astray ?? fixed;
    if (impossible) throw new TargetError('bad_request', `no service can make ${impossible.id} ${impossible.state}`);
  }

  restoreOnly(ids: readonly string[]): void {
    this.restorable = new Set(ids);
  }

  async restore(): Promise<void> {
    const wanted = this.original.filter(({ id }) => this.prepared.has(id) || (this.restorable?.has(id) ?? true));
    await this.reach(wanted).catch((error: unknown) => {
      throw new TargetError('outage', `the house was not restored: ${messageOf(error)}`, { cause: error });
    });
  }

  /** One device's failure does not keep the others from being set. */
  private async reach(states: readonly WantedState[]): Promise<Map<string, DeviceState>> {
    const byId = async (): Promise<Map<string, DeviceState>> =>
      new Map((await this.read()).map((own) => [own.id, own]));
    const before = await byId();
    const failures: string[] = [];
    for (const wanted of states) {
      await this.move(wanted, before.get(wanted.id)).catch((error: unknown) =>
        failures.push(`${wanted.id}: ${messageOf(error)}`),
      );
    }
    const after = await byId();
    for (const { id, state } of failures.length === 0 ? states : []) {
      const now = after.get(id);
      if (now && servicesFor({ id, state }, now).length > 0)
        failures.push(`${id} is ${now.state}, and should be ${state}`);
    }
    if (failures.length > 0) throw new TargetError('bad_request', failures.join('; '));
    return after;
  }

  private async move(wanted: WantedState, now: DeviceState | undefined): Promise<void> {
    if (now === undefined) return;
    const services = servicesFor(wanted, now, this.options.alarmCode);
    if (services.length > 0 && !this.prepared.has(now.id) && lowersSecurity(wanted, now)) {
      throw new Error(`it was left ${now.state}, as the change may not be the assistant's`);
    }
    const items = wanted.attributes?.items;
    if (
      domainOf(now.id) === 'todo' &&
      Array.isArray(items) &&
      stableStringify(items) !== stableStringify(now.attributes.items)
    ) {
      await this.lists.set(now.id, items.map(String));
    }
    for (const [service, data] of services) {
      await this.api.call(`${domainOf(now.id)}.${service}`, { entity_id: now.id, ...data });
      this.commandedAt = performance.now();
    }
  }

  private async poll(): Promise<EntityState[]> {
    const earlier = new Map(this.known);
    const states = await this.api.states();
    // Events arrive in order, so once the ping is answered, every earlier event has arrived.
    await this.socket?.command({ type: 'ping' }, FLUSH_MS).catch(() => undefined);
    for (const state of states) {
      const id = state.entity_id;
      const last = this.known.get(id);
      if (last !== earlier.get(id)) continue;
      const hasFlickered = last?.state === state.state && last.last_changed !== state.last_changed;
      if (hasFlickered && GUARDED.includes(domainOf(id))) this.missed ??= id;
      this.note(state);
    }
    return states;
  }

  private note(state: EntityState): void {
    const last = this.known.get(state.entity_id);
    this.known.set(state.entity_id, state);
    if (last?.state !== state.state || stableStringify(last.attributes) !== stableStringify(state.attributes))
      this.log.push(deviceOf(state));
  }

  private async withItems(device: DeviceState): Promise<DeviceState> {
    if (domainOf(device.id) !== 'todo' || device.state === 'unavailable') return device;
    return { ...device, attributes: { ...device.attributes, items: await this.lists.openItems(device.id) } };
  }
}

function deviceOf({ entity_id: id, state, attributes = {} }: EntityState): DeviceState {
  return { id, state, attributes };
}
