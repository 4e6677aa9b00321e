import { groupStates, membersOf } from '../home/groups.js';
import { type Entity, entityOf, type Home, isTrigger, type State, type States } from '../home/model.js';
import { type Change, isChange, oppositeState, PRESSED, patched } from '../home/states.js';

/** What a command does to one entity. Returns undefined if the entity does not support it. */
export type Action = (entity: Entity, now: State) => Partial<State> | undefined;

/** The states of a simulated home. Every change goes through here, so groups and scenes reach their entities. */
export class HouseState {
  /** Every step since the house was set up. */
  readonly history: Change[] = [];
  /** The players that Assist last paused, and the index in `history` at which it did. */
  pause: { ids: string[]; from: number } | undefined;
  private logged = 0;
  private reached = new Set<string>();

  constructor(
    readonly home: Home,
    /** Replaced on each change, and never altered. */
    public states: States,
  ) {}

  stateOf(entity: Entity): State {
    return this.states[entity.id] ?? entity;
  }

  /** Whether the entity, or for a group any member, took the command. */
  act(entity: Entity, action: Action): boolean {
    return this.run(entity, action, []);
  }

  set(entity: Entity, patch: Partial<State>): boolean {
    return this.run(entity, this.setting(entity, patch), []);
  }

  /** The steps and the entities reached since the last call of this. */
  takeLog(): { changes: Change[]; reached: string[] } {
    const log = { changes: this.history.slice(this.logged), reached: [...this.reached] };
    this.logged = this.history.length;
    this.reached = new Set();
    return log;
  }

  /** A group is toggled as a whole, and not member by member. */
  private setting(entity: Entity, patch: Partial<State>): Action {
    const state = patch.state === 'toggle' ? oppositeState(entity.id, this.stateOf(entity).state) : patch.state;
    return () => ({ ...patch, state });
  }

  /** `via` lists the scenes and scripts that led to this step, to stop those that start each other from looping. */
  private run(entity: Entity, action: Action, via: readonly string[]): boolean {
    const members = membersOf(this.home, entity.id);
    const devices = members.length > 0 ? members : [entity];
    const taken = devices.filter((device) => this.runOnDevice(device, action, via));
    if (taken.length === 0) return false;
    this.reached.add(entity.id);
    for (const [id, to] of groupStates(this.home, this.states, new Set(taken.map((device) => device.id)))) {
      this.step({ id, from: this.states[id] ?? to, to });
    }
    return true;
  }

  private runOnDevice(entity: Entity, action: Action, via: readonly string[]): boolean {
    const { id, sets } = entity;
    const from = this.stateOf(entity);
    const patch = from.state === 'unavailable' || via.includes(id) ? undefined : action(entity, from);
    if (patch === undefined) return false;
    this.reached.add(id);
    const origin = via.length > 0 ? { via } : {};
    if (!isTrigger(id)) this.step({ id, from, to: patched(id, from, patch), ...origin });
    else if (sets === undefined) {
      // Every press counts as a step, even a repeated one.
      this.step({ id, from: { ...from, state: 'unknown' }, to: { ...from, state: PRESSED }, ...origin });
    } else {
      for (const [innerId, innerPatch] of Object.entries(sets)) {
        const inner = entityOf(this.home, innerId);
        if (inner !== undefined) this.run(inner, this.setting(inner, innerPatch), [...via, id]);
      }
    }
    return true;
  }

  private step(change: Change): void {
    if (!isChange(change)) return;
    this.states = { ...this.states, [change.id]: change.to };
    this.history.push(change);
  }
}
