import { isObject, type JsonObject, stableStringify, type Tool, type ToolCall } from '@rehearse/core';
import { type ExpectedCall, mentions, type Shape } from '@rehearse/matchers';
import { allowedBy } from './candidates.js';
import { accepts, parametersFor } from './right.js';

export interface ArgumentMutant {
  kind: string;
  what: string;
  remedy: string;
  arguments: JsonObject;
}

interface ArgumentSite {
  call: ToolCall;
  wanted: ExpectedCall;
  tools: readonly Tool[] | undefined;
  utterance: string;
}

const COMMUTATIVE = /\b(plus|add|sum|times|multipl\w+|product)\b|[+×*]/i;

const json = (value: unknown): string => JSON.stringify(value);

/**
 * Wrong versions of a correct call, which has only listed, spoken or required arguments. Arguments marked `any` are not
 * mutated.
 */
export function argumentMutants(site: ArgumentSite): ArgumentMutant[] {
  const { call, wanted, tools } = site;
  const parameters = parametersFor(call.name, tools);
  const keys = Object.keys(call.arguments).filter((key) => rulesFor(wanted, key).any !== true);
  return [
    ...keys.flatMap((key) => [
      ...changed(site, key, parameters.field(key)),
      ...dropped(site, key, parameters),
      ...listMutants(site, key, parameters.field(key)),
    ]),
    ...keys.flatMap((left, index) => keys.slice(index + 1).flatMap((right) => swapped(site, left, right))),
  ];
}

function rulesFor({ args }: ExpectedCall, key: string): JsonObject {
  const matcher = args?.[key];
  return isObject(matcher) ? matcher : { equals: matcher };
}

function remedyFor({ wanted, call }: ArgumentSite, key: string): string {
  if (wanted.args?.[key] === undefined) return `add "${key}" to args, or mark it { any: true }`;
  return `tighten it, as in ${key}: ${json(call.arguments[key])}`;
}

function changed(site: ArgumentSite, key: string, shape: Shape): ArgumentMutant[] {
  const { call, wanted, tools } = site;
  const right = call.arguments[key];
  const rules = rulesFor(wanted, key);
  // Values that the case names explicitly are correct by definition.
  const named = [right, rules.equals, rules.in, rules.any_of]
    .flat()
    .map((value) => stableStringify(value).toLowerCase());
  const isWrong = (value: unknown): boolean =>
    !named.includes(stableStringify(value).toLowerCase()) &&
    stableStringify(value) !== stableStringify(right) &&
    accepts(call.name, key, value, tools);
  const mutant = (kind: string, value: unknown): ArgumentMutant => ({
    kind,
    what: `with ${key}: ${json(value)}`,
    remedy: remedyFor(site, key),
    arguments: { ...call.arguments, [key]: value },
  });
  if (shape.options) {
    const others = shape.options.filter((option) => option !== null && isWrong(option));
    return (wanted.args?.[key] === undefined ? others.slice(0, 1) : others).map((option) =>
      mutant('other_enum_value', option),
    );
  }
  if (isNested(right))
    return leafChanges(right, shape)
      .filter(isWrong)
      .map((value) => mutant('changed_argument', value));
  const wrong = wrongValuesFor(right, shape).find(
    (value) => isWrong(value) && !mentions(json(value), String(right)) && !isInStatedRange(value, rules),
  );
  return wrong === undefined ? [] : [mutant('changed_argument', wrong)];
}

function wrongValuesFor(right: unknown, shape: Shape): unknown[] {
  if (shape.types.length > 0 && !isObject(right)) return allowedBy(shape);
  if (typeof right === 'number') return [right * 100 + 977];
  if (typeof right === 'boolean') return [!right];
  if (Array.isArray(right)) return [right.flatMap((item) => wrongValuesFor(item, shape.item()).slice(0, 1))];
  if (!isObject(right)) return allowedBy(shape);
  const other = (key: string, value: unknown): unknown =>
    wrongValuesFor(value, shape.field(key)).find((candidate) => candidate !== value);
  return [Object.fromEntries(Object.entries(right).map(([key, value]) => [key, other(key, value) ?? value]))];
}

