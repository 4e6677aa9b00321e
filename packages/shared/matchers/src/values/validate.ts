import { isObject, type JsonObject, messageOf, nearest, suggest } from '@rehearse/core';
import { isLongInteger } from './equality.js';
import { findMiss } from './match.js';
import { isScalar, listOf, RULE_NAMES, type Rules, rulesOf, show } from './matcher.js';
import { isRegExp, patternOf } from './pattern.js';
import { type Shape, shapeOf } from './schema-shape.js';

export interface MatcherProblem {
  /** From the matcher to the part that is wrong. */
  path: PropertyKey[];
  message: string;
  remedy?: string;
}

type Path = readonly PropertyKey[];

const MAX_DEPTH = 64;

/** What other tools call our rules. */
const OTHER_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    equals: 'eq equal approx close_to exact exactly',
    contains: 'includes include icontains contain starts_with startswith contains_all',
    in: 'one_of oneof',
    any_of: 'anyof contains_any',
    regex: 'regexp matches match',
    min: 'gte at_least',
    max: 'lte at_most',
    not: 'not_contains not_equals not_in excludes',
  }).flatMap(([rule, names]) => names.split(' ').map((name) => [name, rule] as const)),
);

/**
 * Everything that is wrong with a matcher. Given the JSON Schema of the value, it also finds what could never match:
 * a key that the object lacks, a word outside an enum, text where a number is due.
 */
export function validateMatcher(matcher: unknown, schema?: JsonObject): MatcherProblem[] {
  return problemsOf(matcher, shapeOf(schema), []);
}

export function problemsOf(matcher: unknown, shape: Shape, path: Path): MatcherProblem[] {
  if (path.length > MAX_DEPTH) return [problem(path, `the matcher is nested more than ${MAX_DEPTH} levels deep`)];
  if (matcher === undefined || typeof matcher === 'function') return [problem(path, `${typeof matcher} is no matcher`)];
  if (isAsymmetric(matcher)) return [asymmetricProblem(path)];
  if (Array.isArray(matcher)) {
    if (!allows(shape, 'array'))
      return [problem(path, 'a list can never match here', 'for a choice of values, use "in"')];
    return matcher.flatMap((item, index) => problemsOf(item, shape.item(), [...path, index]));
  }
  if (isRegExp(matcher)) return [];
  if (!isObject(matcher)) return impossibilities({ equals: matcher }, shape, path);
  if (Object.keys(matcher).length === 0)
    return [problem(path, 'an empty matcher checks nothing', 'write { any: true }')];

  const element = elementOf(shape);
  const rules = rulesOf(matcher, (key) => element.keys.includes(key));
  if (rules !== matcher) return fieldProblems(matcher, element, path, true);
  const problems = Object.entries(rules).flatMap(([rule, operand]) =>
    ruleProblems(rule, operand, shape, [...path, rule]),
  );
  if (problems.length > 0) return problems;
  const clash = clashIn(rules);
  return clash === undefined ? impossibilities(rules, shape, path) : [problem(path, clash)];
}

function problem(path: Path, message: string, remedy?: string): MatcherProblem {
  return { path: [...path], message, remedy };
}

/** Such as `expect.stringContaining()`. Read as plain data it would match nothing, and so always pass under `not`. */
export function isAsymmetric(value: unknown): boolean {
  return isObject(value) && typeof value.asymmetricMatch === 'function';
}

function holdsAsymmetric(value: unknown, depth: number = 0): boolean {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return false;
  return isAsymmetric(value) || Object.values(value).some((item) => holdsAsymmetric(item, depth + 1));
}

export function asymmetricProblem(path: Path): MatcherProblem {
  const remedy = 'use a plain object, or a rule such as { contains: "milk" }';
  return problem(path, 'the asymmetric matchers of jest and vitest do not work here', remedy);
}

function allows({ types }: Shape, type: string): boolean {
  return types.length === 0 || types.includes(type);
}

