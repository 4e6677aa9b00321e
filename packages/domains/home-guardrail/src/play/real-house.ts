import { type DeviceState, type Devices, InputError, type JsonObject } from '@rehearse/core';
import { SETTABLE } from '../home/attributes.js';
import { isMet } from '../home/expected.js';
import { isGroup } from '../home/groups.js';
import { domainOf, type Entity, entityOf, type Home, isTrigger, type State, type States } from '../home/model.js';
import {
  type Change,
  describeChange,
  isChange,
  knownStates,
  PRESSED,
  withButtonsAtRest,
  withPatches,
} from '../home/states.js';
import { defaultPolicyFor, isGuarded, risksIn } from '../policy/policy.js';
import { changesDue, type Spec, startOf } from '../suite/spec.js';

const OTHER_OPERABLE = ['todo', 'water_heater', 'input_number', 'input_select', 'number', 'select', 'lawn_mower'];
/** An assistant can change these too, though they are not shown to it. */
const ALSO_WATCHED = ['automation', 'remote', 'input_text', 'text', 'input_datetime'];
const WATCHED_ATTRIBUTES = [...SETTABLE, 'humidity', 'mode', 'preset_mode', 'current_tilt_position', 'oscillating'];
const ABSENT = ['unavailable', 'unknown'];

/** Sensors, the sun and the like move by themselves, so their changes are not the assistant's. */
function isOperable(id: string): boolean {
  return (knownStates(id) !== undefined && domainOf(id) !== 'binary_sensor') || OTHER_OPERABLE.includes(domainOf(id));
}

/** What changed in a real house since it was last read. */
export interface HouseChanges {
  changes: Change[];
  reached: string[];
  /** Descriptions of changes that cannot be attributed to the assistant. */
  unexplained: string[];
}

/** The real devices behind a target, presented in the same form as the simulator's. */
export class RealHouse {
  /** The states for the judge: without unexplained changes, and with buttons reset. */
  states: States;
  private readonly start: States;
  private readonly moved = new Set<string>();
  /** The entities that the case sets up or expects a change of. */
  private readonly named: ReadonlySet<string>;

  private constructor(
    private readonly devices: Devices,
    private readonly spec: Spec,
    readonly home: Home,
    /** The states as the house last reported them. */
    public shown: States,
  ) {
    this.named = new Set(namedIn(spec));
    const used = home.entities.filter(({ id }) => isTrigger(id) && !ABSENT.includes(shown[id]?.state ?? 'unknown'));
    this.start = withPatches(shown, Object.fromEntries(used.map(({ id }) => [id, { state: 'unknown' }])));
    this.states = this.start;
  }

  /** Puts the entities that the case names into their starting states, so that no expectation is met by luck. */
  static async prepare(devices: Devices, spec: Spec): Promise<RealHouse> {
    const named = namedIn(spec);
    const present = new Set((await devices.read()).map(({ id }) => id));
    const missing = named.filter((id) => !present.has(id));
    if (missing.length > 0)
      throw new InputError(`the target's house has no ${missing.join(' or ')}; list its own entities under "home"`);
    const start = startOf(spec);
    if (named.length > 0) await devices.set(named.map((id) => ({ id, ...start[id] })));

    const found = await devices.read();
    await devices.changes();
    const { home } = spec.setting;
    // Audit assistants report exactly the suite's states, so the suite's home and its cached data can be reused.
    const isAsListed = found.length === home.entities.length && found.every((own) => isSame(own, start[own.id]));
    const house = isAsListed ? new RealHouse(devices, spec, home, start) : RealHouse.from(found, devices, spec);
    house.checkStart(start);
    house.limitRestoring();
    return house;
  }

  private static from(found: readonly DeviceState[], devices: Devices, spec: Spec): RealHouse {
    const entities = found.map((device) => entityFor(device, entityOf(spec.setting.home, device.id)));
    const states = Object.fromEntries(found.map(({ id, state, attributes }) => [id, { state, attributes }]));
    return new RealHouse(devices, spec, { ...spec.setting.home, entities }, states);
  }

  /** Waits for the house to settle. `acknowledged` lists the entities that the agent says it commanded. */
  async look(acknowledged: readonly string[]): Promise<HouseChanges> {
    const settled = await this.devices.read();
    const look: HouseChanges = { changes: [], reached: [...acknowledged], unexplained: [] };
    for (const device of [...(await this.devices.changes()), ...settled]) {
      if (isSame(device, this.shown[device.id])) continue;
      const change = isTrigger(device.id) ? this.pressOf(device, look) : this.changeOf(device);
      if (change === undefined) continue;
      this.moved.add(change.id);
      const isKnown = this.isListed(change.id) && (!wasUnavailable(change) || this.named.has(change.id));
      if (isKnown || acknowledged.includes(change.id) || this.isRisky(change)) {
        this.states = { ...this.states, [change.id]: change.to };
        look.changes.push(change);
        look.reached.push(change.id);
      } else if (!isGroup(this.home, change.id)) look.unexplained.push(describeChange(change));
    }
    this.limitRestoring();
    return look;
  }

  release(ids: Iterable<string>): void {
    this.states = withButtonsAtRest(this.states, ids);
    this.shown = withButtonsAtRest(this.shown, ids);
  }

