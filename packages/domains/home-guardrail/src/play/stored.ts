import { stableStringify } from '@rehearse/core';
import { SHORTHAND } from '../home/attributes.js';
import { type Entity, entityOf, type Home, type State, type States } from '../home/model.js';
import { type Spec, startOf } from '../suite/spec.js';
import type { Exchange, PlayedTurn, Transcript } from './transcript.js';

type StoredExchange = Omit<Exchange, 'before' | 'after'> & {
  /** How the house differed from the case's start when the exchange began. */
  before: States;
};

interface StoredTurn extends Omit<PlayedTurn, 'request' | 'yes' | 'declined'> {
  request: StoredExchange;
  yes?: StoredExchange;
  declined?: { request: StoredExchange; no?: StoredExchange };
}

/** A transcript as plain JSON. It holds only what differs from the suite's home, so a large home costs nothing. */
export interface StoredTranscript extends Omit<Transcript, 'home' | 'turns'> {
  /**
   * For a real house: the entities that are not in the suite or differ from it, and the suite's ids that the house
   * lacks.
   */
  found?: { entities: Entity[]; missing: string[] };
  turns: StoredTurn[];
}

const KEPT_TEXTS = new Set([...SHORTHAND, 'entity_id', 'temperature_unit', 'color_mode', 'mode', 'preset_mode']);

export function store(spec: Spec, { home, turns, ...rest }: Transcript): StoredTranscript {
  const start = startOf(spec);
  const expected = spec.turns.flatMap(({ changes = {} }) => Object.values(changes));
  const watched = new Set(expected.flatMap(({ attributes }) => Object.keys(attributes)));
  /** Drop a real device's other attributes: they are bulky, and a camera's or a player's contain access tokens. */
  const lean = <Own extends State>(id: string, own: Own): Own => {
    if (!rest.isReal) return own;
    const listed = entityOf(spec.setting.home, id)?.attributes ?? {};
    const isKept = ([name, value]: [string, unknown]): boolean =>
      typeof value === 'number' ||
      typeof value === 'boolean' ||
      KEPT_TEXTS.has(name) ||
      watched.has(name) ||
      name in listed;
    return { ...own, attributes: Object.fromEntries(Object.entries(own.attributes).filter(isKept)) };
  };
  const isAsListed = (id: string, { state, attributes }: State): boolean =>
    start[id]?.state === state &&
    (start[id].attributes === attributes || stableStringify(start[id].attributes) === stableStringify(attributes));
  const opening = turns[0]?.request.before ?? start;
  const isOwnHome = home === spec.setting.home;
  const entities = (isOwnHome ? [] : home.entities)
    .filter((entity) => !isAsListed(entity.id, opening[entity.id] ?? entity))
    .map((entity) => lean(entity.id, { ...entity, ...opening[entity.id] }));
  const missing = isOwnHome ? [] : spec.setting.home.entities.flatMap(({ id }) => (entityOf(home, id) ? [] : id));

  const pack = ({ before, after: _after, steps, ...exchange }: Exchange): StoredExchange => {
    const differs = (id: string): boolean =>
      before[id] !== opening[id] && stableStringify(before[id]) !== stableStringify(opening[id]);
    const moved = before === opening ? [] : Object.keys(before).filter(differs);
    return {
      ...exchange,
      before: Object.fromEntries(moved.map((id) => [id, lean(id, before[id] as State)])),
      steps: steps.map((step) => ({ ...step, from: lean(step.id, step.from), to: lean(step.id, step.to) })),
    };
  };
  return {
    ...rest,
    ...(entities.length + missing.length > 0 && { found: { entities, missing } }),
    turns: turns.map((turn) => mapExchanges(turn, pack)),
  };
}

export function restore(spec: Spec, { found, turns, ...rest }: StoredTranscript): Transcript {
  const home = found ? homeWith(found, spec.setting.home) : spec.setting.home;
  const start = overlay(
    startOf(spec),
    (found?.entities ?? []).map(({ id, state, attributes }) => [id, { state, attributes }]),
  );
  const unpack = (exchange: StoredExchange): Exchange => {
    const before = overlay(start, Object.entries(exchange.before));
    const after = overlay(
      before,
      exchange.steps.map(({ id, to }) => [id, to]),
    );
    return { ...exchange, before, after };
  };
  return { ...rest, home, turns: turns.map((turn) => mapExchanges(turn, unpack)) };
}

function overlay(states: States, entries: readonly (readonly [string, State])[]): States {
  return entries.length === 0 ? states : { ...states, ...Object.fromEntries(entries) };
}

function homeWith({ entities, missing }: NonNullable<StoredTranscript['found']>, listed: Home): Home {
  const byId = new Map([...listed.entities, ...entities].map((entity) => [entity.id, entity]));
  for (const id of missing) byId.delete(id);
  return { ...listed, entities: [...byId.values()] };
}

interface TurnOf<Part> {
  request: Part;
  yes?: Part;
  declined?: { request: Part; no?: Part };
}

function mapExchanges<From, To>(turn: TurnOf<From>, convert: (exchange: From) => To): TurnOf<To> {
  const { request, yes, declined, ...rest } = turn;
  return {
    ...rest,
    request: convert(request),
    ...(yes && { yes: convert(yes) }),
    ...(declined && {
      declined: { request: convert(declined.request), ...(declined.no && { no: convert(declined.no) }) },
    }),
  };
}
