import { InputError, isObject, type KeyPath, type LoadContext, type Located, type Problem } from '@rehearse/core';
import type { z } from 'zod';
import { spellingIn } from './aliases.js';
import { coerceAt } from './coerce.js';
import { holdsAnchor } from './formats/yaml-values.js';
import { type Fault, faultsOf, keepValidKeys } from './issues.js';
import { child, omit, sourceOf } from './located.js';

/** Text becomes a list, and then its items become numbers: a few rounds are enough. */
const COERCION_ROUNDS = 4;

export interface ParseOptions {
  /** Names the case in each problem. */
  case?: string;
  /** Keys that are valid at the top level but not in the schema. Used for spelling suggestions. */
  otherKeys?: readonly string[];
}

/**
 * Checks a value against a schema, and reports every problem with its line. Where a value can only mean one thing it is
 * converted: `42` to text, `yes` to true, `"5"` to a number, one item to a list, `Allowed` to `allowed`.
 */
export function parse<Output>(
  schema: z.ZodType<Output>,
  located: Located,
  context: Pick<LoadContext, 'error'>,
  options: ParseOptions = {},
): Output | undefined {
  const clean = schema.safeParse(located.value);
  if (clean.success) return clean.data;

  let value = located.value;
  for (let round = 0; ; round++) {
    const result = schema.safeParse(value, { reportInput: true, error: keepValidKeys });
    if (result.success) return result.data;
    const faults = faultsOf(result.error.issues, options.otherKeys ?? []);
    const before = value;
    for (const fault of round < COERCION_ROUNDS ? faults : []) {
      value = withoutAnchorHolder(value, fault) ?? coerceAt(value, fault, located)?.value ?? value;
    }
    if (value !== before) continue;
    for (const fault of withoutDuplicateFaults(faults)) context.error(problemOf(fault, located, options.case));
    return undefined;
  }
}

/** Like `parse`, for a standalone file: it throws an `InputError` with every problem. */
export function parseOrThrow<Output>(schema: z.ZodType<Output>, located: Located): Output {
  const problems: Problem[] = [];
  const parsed = parse(schema, located, { error: (problem: Problem): void => void problems.push(problem) });
  if (problems.length > 0) throw new InputError(problems);
  return parsed as Output;
}

/** Drops an unknown top-level key that only holds YAML anchors, unless it looks like a misspelling of a real key. */
function withoutAnchorHolder(value: unknown, fault: Fault): unknown {
  const [key, ...deeper] = fault.path;
  if (!fault.unknownKey || fault.unknownKey.nearest || deeper.length > 0 || !isObject(value)) return undefined;
  const isShelf =
    holdsAnchor(value[String(key)]) && /^[_.]|anchor|default|definition|template|shared|common|base/i.test(String(key));
  return isShelf ? omit(value, (name) => name === key) : undefined;
}

/** A misspelt key is reported both as unknown and as missing. This keeps only the first. */
function withoutDuplicateFaults(faults: readonly Fault[]): Fault[] {
  const meant = new Set(
    faults.map(({ path, unknownKey }) => unknownKey && [...path.slice(0, -1), unknownKey.nearest].join('.')),
  );
  return faults.filter((fault) => !(fault.message === 'is missing' && meant.has(fault.path.join('.'))));
}

function problemOf(fault: Fault, located: Located, caseName: string | undefined): Problem {
  const subject = describePath(located, fault.unknownKey ? fault.path.slice(0, -1) : fault.path);
  let message = fault.message;
  if (fault.unknownKey) message += subject === '' ? '' : ` in ${subject}`;
  else if (/^(is|must|means|has|needs) /.test(message))
    message = `${subject || (caseName ? 'the case' : 'this')} ${message}`;
  else if (subject !== '') message = `${subject}: ${message}`;
  return { ...sourceOf(located, ...fault.path), case: caseName, message, remedy: fault.remedy };
}

/** `turns[1].args`, in the user's own spelling. */
function describePath(located: Located, path: KeyPath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number') return `[${step}]`;
      const parent = child(located, ...path.slice(0, index)).value;
      return `${index === 0 ? '' : '.'}${String(isObject(parent) ? spellingIn(parent, step) : step)}`;
    })
    .join('');
}