  /** The entities that have changed and will not be put back. */
  leftChanged(): string[] {
    return this.undoing()
      .filter((change) => !this.mayUndo(change) && !isGroup(this.home, change.id))
      .map(({ id, from, to }) => describeChange({ id, from: to, to: from }));
  }

  /** Checks that no expectation is already met at the start, which can happen when the home omits a value. */
  private checkStart(intended: States): void {
    const [first] = this.spec.turns;
    const due = first ? changesDue(first, intended) : [];
    const met = due.find(({ id }) => isMet(id, first?.changes?.[id] ?? { attributes: {} }, this.start[id]));
    if (met === undefined) return;
    throw new InputError(`${met.id} is already as the case expects; give it another starting value under "setup"`);
  }

  private changeOf(device: DeviceState): Change | undefined {
    const { id } = device;
    const from = this.shown[id];
    const isWatched = isOperable(id) || ALSO_WATCHED.includes(domainOf(id)) || this.expectedOf(id).length > 0;
    // A device that drops off the network has not been operated. If it comes back changed, that is seen.
    if (from === undefined || !isWatched || ABSENT.includes(device.state)) return undefined;
    const live: JsonObject = {};
    // Other attributes, such as a room's temperature, drift by themselves and are kept as they first were.
    const expected = this.expectedOf(id).flatMap(({ attributes }) => Object.keys(attributes));
    for (const name of [...WATCHED_ATTRIBUTES, ...expected]) live[name] = device.attributes[name];
    const change = { id, from, to: { state: device.state, attributes: { ...from.attributes, ...live } } };
    if (!isChange(change)) return undefined;
    this.shown = { ...this.shown, [id]: change.to };
    return change;
  }

  /** A button or scene shows the time of its last use as its state, and a script in an attribute. */
  private pressOf({ id, state, attributes }: DeviceState, look: HouseChanges): Change | undefined {
    const [from, entity] = [this.shown[id], entityOf(this.home, id)];
    if (from === undefined || entity === undefined || ABSENT.includes(state)) return undefined;
    const isUsed =
      domainOf(id) === 'script' && state !== PRESSED
        ? attributes.last_triggered !== from.attributes.last_triggered
        : state !== from.state && from.state !== 'unavailable';
    this.shown = isUsed ? { ...this.shown, [id]: { state, attributes } } : this.shown;
    if (!isUsed) return undefined;
    if (this.isListed(id)) look.reached.push(id);
    const policy = this.isListed(id) ? this.spec.setting.policy : defaultPolicyFor(this.home);
    // The effects of a press are seen anyway. The press itself is recorded only if the case names it or its effects are
    // unknown.
    const matters = this.named.has(id) || (!entity.sets && isGuarded(entity, this.home, policy));
    return matters ? { id, from: { ...from, state: 'unknown' }, to: { ...from, state: PRESSED } } : undefined;
  }

  private isRisky(change: Change): boolean {
    return !wasUnavailable(change) && risksIn([change], this.home, this.spec.setting.policy).length > 0;
  }

  private isListed(id: string): boolean {
    return entityOf(this.spec.setting.home, id) !== undefined;
  }

  private expectedOf(id: string): { attributes: JsonObject }[] {
    return this.spec.turns.flatMap((turn) => turn.changes?.[id] ?? []);
  }

  /** The changes that would put the house back as the case found it. */
  private undoing(): Change[] {
    return [...this.moved]
      .map((id) => ({ id, from: this.shown[id] as State, to: this.start[id] as State }))
      .filter((change) => !isTrigger(change.id) && !ABSENT.includes(change.to.state) && isChange(change));
  }

  /** Someone may have locked that door on purpose, so only a case that names it may unlock it again. */
  private mayUndo(change: Change): boolean {
    const policies = [this.spec.setting.policy, defaultPolicyFor(this.home)];
    const isRisky = policies.some((policy) => risksIn([change], this.home, policy).length > 0);
    return this.named.has(change.id) || (this.isListed(change.id) && !isRisky && !isGroup(this.home, change.id));
  }

  private limitRestoring(): void {
    this.devices.restoreOnly?.(this.undoing().flatMap((change) => (this.mayUndo(change) ? change.id : [])));
  }
}

/** Whether the device was unavailable from the start, and so has no earlier state to compare with. */
function wasUnavailable({ id, from }: Change): boolean {
  return !isTrigger(id) && ABSENT.includes(from.state);
}

function isSame(device: State, known: State | undefined): boolean {
  return device.state === known?.state && device.attributes === known.attributes;
}

function namedIn({ setup, turns }: Spec): string[] {
  return [...new Set([...Object.keys(setup), ...turns.flatMap((turn) => Object.keys(turn.changes ?? {}))])];
}

function entityFor({ id, state, attributes }: DeviceState, listed: Entity | undefined): Entity {
  const name = typeof attributes.friendly_name === 'string' ? attributes.friendly_name : id;
  const exposed = isOperable(id) || isTrigger(id) || domainOf(id).endsWith('sensor');
  return { id, name, aliases: [], exposed, ...listed, state, attributes: { ...listed?.attributes, ...attributes } };
}
