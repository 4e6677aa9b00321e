import { type ApiSocket, type ExecutedCall, type JsonObject, stableStringify, type WorldAccess } from '@rehearse/core';
import { domainOf } from '../home/model.js';
import { isInvalid } from './calls.js';
import { type ApiState, type Context, type HouseOutcome, ServedHouse, type StateChange } from './served-house.js';

/** A subscription to events of one type (or `*` for all), or to the compressed state stream of some or all entities. */
export type Subscription = { eventType: string } | { entityIds: readonly string[] };

export function compressed({ state, attributes, context, last_changed, last_updated }: ApiState): JsonObject {
  const [changed, updated] = [Date.parse(last_changed) / 1000, Date.parse(last_updated) / 1000];
  return {
    s: state,
    a: attributes,
    c: context.user_id ? context : context.id,
    lc: changed,
    ...(updated !== changed && { lu: updated }),
  };
}

function compressedChange({ entity_id, old_state, new_state }: StateChange): JsonObject {
  if (new_state === null) return { r: [entity_id] };
  if (old_state === null) return { a: { [entity_id]: compressed(new_state) } };
  const [before, after] = [old_state.attributes, new_state.attributes];
  const added = Object.entries(after).filter(
    ([name, value]) => stableStringify(before[name]) !== stableStringify(value),
  );
  const removed = Object.keys(before).filter((name) => !(name in after));
  const time = Date.parse(new_state.last_updated) / 1000;
  const additions = {
    ...(old_state.state === new_state.state ? { lu: time } : { s: new_state.state, lc: time }),
    c: new_state.context,
    ...(added.length > 0 && { a: Object.fromEntries(added) }),
  };
  return { c: { [entity_id]: { '+': additions, ...(removed.length > 0 && { '-': { a: removed } }) } } };
}

/** One socket's subscriptions. A socket may outlive many cases, so each new house is sent as state changes. */
export class Subscriptions {
  private readonly byId = new Map<number, Subscription>();
  /** The states last sent to this socket. */
  private known = new Map<string, ApiState>();
  private house?: ServedHouse;
  private stopHearing?: () => void;
  private readonly stopFollowing: () => void;

  constructor(
    private readonly socket: ApiSocket,
    private readonly access: WorldAccess,
  ) {
    this.stopFollowing = access.beforeTurn(async () => {
      if (this.byId.size > 0 && this.catchUp()) await socket.flush();
    });
  }

  add(id: number, subscription: Subscription): void {
    this.catchUp();
    this.byId.set(id, subscription);
  }

  remove(id: number): boolean {
    return this.byId.delete(id);
  }

  close(): void {
    this.stopFollowing();
    this.stopHearing?.();
  }

  /** Sends any pending changes, and returns whether there were any. */
  private catchUp(): boolean {
    const { world } = this.access;
    if (!(world instanceof ServedHouse)) return false;
    const isNewLayout = this.house !== undefined && this.house.home !== world.home;
    if (world !== this.house) {
      this.stopHearing?.();
      this.house = world;
      this.stopHearing = world.onCall((call, outcome) => this.hear(call, outcome));
    }
    const now = new Map(world.allStates().map((state) => [state.entity_id, state]));
    const essence = (state: ApiState | null): string => stableStringify([state?.state, state?.attributes]);
    const changes = [...new Set([...this.known.keys(), ...now.keys()])]
      .map((id) => ({ entity_id: id, old_state: this.known.get(id) ?? null, new_state: now.get(id) ?? null }))
      .filter(({ old_state, new_state }) => essence(old_state) !== essence(new_state));
    const context = { id: '0'.repeat(26), parent_id: null, user_id: null };
    for (const registry of isNewLayout ? ['floor', 'area', 'entity'] : []) {
      this.fire(`${registry}_registry_updated`, { action: 'update' }, context);
    }
    for (const change of changes) this.tell(change, context);
    this.known = now;
    return isNewLayout || changes.length > 0;
  }

  private hear({ name, arguments: data, served }: ExecutedCall, outcome: HouseOutcome): void {
    if (served === 'service' && !isInvalid(outcome)) {
      const domain = domainOf(name);
      this.fire(
        'call_service',
        { domain, service: name.slice(domain.length + 1), service_data: data },
        outcome.context,
      );
    }
    for (const change of outcome.stateChanges) {
      if (change.new_state !== null) this.known.set(change.entity_id, change.new_state);
      this.tell(change, outcome.context);
    }
  }

  private tell(change: StateChange, context: Context): void {
    this.fire('state_changed', change, context);
    for (const [id, subscription] of this.byId) {
      if (!('entityIds' in subscription)) continue;
      if (subscription.entityIds.length > 0 && !subscription.entityIds.includes(change.entity_id)) continue;
      this.socket.send({ id, type: 'event', event: compressedChange(change) });
    }
  }

  private fire(type: string, data: object, context: Context): void {
    const event = { event_type: type, data, origin: 'LOCAL', time_fired: this.house?.time, context };
    for (const [id, subscription] of this.byId) {
      if ('eventType' in subscription && ['*', type].includes(subscription.eventType)) {
        this.socket.send({ id, type: 'event', event });
      }
    }
  }
}
