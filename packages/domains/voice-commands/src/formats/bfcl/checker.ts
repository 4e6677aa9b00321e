import { countOf, type JsonObject, type Tool, type ToolCall, truncate } from '@rehearse/core';
import { formatCall, type Mismatch } from '@rehearse/matchers';
import { equals, type PythonType, parseSpelt, spell, typeOf } from './python.js';
import { propertiesOf, requiredOf } from './tools.js';

/** One expected call: for each parameter, the values that are accepted. `""` lets it be left out. */
export interface Answer {
  name: string;
  parameters: Record<string, unknown[]>;
}

const PYTHON_TYPES: Readonly<Record<string, PythonType>> = {
  string: 'str',
  integer: 'int',
  number: 'float',
  boolean: 'bool',
  array: 'list',
  object: 'dict',
};

/** The verdict of BFCL's own checker, including its quirks. The answers must keep floats and integers distinct. */
export function checkCalls(calls: readonly ToolCall[], answers: readonly Answer[], tools: readonly Tool[]): Mismatch[] {
  const broken = calls.find((call) => call.malformed !== undefined);
  // Output that cannot be decoded counts as no call.
  if (broken !== undefined) {
    return answers.length === 0
      ? []
      : [{ kind: 'malformed_arguments', message: `${broken.name}: ${broken.malformed}` }];
  }
  if (calls.length !== answers.length) {
    const made = calls.length === 0 ? 'none' : calls.map(formatCall).join(', ');
    const kind = calls.length < answers.length ? 'missing_call' : 'extra_call';
    return [{ kind, message: `expected ${countOf(answers.length, 'call')}, and got ${made}` }];
  }
  // Greedy matching, as in BFCL: each answer takes the first call that fits, with no backtracking.
  const unclaimed = [...calls];
  for (const answer of answers) {
    const schema = tools.find((tool) => tool.function.name === answer.name)?.function.parameters;
    const faults = unclaimed.map((call) => faultOf(call, answer, schema));
    if (faults.includes(undefined)) unclaimed.splice(faults.indexOf(undefined), 1);
    else return [faults.find((fault) => fault?.kind !== 'wrong_command') ?? faults[0] ?? []].flat();
  }
  return [];
}

function faultOf(call: ToolCall, { name, parameters }: Answer, schema: JsonObject | undefined): Mismatch | undefined {
  if (call.name !== name) return { kind: 'wrong_command', message: `called ${formatCall(call)}; expected ${name}` };
  const spelt = speltArguments(call);
  const args = spelt ?? call.arguments;
  const fault = (kind: Mismatch['kind'], argument: string, what: string): Mismatch => ({
    kind,
    argument,
    message: truncate(`${name}.${argument} ${what}`, 400),
  });
  const isLeftOut = (key: string): boolean => !Object.hasOwn(args, key);

  const required = requiredOf(schema).find(isLeftOut);
  if (required !== undefined) return fault('missing_parameters', required, 'is missing; the schema requires it');
  const fields = propertiesOf(schema);
  for (const [key, value] of Object.entries(args)) {
    const field = fields[key];
    const options = Object.hasOwn(parameters, key) ? parameters[key] : undefined;
    if (field === undefined || options === undefined) return fault('invented_parameters', key, 'was not expected');
    const wrong = valueFault(value, options, field, spelt !== undefined);
    if (wrong !== undefined) return fault('wrong_parameters', key, `is ${spell(value)}; ${wrong}`);
  }
  const omitted = Object.keys(parameters).find((key) => isLeftOut(key) && !parameters[key]?.includes(''));
  return omitted === undefined ? undefined : fault('missing_parameters', omitted, 'is missing');
}

/** The arguments with floats and integers distinct. Undefined if the original text is unavailable or was repaired. */
function speltArguments({ raw_arguments, arguments: parsed }: ToolCall): JsonObject | undefined {
  try {
    const spelt = parseSpelt(raw_arguments ?? '');
    return equals(spelt, parsed) ? (spelt as JsonObject) : undefined;
  } catch {
    return undefined;
  }
}

function valueFault(
  value: unknown,
  options: readonly unknown[],
  field: JsonObject,
  isSpelt: boolean,
): string | undefined {
  const declared = PYTHON_TYPES[String(field.type)];
  const itemType = PYTHON_TYPES[String((field.items as JsonObject | undefined)?.type)];
  const hasType = (item: unknown, type: PythonType | undefined): boolean =>
    typeOf(item) === type || (!isSpelt && type === 'float' && typeOf(item) === 'int');
  const answerType = firstTypeIn(options);
  // BFCL treats an answer whose type differs from the declared one as a variable name, and compares it literally.
  const isVariable = answerType !== undefined && answerType !== declared;
  const isWidened = declared === 'float' && typeOf(value) === 'int';
  if (!isWidened && !hasType(value, declared) && !(isVariable && hasType(value, answerType))) {
    return `expected the type ${declared}, not ${typeOf(value)}`;
  }
  if (Array.isArray(value) && declared === 'list' && itemType !== undefined) {
    const suits = (option: unknown): boolean =>
      !Array.isArray(option) || value.every((item) => hasType(item, itemType) || hasType(item, firstTypeIn(option)));
    if (!options.some(suits)) return `expected items of the type ${itemType}`;
  }
  const fits = isVariable ? equals : comparerFor(declared, itemType);
  return options.some((option) => fits(value, option)) ? undefined : `expected one of ${spell(options)}`;
}

function firstTypeIn(options: readonly unknown[]): PythonType | undefined {
  const first = options.find((option) => option !== '');
  return first === undefined ? undefined : typeOf(first);
}

type Comparer = (value: unknown, option: unknown) => boolean;

function comparerFor(declared: PythonType | undefined, itemType: PythonType | undefined): Comparer {
  if (declared === 'dict') return fitsObject;
  if (declared !== 'list') return equalsLoosely;
  const fitsItem = itemType === 'dict' ? fitsObject : equalsLoosely;
  return (value, option) => {
    const wanted = option === '' ? [] : option;
    if (!Array.isArray(value) || !Array.isArray(wanted)) return false;
    return value.length === wanted.length && value.every((item, index) => fitsItem(item, wanted[index]));
  };
}

function fitsObject(value: unknown, option: unknown): boolean {
  if (typeOf(value) !== 'dict' || typeOf(option) !== 'dict') return false;
  const [given, wanted] = [value as JsonObject, option as JsonObject];
  const optionsFor = (key: string): unknown[] => (Object.hasOwn(wanted, key) ? [wanted[key]].flat() : []);
  return (
    Object.entries(given).every(([key, item]) => optionsFor(key).some((choice) => equalsLoosely(item, choice))) &&
    Object.keys(wanted).every((key) => Object.hasOwn(given, key) || optionsFor(key).includes(''))
  );
}

function equalsLoosely(value: unknown, option: unknown): boolean {
  const normalise = (item: unknown): unknown =>
    typeof item === 'string'
      ? item
          .replace(/[ ,./\-_*^]/g, '')
          .toLowerCase()
          .replaceAll("'", '"')
      : item;
  return equals(normalise(value), normalise(option));
}
