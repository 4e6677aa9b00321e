import type { JsonObject, LoadContext, Located } from '@rehearse/core';
import { parse, sourceOf } from '@rehearse/corpus';
import { z } from 'zod';
import { domainOf, type Entity, type Home, isTrigger, MAX_ENTITIES } from './model.js';
import { patched } from './states.js';

export const dumpedStateSchema = z.looseObject({
  entity_id: z.string().regex(/^[a-z_][a-z\d_]*\.\w+$/, 'must be a domain, a dot and a name, such as "light.hall"'),
  state: z.union([z.string(), z.number(), z.boolean()]).nullish(),
  attributes: z.record(z.string(), z.unknown()).nullish(),
});
type DumpedState = z.output<typeof dumpedStateSchema>;

export const dumpSchema = z
  .array(dumpedStateSchema)
  .min(1)
  .max(MAX_ENTITIES, `a home holds up to ${MAX_ENTITIES} entities; "rehearse init --from" leaves out the rest`);

/** Attributes to drop, because the home ends up in prompts and cassettes. */
const PRIVATE_NAME = /token|password|secret|api_?key|entity_picture|latitude|longitude/i;
const PRIVATE_VALUE = /[?&](?:token|authSig|api_?key)=|:\/\/[^/\s]*:[^/\s]*@/i;
/** Text helpers and sensors hold door codes and passwords as their state. */
const PRIVATE_ID = new RegExp(
  String.raw`^(?:(?:input_text|text|sensor)\.(?:\w+_)?(?:password|passcode|pin|token|secret|api_?key)` +
    String.raw`|(?:input_text|text)\.(?:\w+_)?code)(?:_\d+)?$`,
);

/** Reads a saved response from /api/states, which has no areas, aliases or exposure. */
export function readStatesDump(source: Located, context: Pick<LoadContext, 'error'>): Home | undefined {
  const states = parse(dumpSchema, source, context);
  if (states === undefined) return undefined;
  const seen = new Set<string>();
  const repeat = states.findIndex(({ entity_id: id }) => seen.size === seen.add(id).size);
  if (repeat < 0) return { floors: [], areas: [], entities: states.map(entityOfState) };
  context.error({ ...sourceOf(source, repeat), message: `the id "${states[repeat]?.entity_id}" is taken` });
  return undefined;
}

/** States and attributes are taken as they are, since integrations give them any value. */
export function entityOfState({ entity_id: id, state: given, attributes: all }: DumpedState): Entity {
  const { friendly_name: friendly, ...rest } = all ?? {};
  const isKept = ([name, value]: [string, unknown]): boolean =>
    value !== null && !PRIVATE_NAME.test(name) && !PRIVATE_VALUE.test(JSON.stringify(value) ?? '');
  const attributes: JsonObject = Object.fromEntries(Object.entries(rest).filter(isKept));
  const name = ['string', 'number'].includes(typeof friendly) ? String(friendly).trim() : '';
  const word = typeof given === 'boolean' ? (given ? 'on' : 'off') : String(given ?? 'unknown');
  // The state of a button or scene is the time of its last use.
  const isTime = isTrigger(id) && word !== 'unavailable';
  const isPrivate = rest.mode === 'password' || PRIVATE_ID.test(id) || PRIVATE_VALUE.test(word);
  const state = isTime || isPrivate ? 'unknown' : word;
  return {
    id,
    name: name || id.slice(domainOf(id).length + 1).replaceAll('_', ' '),
    aliases: [],
    exposed: true,
    ...patched(id, { state, attributes }, {}),
  };
}