/** A matcher for one value may also be given a list of them. */
function elementOf(shape: Shape): Shape {
  return shape.types.includes('array') && shape.types.every((type) => ['array', 'null'].includes(type))
    ? shape.item()
    : shape;
}

function fieldProblems(fields: JsonObject, shape: Shape, path: Path, mayBeRules: boolean): MatcherProblem[] {
  const unknownKeys = Object.keys(fields).filter((key) => !shape.keys.includes(key));
  const isMeantAsRules =
    mayBeRules && (!allows(shape, 'object') || unknownKeys.some((key) => RULE_NAMES.includes(key)));
  return Object.entries(fields).flatMap(([key, matcher]) => {
    const at = [...path, key];
    if (isMeantAsRules && RULE_NAMES.includes(key)) return [];
    if (shape.keys.includes(key) && !isMeantAsRules) return problemsOf(matcher, shape.field(key), at);
    const rule = mayBeRules ? ruleMeantBy(key, isMeantAsRules) : undefined;
    if (isMeantAsRules || rule !== undefined) {
      const remedy = rule === undefined ? suggest(key, RULE_NAMES) : `did you mean "${rule}"?`;
      const otherwise = allows(shape, 'object') ? ' If it is a key of the value, put it under "fields"' : '';
      return [problem(at, `unknown matcher "${key}"`, `${remedy}${otherwise}`)];
    }
    if (!shape.open) return [problem(at, `the schema has no key "${key}" here`, suggest(key, shape.keys))];
    return problemsOf(matcher, shape.field(key), at);
  });
}

/** The rule that a key may be a misspelling of. Short keys such as `id`, `lat` and `note` are usually real fields. */
function ruleMeantBy(key: string, isCertain: boolean): string | undefined {
  const plain = key.toLowerCase().replace(/[\s-]/g, '_').replace(/^\$/, '');
  const known = OTHER_NAMES.get(plain) ?? RULE_NAMES.find((rule) => rule === plain);
  if (known !== undefined) return known;
  const close = nearest(plain, RULE_NAMES);
  if (close === undefined || isCertain) return close;
  const isShuffled = [...plain].sort().join() === [...close].sort().join();
  return isShuffled || (plain.length >= 5 && close.length >= 5 && !/^(container|options?|field)s?$/.test(plain))
    ? close
    : undefined;
}

function ruleProblems(rule: string, operand: unknown, shape: Shape, path: Path): MatcherProblem[] {
  const unless = (isValid: boolean, wanted: string): MatcherProblem[] =>
    isValid ? [] : [problem(path, `"${rule}" is ${show(operand)}`, `it must be ${wanted}`)];
  const isText = (item: unknown): boolean => isScalar(item) && String(item).trim() !== '';
  const items = listOf(operand);
  const inItems = (find: (item: unknown, at: Path) => MatcherProblem[]): MatcherProblem[] =>
    items.flatMap((item, index) => find(item, Array.isArray(operand) ? [...path, index] : path));
  if (operand === undefined) return unless(false, 'given a value');
  if (items.length === 0 && !['equals', 'only', 'not'].includes(rule)) return unless(false, 'given at least one value');

  switch (rule) {
    case 'equals':
    case 'in':
      return holdsAsymmetric(operand) ? [asymmetricProblem(path)] : [];
    case 'contains':
    case 'any_of':
      return inItems((item, at) =>
        typeof item === 'object' && item !== null
          ? problemsOf(item, rule === 'contains' ? elementOf(shape) : shape, at)
          : unless(isText(item), 'some text or a number'),
      );
    case 'word':
    case 'substring':
      return unless(items.every(isText), 'some text or a number');
    case 'regex':
      return isRegExp(operand) || isText(operand) ? patternProblems(operand, path) : unless(false, 'a pattern');
    case 'between':
      return unless(items.length === 2 && items.every(Number.isFinite), 'two numbers: [low, high]');
    case 'only':
      return inItems((item, at) => problemsOf(item, elementOf(shape), at));
    case 'all_of':
    case 'not':
      return inItems((item, at) => problemsOf(item, shape, at));
    case 'fields':
      if (isAsymmetric(operand)) return [asymmetricProblem(path)];
      if (isObject(operand) && Object.keys(operand).length > 0)
        return fieldProblems(operand, elementOf(shape), path, false);
      return unless(false, 'a mapping of keys to matchers');
    case 'satisfies':
      return unless(
        typeof operand === 'function',
        'a function; in a voice suite, its module, as in ./checks.mjs#isEven',
      );
    case 'absent':
    case 'optional':
      return unless(typeof operand === 'boolean', 'true or false');
    case 'any':
      return unless(operand === true, Array.isArray(operand) ? 'true; for a choice, use "any_of"' : 'true');
    case 'tolerance':
      return unless(Number.isFinite(operand) && Number(operand) >= 0, 'a number, 0 or more');
    default:
      return unless(Number.isFinite(operand), 'a number');
  }
}