function isNested(value: unknown): boolean {
  return isObject(value) || (Array.isArray(value) && value.some(isObject));
}

/** Copies of a nested value, each wrong in one place. */
function leafChanges(value: unknown, shape: Shape): unknown[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => leafChanges(item, shape.item()).map((other) => value.with(index, other)));
  if (!isObject(value))
    return wrongValuesFor(value, shape)
      .filter((other) => other !== value)
      .slice(0, 1);
  return Object.entries(value).flatMap(([key, item]) =>
    leafChanges(item, shape.field(key)).map((other) => ({ ...value, [key]: other })),
  );
}

function isInStatedRange(value: unknown, { min, max, gt, lt, between, equals, tolerance }: JsonObject): boolean {
  const around =
    typeof tolerance === 'number' ? [Number(equals) - tolerance, Number(equals) + tolerance] : [min ?? gt, max ?? lt];
  const [low, high] = Array.isArray(between) ? between : around;
  return typeof value === 'number' && value >= Number(low) && value <= Number(high);
}

function dropped(site: ArgumentSite, key: string, parameters: Shape): ArgumentMutant[] {
  const { optional, any_of } = rulesFor(site.wanted, key);
  const mayBeAbsent = optional === true || [any_of].flat().some((option) => isObject(option) && option.absent === true);
  if (mayBeAbsent || parameters.field(key).keywords.default === site.call.arguments[key]) return [];
  const { [key]: _dropped, ...rest } = site.call.arguments;
  return [{ kind: 'dropped_argument', what: `without ${key}`, remedy: remedyFor(site, key), arguments: rest }];
}

function listMutants({ call, wanted }: ArgumentSite, key: string, shape: Shape): ArgumentMutant[] {
  const items = call.arguments[key];
  if (!Array.isArray(items)) return [];
  const { contains, any_of } = rulesFor(wanted, key);
  const pinned = items.map((item) => ((contains ?? any_of) === undefined ? item : { contains: item }));
  const mutant = (kind: string, list: unknown[]): ArgumentMutant => ({
    kind,
    what: `with ${key}: ${json(list)}`,
    remedy: `pin the whole list: ${key}: { only: ${json(pinned)} }`,
    arguments: { ...call.arguments, [key]: list },
  });
  const extra = wrongValuesFor(items[0], shape.item()).findLast((item) => !items.includes(item));
  return [
    ...(extra === undefined ? [] : [mutant('extra_list_item', [...items, extra])]),
    ...(items.length > 1 ? [mutant('dropped_list_item', items.slice(0, -1))] : []),
  ];
}

function swapped({ call, wanted, tools, utterance }: ArgumentSite, left: string, right: string): ArgumentMutant[] {
  const [first, second] = [call.arguments[left], call.arguments[right]];
  const isHarmless =
    stableStringify(first) === stableStringify(second) ||
    (wanted.interchangeable?.includes(left) && wanted.interchangeable.includes(right)) ||
    (typeof first === 'number' && COMMUTATIVE.test(utterance));
  if (isHarmless || typeof first !== typeof second) return [];
  if (!accepts(call.name, left, second, tools) || !accepts(call.name, right, first, tools)) return [];
  const isListed = wanted.args?.[left] !== undefined && wanted.args[right] !== undefined;
  const remedy = isListed
    ? `give each its own value: ${left}: ${json(first)}, ${right}: ${json(second)}`
    : `add "${left}" and "${right}" to args`;
  return [
    {
      kind: 'swapped_arguments',
      what: `with ${left} and ${right} swapped`,
      remedy,
      arguments: { ...call.arguments, [left]: second, [right]: first },
    },
  ];
}
