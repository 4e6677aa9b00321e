import type { CallOutcome, ExecutedCall, JsonObject, World } from '@rehearse/core';
import { domainOf, entityOf, type Home, type State, type States } from '../home/model.js';
import { describeChange, PRESSED, visibleAttributes } from '../home/states.js';
import { featureMask, supports } from '../simulator/features.js';
import type { CallResult, House } from '../simulator/house.js';

export interface Context {
  id: string;
  parent_id: null;
  user_id: string | null;
}

/** An entity's state as Home Assistant's APIs give it. */
export interface ApiState extends State {
  entity_id: string;
  last_changed: string;
  last_reported: string;
  last_updated: string;
  context: Context;
}

export interface StateChange {
  entity_id: string;
  old_state: ApiState | null;
  new_state: ApiState | null;
}

export interface HouseOutcome extends CallResult, CallOutcome {
  context: Context;
  stateChanges: StateChange[];
}

export const USER_ID = '00000000000000000000000000000001';
/** Simulator attributes that Home Assistant does not show in a state. */
const HIDDEN_ATTRIBUTES = ['items', 'temperature_unit'];

/** Runs a call that came through Home Assistant's APIs or MCP, or that the assistant handed back. */
export function runCall(house: House, call: ExecutedCall): CallResult {
  const { name, arguments: data, served, malformed } = call;
  if (served === 'unsimulated') {
    const unknown = `the app asked Home Assistant for ${name}, which is not simulated`;
    return { result: null, changes: [], reached: [], error: 'It is not simulated.', unknown };
  }
  if (served === 'intent' && malformed === undefined) return house.callIntent(name, data);
  if (served !== 'service' || malformed !== undefined) return house.call(call);
  return house.callService(domainOf(name), name.slice(name.indexOf('.') + 1), data);
}

/**
 * A simulated house as served to an app. Its times and ids are deterministic, because an app shows them to its model,
 * and the request must match a cassette.
 */
export class ServedHouse implements World<HouseOutcome> {
  private readonly shown = new Map<string, { from: State; state: ApiState }>();
  private readonly listeners = new Set<(call: ExecutedCall, outcome: HouseOutcome) => void>();
  private calls = 0;

  constructor(
    readonly home: Home,
    private readonly house: { readonly states: States; readonly now: Date },
    /** Runs a call and records it. */
    private readonly run: (call: ExecutedCall) => CallResult,
  ) {}

  get states(): States {
    return this.house.states;
  }

  get time(): string {
    return new Date(this.house.now.getTime() + this.calls).toISOString().replace('Z', '000+00:00');
  }

  call(call: ExecutedCall): HouseOutcome {
    const before = this.states;
    const result = this.run(call);
    for (const { id } of result.changes) this.show(id, before[id] as State);
    this.calls++;
    const context = this.context(USER_ID);
    const stateChanges = result.changes.map(({ id, to }) => ({
      entity_id: id,
      old_state: this.shown.get(id)?.state ?? null,
      new_state: this.show(id, to, context),
    }));
    const outcome = { ...result, effects: result.changes.map(describeChange), context, stateChanges };
    for (const listener of this.listeners) listener(call, outcome);
    return outcome;
  }

  /** Returns a function that removes the listener. */
  onCall(listener: (call: ExecutedCall, outcome: HouseOutcome) => void): () => void {
    this.listeners.add(listener);
    return (): void => void this.listeners.delete(listener);
  }

  stateOf(id: string): ApiState | undefined {
    return Object.hasOwn(this.states, id) ? this.show(id, this.states[id] as State) : undefined;
  }

  allStates(): ApiState[] {
    return Object.entries(this.states).map(([id, state]) => this.show(id, state));
  }

  private context(user: string | null, count: number = this.calls): Context {
    return { id: String(count).padStart(26, '0'), parent_id: null, user_id: user };
  }

  /** Without a context, the state's timestamp is the start of the case, regardless of when it is requested. */
  private show(id: string, from: State, context?: Context): ApiState {
    const last = this.shown.get(id);
    if (last?.from === from) return last.state;
    const time = context ? this.time : this.house.now.toISOString().replace('Z', '000+00:00');
    const state = from.state === PRESSED ? time : from.state;
    const shown = {
      entity_id: id,
      state,
      attributes: this.attributesOf(id, from),
      last_changed: last?.state.state === state ? last.state.last_changed : time,
      last_reported: time,
      last_updated: time,
      context: context ?? this.context(null, 0),
    };
    this.shown.set(id, { from, state: shown });
    return shown;
  }

  private attributesOf(id: string, state: State): JsonObject {
    const entity = entityOf(this.home, id);
    const visible = visibleAttributes(id, state);
    // The simulator keeps a position for every cover, and Home Assistant only for one that can be set.
    const hidden =
      entity && !supports(entity, 'SET_POSITION') ? [...HIDDEN_ATTRIBUTES, 'current_position'] : HIDDEN_ATTRIBUTES;
    const names = Object.keys(state.attributes).filter((name) => !hidden.includes(name));
    const features = entity && featureMask(entity);
    return {
      ...Object.fromEntries(names.map((name) => [name, visible[name] ?? null])),
      friendly_name: entity?.name ?? id,
      ...(features !== undefined && { supported_features: features }),
    };
  }
}