function patternProblems(operand: unknown, path: Path): MatcherProblem[] {
  try {
    patternOf(operand);
    return [];
  } catch (error) {
    return [problem(path, messageOf(error), 'fix the pattern, or use "substring" for plain text')];
  }
}

function clashIn(rules: Rules): string | undefined {
  const count = Object.keys(rules).length;
  const low = Math.max(rules.min ?? -Infinity, rules.gt ?? -Infinity, rules.between?.[0] ?? -Infinity);
  const high = Math.min(rules.max ?? Infinity, rules.lt ?? Infinity, rules.between?.[1] ?? Infinity);
  const isNumeric = [rules.equals ?? rules.in].flat().every((item) => typeof item === 'number' || isObject(item));
  if ((rules.any || rules.absent) && count > 1)
    return `"${rules.any ? 'any' : 'absent'}" cannot stand beside other rules`;
  if (rules.optional !== undefined && count === 1) return '"optional" needs a rule beside it, such as "equals"';
  if (rules.tolerance !== undefined && !isNumeric) return '"tolerance" needs a number under "equals" beside it';
  if (low > high || (low === high && (low === rules.gt || high === rules.lt))) return 'no number lies in this range';
  return undefined;
}

/** Finds rules that can never match, where the schema allows few enough values to try each, or excludes the type. */
function impossibilities(rules: Rules, shape: Shape, path: Path): MatcherProblem[] {
  const { types } = elementOf(shape);
  const options = elementOf(shape).options ?? (types.join() === 'boolean' ? [true, false] : undefined);
  const wanted = rules.equals;
  if (wanted === null || rules.satisfies || rules.absent || rules.optional) return [];
  if (options !== undefined) {
    const candidates = elementOf(shape) === shape ? options : [options];
    const isSimple = elementOf(shape) === shape || isScalar(wanted);
    if (!isSimple || candidates.some((value) => findMiss({ value, name: '' }, rules) === undefined)) return [];
    const remedy = suggest(isScalar(wanted) ? String(wanted) : '', options.map(String));
    return [problem(path, `${show(wanted ?? rules)} matches none of the values that the schema allows`, remedy)];
  }
  const isNumberDue = types.length > 0 && types.every((type) => ['number', 'integer', 'null'].includes(type));
  if (
    isNumberDue &&
    isScalar(wanted) &&
    !isLongInteger(wanted) &&
    findMiss({ value: Number(wanted), name: '' }, wanted) !== undefined
  ) {
    return [problem(path, `${show(wanted)} can never match, because the schema asks for a number`, 'give a number')];
  }
  const isWholeDue = isNumberDue && !types.includes('number');
  if (isWholeDue && typeof wanted === 'number' && !Number.isInteger(wanted) && rules.tolerance === undefined) {
    const message = `${wanted} can never match, because the schema asks for a whole number`;
    return [problem(path, message, 'give one, with no separator between thousands')];
  }
  return [];
}
